//! The forms that an answer takes, and the reasons for a "no".

use serde::Serialize;

use crate::engine::{NoLegalMove, UnknownLevel};
use crate::game::{BadGame, BadPos, BadSize, Foul, IllegalMove, IllegalOpening, UnknownRule};
use crate::record::{BadRecord, UnknownFormat};

/// One answer, or one line of a search's answer.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Event<T> {
    Progress(T),
    Done(T),
    Refused(Refusal),
}

impl<T: Serialize> Event<T> {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("no answer has a map whose keys are not text")
    }
}

impl<T> From<Result<T, Refusal>> for Event<T> {
    fn from(answer: Result<T, Refusal>) -> Self {
        answer.map_or_else(Self::Refused, Self::Done)
    }
}

/// What a player meets in the course of a game has a kind, which the page puts into words.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Refusal {
    Taken {
        point: String,
    },
    Forbidden {
        point: String,
        #[serde(with = "FoulName")]
        foul: Foul,
    },
    Over,
    Other {
        message: String,
    },
}

#[derive(Serialize)]
#[serde(remote = "Foul", rename_all = "camelCase")]
pub enum FoulName {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl Refusal {
    pub fn because(cause: impl ToString) -> Self {
        Self::Other { message: cause.to_string() }
    }
}

impl From<IllegalMove> for Refusal {
    fn from(cause: IllegalMove) -> Self {
        match cause {
            IllegalMove::Taken(point) => Self::Taken { point: point.to_string() },
            IllegalMove::Forbidden(point, foul) => {
                Self::Forbidden { point: point.to_string(), foul }
            }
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

refuse_with_message!(IllegalOpening, BadGame, BadPos, BadRecord, BadSize);
refuse_with_message!(NoLegalMove, UnknownFormat, UnknownLevel, UnknownRule);
