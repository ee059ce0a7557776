//! What can be wrong with a file, and where.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use serde::Serialize;

use super::limits::FileLimit;
use super::text::one_line;
use crate::file_kind::FileKind;
use crate::game::{Colour, IllegalMove, Move, Point, Rule, Size};

/// What is wrong with a record. Points are named with the rows that the file is read with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum RecordFault {
    /// The file cannot be read from the disk.
    #[error("{reason}")]
    Unreadable {
        /// The words of the operating system.
        reason: String,
    },
    /// The file holds too much of something.
    #[error("{limit}")]
    PastLimit {
        /// What it holds too much of.
        limit: FileLimit,
        /// How much is allowed.
        most: usize,
    },
    /// The file holds nothing to play.
    #[error("no game found")]
    Empty,
    /// The file is in no format that games are read from.
    #[error("this is not a game file that can be read: it holds {kind}")]
    NotAGame {
        /// What it seems to be.
        kind: FileKind,
    },
    /// Something else stands where the format has the thing described.
    #[error("expected {what}, found {found:?}")]
    Expected {
        /// What the format has there.
        what: Expectation,
        /// The start of what the file has there.
        found: String,
    },
    /// The text stops short of the thing described.
    #[error("the text ends before {what}")]
    EndsBefore {
        /// What the format has there.
        what: Expectation,
    },
    /// No board has the size stated.
    #[error("bad size {found}: a side is from {min} to {max} points", min = Size::MIN, max = Size::MAX)]
    BadSize {
        /// The size, as the file gives it.
        found: String,
    },
    /// Text among the moves is not pos notation.
    #[error("{found:?} is not a point: expected a letter and a row from 1 to {max}, such as h8", max = Size::MAX)]
    NotAPoint {
        /// The start of that text.
        found: String,
    },
    /// A number among the moves does not count them, so some may be missing.
    #[error("the number {found} stands before move {number}: moves are missing or repeated")]
    BadMoveNumber {
        /// The number, as the file gives it.
        found: String,
        /// The move that comes next, counted from 1.
        number: usize,
    },
    /// Coordinates name no point.
    #[error("{found} is off the board of size {size}")]
    OffBoard {
        /// The coordinates, as the file spells them.
        found: String,
        /// The board.
        size: Size,
    },
    /// A move in pos notation lies outside the board.
    #[error("move {number}: {} (rule {rule})", IllegalMove::OffBoard(*point))]
    MoveOffBoard {
        /// The move's number, counted from 1.
        number: usize,
        /// Where the move is.
        point: Point,
        /// The rule that the game is read with.
        rule: Rule,
    },
    /// A move is on a point that is not empty.
    #[error("move {number}: {} (rule {rule})", IllegalMove::Taken(*point))]
    Taken {
        /// The move's number, counted from 1.
        number: usize,
        /// Where the move is.
        point: Point,
        /// The rule that the game is read with.
        rule: Rule,
    },
    /// A move follows the end of the game.
    #[error("move {number}: {} (rule {rule})", IllegalMove::GameOver(*played))]
    GameOver {
        /// The move's number, counted from 1.
        number: usize,
        /// The move.
        played: Move,
        /// The rule under which the game has ended.
        rule: Rule,
    },
    /// A move is by the side that has just moved.
    #[error("move {number}: {colour} plays out of turn")]
    OutOfTurn {
        /// The move's number, counted from 1.
        number: usize,
        /// The side that makes the move.
        colour: Colour,
    },
    /// The bytes of a RenLib library make no sense from some place on.
    #[error("the library is damaged or cut short at byte {offset}")]
    DamagedLibrary {
        /// How many bytes come before that place.
        offset: usize,
    },
    /// An opening holds a pass.
    #[error("an opening cannot hold a pass, as the protocol has none")]
    PassInOpening,
    /// An opening holds stones that were not played in turn.
    #[error("an opening cannot hold set-up stones: convert the file to pos")]
    SetUpInOpening,
    /// An opening is for another board than the match's.
    #[error("the opening is for a board of size {stated}, and not {wanted}")]
    OpeningOfOtherSize {
        /// The size in the file.
        stated: Size,
        /// The size of the match.
        wanted: Size,
    },
    /// An opening leaves nothing to play for.
    #[error("the game is already over after this opening")]
    Finished,
}

impl RecordFault {
    pub(super) fn expected(what: Expectation, found: &str) -> Self {
        Self::Expected { what, found: quoted(found) }
    }

    pub(super) fn off_board(coordinates: &str, size: Size) -> Self {
        Self::OffBoard { found: one_line(&quoted(coordinates)), size }
    }

    /// The fault of move `number`, which may be a foul that loses and so is never forbidden.
    pub(super) fn illegal(number: usize, cause: IllegalMove, rule: Rule) -> Self {
        match cause {
            IllegalMove::OffBoard(point) => Self::MoveOffBoard { number, point, rule },
            IllegalMove::Taken(point) => Self::Taken { number, point, rule },
            IllegalMove::GameOver(played) => Self::GameOver { number, played, rule },
            IllegalMove::Forbidden(..) => unreachable!("a foul in a file is played, and loses"),
        }
    }

    pub(super) fn at(self, line: usize) -> BadRecord {
        BadRecord { line: Some(line), cause: self }
    }
}

/// No more of a file's text than fits in a message.
pub(super) fn quoted(text: &str) -> String {
    text.chars().take(24).collect()
}

/// Reads a size such as `15` or `20x15`.
pub(super) fn parse_size(text: &str) -> Result<Size, RecordFault> {
    text.parse().map_err(|_| {
        let is_side = text.parse::<i64>().is_ok();
        let found = if is_side { format!("{text}x{text}") } else { one_line(&quoted(text)) };
        RecordFault::BadSize { found }
    })
}

impl FileLimit {
    pub(super) fn check(self, count: usize) -> Result<(), RecordFault> {
        let most = self.most();
        if count > most { Err(RecordFault::PastLimit { limit: self, most }) } else { Ok(()) }
    }
}

impl From<io::Error> for RecordFault {
    fn from(error: io::Error) -> Self {
        Self::Unreadable { reason: error.to_string() }
    }
}

/// What a format has at some place. It prints as the object of "expected".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Expectation {
    /// The `(;` before an SGF game.
    SgfGame,
    /// The `)` after an SGF game or variation.
    SgfLineEnd,
    /// The `[` before an SGF value.
    SgfValue,
    /// The `]` after an SGF value.
    SgfValueEnd,
    /// The two letters of an SGF point.
    SgfPoint,
    /// A line of psq or rec with a move.
    PsqMove,
    /// The first line of a sav file.
    SavHeight,
    /// The second line of a sav file.
    SavWidth,
    /// The third line of a sav file.
    SavCount,
    /// A line of a sav file with a move.
    SavMove,
    /// The end of a sav file.
    SavEnd,
    /// The pairs of numbers in an offset list.
    Offsets,
    /// The end of a game, after its result.
    EndAfterResult,
    /// The end of brackets among pasted moves, before any move of a side line.
    NoSideLine,
    /// A line of a bdt file.
    BdtGame,
    /// The hex digits of a move in a bdt file.
    BdtMove,
    /// The header or the closing brace of a game in the contest format.
    ContestGame,
    /// A move in the contest format.
    ContestMove,
    /// A whole `<game>` element of a rif file.
    RifGame,
    /// PlayOK's number for Gomoku.
    PlayokGomoku,
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SgfGame => "\"(;\" to open a game",
            Self::SgfLineEnd => "the \")\" that closes a line of play",
            Self::SgfValue => "\"[\" after a property's name",
            Self::SgfValueEnd => "the \"]\" that closes this value",
            Self::SgfPoint => "a point of two letters, such as hh",
            Self::PsqMove => "a move, such as 8,8,0",
            Self::SavHeight => "the board's height",
            Self::SavWidth => "the board's width",
            Self::SavCount => "the number of moves",
            Self::SavMove => "the row and column of a counted move",
            Self::SavEnd => "no more moves than counted",
            Self::Offsets => "pairs of offsets from the centre, such as 0,-1",
            Self::EndAfterResult => "no move after the result",
            Self::NoSideLine => "only the moves that were played, and no side line in brackets",
            Self::BdtGame => "event=[black,white,result,moves,fifth,swap,comment]",
            Self::BdtMove => "a move of two hex digits, such as 88",
            Self::ContestGame => "a whole game, from {[C5] to }",
            Self::ContestMove => "a move, such as B(H,8)",
            Self::RifGame => "a whole <game> element",
            Self::PlayokGomoku => "the GameType of Gomoku, which is 61",
        })
    }
}

/// A fault in a record, and its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[error("{}{cause}", line_prefix(*line))]
pub struct BadRecord {
    /// The line, counted from 1. A fault of the whole file has none.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: RecordFault,
}

/// How a message about this line of a file begins.
pub(super) fn line_prefix(line: Option<usize>) -> String {
    line.map(|line| format!("line {line}: ")).unwrap_or_default()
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
