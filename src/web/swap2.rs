//! Swap2 as a person meets it: one stone or one choice at a time.

use serde::{Deserialize, Serialize};

use crate::engine::swap2::{BadChoice, Player, Stage};
use crate::game::Colour;

const ANSWER: usize = Stage::Answer.stones();
const SETTLE: usize = Stage::Settle.stones();

/// The colour that a chooser takes, or two more stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Pick {
    Black,
    White,
    More,
}

/// How far an opening has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The stage's player has this many stones left to place.
    Placing(Stage, usize),
    Choosing(Stage),
    /// This player has Black.
    Settled(Player),
}

impl Phase {
    pub fn after(picks: &[Pick], stones: usize) -> Result<Self, BadChoice> {
        use Pick::{Black, More, White};
        let taken = |stage: Stage, pick| {
            Self::Settled(stage.black_after(if pick == Black {
                Colour::Black
            } else {
                Colour::White
            }))
        };
        Ok(match (picks, stones) {
            ([], ..ANSWER) => Self::Placing(Stage::Open, ANSWER - stones),
            ([], ANSWER) => Self::Choosing(Stage::Answer),
            (&[pick @ (Black | White)], ANSWER..) => taken(Stage::Answer, pick),
            (&[More, pick @ (Black | White)], SETTLE..) => taken(Stage::Settle, pick),
            ([More], ANSWER..SETTLE) => Self::Placing(Stage::Answer, SETTLE - stones),
            ([More], SETTLE) => Self::Choosing(Stage::Settle),
            (_, ..ANSWER) => return Err(BadChoice::NotNow(Stage::Open)),
            ([], _) => return Err(BadChoice::NotNow(Stage::Answer)),
            ([More, ..], ..SETTLE) => return Err(BadChoice::NoStage(stones)),
            ([More] | [More, More], _) => return Err(BadChoice::NotNow(Stage::Settle)),
            _ => return Err(BadChoice::Settled),
        })
    }

    /// Who acts now, when `to_move` has the next stone.
    pub fn actor(self, to_move: Colour) -> Player {
        match self {
            Self::Placing(stage, _) | Self::Choosing(stage) => stage.chooser(),
            Self::Settled(black) => [black, black.other()][to_move],
        }
    }
}

/// How many choices can come before the one, if any, that falls at `stones`.
pub fn picks_before(stones: usize) -> usize {
    usize::from(stones > ANSWER) + usize::from(stones > SETTLE)
}

/// How many stones an opening with these picks has.
pub fn stones(picks: &[Pick]) -> usize {
    if picks.first() == Some(&Pick::More) { SETTLE } else { ANSWER }
}
