//! What can be wrong with a file, and where.

use std::io;
use std::path::{Path, PathBuf};

use super::limits::{MAX_BYTES, MAX_GAMES, MAX_NESTING, MAX_SET_UP_POINTS};
use super::text::one_line;
use crate::game::{BadPos, BadSize, Colour, IllegalMove, Rule, Size};

/// What is wrong with a record.
#[derive(Debug, thiserror::Error)]
pub enum RecordFault {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is longer than [`MAX_BYTES`].
    #[error("larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The file holds more than [`MAX_GAMES`].
    #[error("more games than the limit of {MAX_GAMES}")]
    TooManyGames,
    /// Variations go deeper than [`MAX_NESTING`].
    #[error("variations nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    /// The set-ups name more than [`MAX_SET_UP_POINTS`].
    #[error("more set-up stones than the limit of {MAX_SET_UP_POINTS}")]
    TooMuchSetUp,
    /// The file holds nothing to play.
    #[error("no game found")]
    Empty,
    /// Something else stands where the format has the thing described.
    #[error("expected {0}, found {1:?}")]
    Expected(&'static str, String),
    /// The text stops short of the thing described.
    #[error("the text ends before {0}")]
    EndsBefore(&'static str),
    /// No board has the size stated.
    #[error(transparent)]
    Size(#[from] BadSize),
    /// Text is not pos notation.
    #[error(transparent)]
    Notation(#[from] BadPos),
    /// Coordinates, as the file spells them, name no point.
    #[error("{0} is off the board of size {1}")]
    OffBoard(String, Size),
    /// A move, counted from 1, cannot be played under this rule.
    #[error("move {0}: {1} (rule {2})")]
    Illegal(usize, IllegalMove, Rule),
    /// A move, counted from 1, is by the side that has just moved.
    #[error("move {0}: {1} plays out of turn")]
    OutOfTurn(usize, Colour),
    /// An opening holds a pass.
    #[error("an opening cannot hold a pass, as the protocol has none")]
    PassInOpening,
    /// An opening leaves nothing to play for.
    #[error("the game is already over after this opening")]
    Finished,
}

impl RecordFault {
    /// Quotes no more of `found` than fits in a message.
    pub(super) fn expected(what: &'static str, found: &str) -> Self {
        Self::Expected(what, found.chars().take(24).collect())
    }

    pub(super) fn off_board(coordinates: &str, size: Size) -> Self {
        Self::OffBoard(one_line(coordinates).chars().take(24).collect(), size)
    }

    pub(super) fn at(self, line: usize) -> BadRecord {
        BadRecord { line: Some(line), cause: self }
    }
}

/// A fault in a record, and its place.
#[derive(Debug, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct BadRecord {
    /// The line, counted from 1. A fault of the whole text has none.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: RecordFault,
}

impl BadRecord {
    /// Names the file that the text came from.
    pub fn in_file(self, path: &Path) -> BadFile {
        BadFile { path: path.to_owned(), fault: self }
    }
}

impl From<RecordFault> for BadRecord {
    fn from(cause: RecordFault) -> Self {
        Self { line: None, cause }
    }
}

/// A fault in a file. It prints as the file, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct BadFile {
    /// The file.
    pub path: PathBuf,
    /// What is wrong, and where.
    pub fault: BadRecord,
}
