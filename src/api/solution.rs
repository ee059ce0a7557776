//! The solver's answers, as replies.

use serde::Serialize;

use crate::game::Point;
use crate::solve::{Defences, ProvedWin, SolveAnswer};

/// What the solver has proved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Solution {
    /// The side to move wins against every defence.
    Win {
        /// The moves of both sides, the winner's first.
        line: Vec<Point>,
        /// The point that would stop the last four, if it is forbidden to Black.
        trap: Option<Point>,
        /// No defence lasts beyond this many moves of both sides.
        plies: usize,
        /// Whether it is proved that no win of this kind is shorter.
        shortest: bool,
    },
    /// The side to move has no win of the kind asked for.
    None,
    /// The search was cut short.
    Unknown,
    /// The opponent threatens no win of the kind asked for.
    Safe,
    /// The opponent threatens a win.
    Defences {
        /// The moves that stop the threat.
        holding: Vec<Point>,
        /// The fours that leave the threat standing.
        delaying: Vec<Point>,
        /// The moves that the search was cut short on.
        unknown: Vec<Point>,
    },
}

impl From<SolveAnswer> for Solution {
    fn from(answer: SolveAnswer) -> Self {
        match answer {
            SolveAnswer::Win(ProvedWin { line, forbidden_block, plies, shortest }) => {
                Self::Win { line, trap: forbidden_block, plies, shortest }
            }
            SolveAnswer::None => Self::None,
            SolveAnswer::Unknown => Self::Unknown,
        }
    }
}

impl From<Defences> for Solution {
    fn from(Defences { threat, holding, delaying, unknown }: Defences) -> Self {
        match threat {
            SolveAnswer::Win(_) => Self::Defences { holding, delaying, unknown },
            SolveAnswer::None => Self::Safe,
            SolveAnswer::Unknown => Self::Unknown,
        }
    }
}
