//! What had to be left out of a file that was read, or guessed.

use std::fmt;

use serde::Serialize;

use super::error::{BadRecord, RecordFault, line_prefix};
use crate::game::{Rule, Size};

/// Something odd in a file, and its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReadWarning {
    /// The line, counted from 1. A warning about the whole file has none.
    pub line: Option<usize>,
    /// What is odd.
    pub cause: FileOddity,
}

/// What was odd about a file that could still be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum FileOddity {
    /// One game of a collection is bad.
    #[error("game {game} is left out: {fault}")]
    GameLeftOut {
        /// The game's number, counted from 1.
        game: usize,
        /// What is wrong with the game.
        fault: RecordFault,
    },
    /// A game, or one of its variations, gives no opening.
    #[error("an opening of game {game} is left out: {fault}")]
    OpeningLeftOut {
        /// The game's number, counted from 1.
        game: usize,
        /// What is wrong with the opening.
        fault: RecordFault,
    },
    /// A variation holds a bad move.
    #[error("a variation is cut short: {fault}")]
    VariationCut {
        /// What is wrong with the move.
        fault: RecordFault,
    },
    /// A pass comes out of turn, or after the end.
    #[error("a pass is left out: {fault}")]
    PassLeftOut {
        /// Why the pass cannot be played.
        fault: RecordFault,
    },
    /// A library can be read only up to some place.
    #[error("the rest is left out: {fault}")]
    RestLeftOut {
        /// What is wrong at that place.
        fault: RecordFault,
    },
    /// The file stops in the middle.
    #[error("the file is cut short, so moves may be missing")]
    CutShort,
    /// The file names a rule that is not known here.
    #[error("unknown rule {name:?}: read as {rule}")]
    UnknownRule {
        /// The name in the file.
        name: String,
        /// The rule that is used.
        rule: Rule,
    },
    /// The file states another size than the one that was asked for.
    #[error("the file's own size, {stated}, is used in place of {given}")]
    OwnSize {
        /// The size in the file.
        stated: Size,
        /// The size that was asked for.
        given: Size,
    },
    /// Some bytes are no text in the file's encoding.
    #[error("some text is not valid {encoding}, and its characters are lost")]
    LostCharacters {
        /// The name of the encoding.
        encoding: String,
    },
    /// Each line holds one move, and they were taken for one game.
    #[error("{lines} lines of one move each are read as one game: for a list, give --layout list")]
    JoinedLines {
        /// How many lines there are.
        lines: usize,
    },
    /// The lines were taken for a list, but would also make one game.
    #[error("read as {lines} games, one on each line: if they are one game, give --layout game")]
    MayBeOneGame {
        /// How many lines there are.
        lines: usize,
    },
    /// Pairs of numbers were taken for the protocol's coordinates, but could be offsets.
    #[error(
        "the numbers are read as x,y from 0,0 at the top left: for offsets from the centre, give \
         --layout list"
    )]
    ReadAsCoordinates,
    /// Pairs of numbers were taken for offsets, but could be the protocol's coordinates.
    #[error(
        "the numbers are read as offsets from the centre: for x,y from 0,0 at the top left, give \
         --layout game"
    )]
    ReadAsOffsets,
    /// One game has more oddities than are worth listing.
    #[error("and {count} more in this game")]
    MoreWarnings {
        /// How many are not listed.
        count: usize,
    },
}

impl fmt::Display for ReadWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", line_prefix(self.line), self.cause)
    }
}

impl FileOddity {
    pub(super) fn at(self, line: usize) -> ReadWarning {
        ReadWarning { line: Some(line), cause: self }
    }
}

impl From<FileOddity> for ReadWarning {
    fn from(cause: FileOddity) -> Self {
        Self { line: None, cause }
    }
}

impl BadRecord {
    /// The warning that the game at `index`, counted from 0, is left out for this fault.
    pub fn left_out(self, index: usize) -> ReadWarning {
        let cause = FileOddity::GameLeftOut { game: index + 1, fault: self.cause };
        ReadWarning { line: self.line, cause }
    }
}
