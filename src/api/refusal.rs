//! The reasons for a "no".

use serde::Serialize;

use crate::engine::NoLegalMove;
use crate::game::{
    BadGame, BadPos, BadSize, Foul, IllegalMove, IllegalOpening, Point, UnknownRule,
};
use crate::record::BadRecord;

/// Why a request has no answer. What a player meets in the course of a game has a kind of its own,
/// which a front end can put into any language.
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
        /// What it would make.
        foul: Foul,
    },
    /// The game has ended, so there is nothing to play or to search for.
    #[error("the game is over")]
    Over,
    /// The request, its game or its file is faulty.
    #[error("{message}")]
    Other {
        /// The cause, in English.
        message: String,
    },
}

impl Refusal {
    pub(super) fn because(cause: impl ToString) -> Self {
        Self::Other { message: cause.to_string() }
    }
}

impl From<IllegalMove> for Refusal {
    fn from(cause: IllegalMove) -> Self {
        match cause {
            IllegalMove::Taken(point) => Self::Taken { point },
            IllegalMove::Forbidden(point, foul) => Self::Forbidden { point, foul },
            IllegalMove::GameOver(_) => Self::Over,
            IllegalMove::OffBoard(_) => Self::because(cause),
        }
    }
}

macro_rules! refuse_with_message {
    ($($error:ty),*) => {
        $(impl From<$error> for Refusal {
            fn from(cause: $error) -> Self {
                Self::because(cause)
            }
        })*
    };
}

refuse_with_message!(BadGame, BadPos, BadRecord, BadSize, IllegalOpening, NoLegalMove, UnknownRule);
