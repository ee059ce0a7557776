//! The reasons for a "no".

use serde::Serialize;

use crate::engine::NoLegalMove;
use crate::game::{BadGame, BadPos, Foul, IllegalMove, IllegalOpening, Move, Point};
use crate::record::BadRecord;

/// Why a request has no answer. Whatever a user can cause has a kind of its own, with the facts from
/// which a front end can word it in any language. `message` says the same in English.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Refusal {
    /// A move's point is not empty.
    #[error("{}", IllegalMove::Taken(*point))]
    Taken {
        /// Where the move was.
        point: Point,
    },
    /// Renju forbids a move to Black.
    #[error("{}", IllegalMove::Forbidden(*point, *foul))]
    Forbidden {
        /// Where the move was.
        point: Point,
        /// What the move would make.
        foul: Foul,
    },
    /// The game has ended, so there is nothing to play or to search for.
    #[error("the game is over")]
    Over,
    /// The set-up holds a winning row, so a search would mean nothing.
    #[error("{message}")]
    StandingFive {
        /// The cause, in English.
        message: String,
    },
    /// One of the request's `moves` cannot have been played.
    #[error("{message}")]
    IllegalMove {
        /// The move's number, counted from 1.
        number: usize,
        /// The move.
        point: Move,
        /// What is wrong with the move.
        fault: MoveFault,
        /// The cause, in English.
        message: String,
    },
    /// A field of the request has a bad value.
    #[error("{message}")]
    Field {
        /// The field's name.
        name: String,
        /// The cause, in English.
        message: String,
    },
    /// A file cannot be read.
    #[error("{message}")]
    File {
        /// What is wrong, and where.
        fault: BadRecord,
        /// The cause, in English.
        message: String,
    },
    /// The games of a file are too much to send.
    #[error("{message}")]
    TooLarge {
        /// The cause, in English.
        message: String,
    },
    /// The request is faulty in a way that only a program can cause.
    #[error("{message}")]
    Other {
        /// The cause, in English.
        message: String,
    },
}

/// Why a move cannot be in a game's record. A forbidden move can: it loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum MoveFault {
    /// The move's point is not empty.
    Taken,
    /// The move's point is outside the board.
    OffBoard,
    /// The game had ended before the move.
    GameOver,
}

impl Refusal {
    pub(super) fn because(cause: impl ToString) -> Self {
        Self::Other { message: cause.to_string() }
    }

    pub(super) fn in_field(name: &str, cause: impl ToString) -> Self {
        Self::Field { name: name.to_owned(), message: cause.to_string() }
    }

    /// The refusal of a stone that the field `name` puts on the board.
    pub(super) fn of_move(name: &str, cause: IllegalMove) -> Self {
        match cause {
            IllegalMove::Taken(point) => Self::Taken { point },
            IllegalMove::Forbidden(point, foul) => Self::Forbidden { point, foul },
            IllegalMove::GameOver(_) => Self::Over,
            IllegalMove::OffBoard(_) => Self::in_field(name, cause),
        }
    }

    pub(super) fn standing_five() -> Self {
        Self::StandingFive { message: "the set-up holds a winning row already".to_owned() }
    }

    pub(super) fn too_large() -> Self {
        let message = "the file holds too many games, notes or set-ups to send at once";
        Self::TooLarge { message: message.to_owned() }
    }
}

impl From<IllegalMove> for Refusal {
    fn from(cause: IllegalMove) -> Self {
        Self::of_move("step", cause)
    }
}

impl From<BadGame> for Refusal {
    fn from(bad: BadGame) -> Self {
        let message = bad.to_string();
        let (number, cause) = match bad {
            BadGame::Notation(cause) => return cause.into(),
            BadGame::Move(number, cause) => (number, cause),
        };
        let (point, fault) = match cause {
            IllegalMove::Taken(point) => (point.into(), MoveFault::Taken),
            IllegalMove::OffBoard(point) => (point.into(), MoveFault::OffBoard),
            IllegalMove::GameOver(played) => (played, MoveFault::GameOver),
            IllegalMove::Forbidden(..) => return cause.into(),
        };
        Self::IllegalMove { number, point, fault, message }
    }
}

impl From<BadPos> for Refusal {
    fn from(cause: BadPos) -> Self {
        Self::in_field("moves", cause)
    }
}

impl From<IllegalOpening> for Refusal {
    fn from(cause: IllegalOpening) -> Self {
        Self::in_field("swap2", cause)
    }
}

impl From<BadRecord> for Refusal {
    fn from(fault: BadRecord) -> Self {
        Self::File { message: fault.to_string(), fault }
    }
}

impl From<NoLegalMove> for Refusal {
    fn from(cause: NoLegalMove) -> Self {
        Self::because(cause)
    }
}
