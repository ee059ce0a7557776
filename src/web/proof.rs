//! The solver's answers, as the page reads them.

use serde::Serialize;

use super::table::names;
use crate::solve::{Answer, Defences, Win};

/// Its cases are described with their twins, in `page/types.d.ts`.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Solution {
    Win { line: Vec<String>, trap: Option<String>, plies: usize, shortest: bool },
    None,
    Unknown,
    Safe,
    Defences { holding: Vec<String>, delaying: Vec<String>, unknown: Vec<String> },
}

impl From<Answer> for Solution {
    fn from(answer: Answer) -> Self {
        match answer {
            Answer::Win(Win { line, forbidden_block, plies, shortest }) => {
                let trap = forbidden_block.map(|point| point.to_string());
                Self::Win { line: names(line), trap, plies, shortest }
            }
            Answer::None => Self::None,
            Answer::Unknown => Self::Unknown,
        }
    }
}

impl From<Defences> for Solution {
    fn from(Defences { threat, holding, delaying, unknown }: Defences) -> Self {
        let [holding, delaying, unknown] = [holding, delaying, unknown].map(names);
        match threat {
            Answer::Win(_) => Self::Defences { holding, delaying, unknown },
            Answer::None => Self::Safe,
            Answer::Unknown => Self::Unknown,
        }
    }
}
