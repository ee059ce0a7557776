//! A finished game, as it stands on a line of `games.jsonl`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::folder::as_text;
use crate::game::{Colour, Point};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Termination {
    /// The winner made a row.
    Five,
    /// Black played a point that renju forbids.
    Forbidden,
    /// A draw, with no legal point left.
    FullBoard,
    /// A draw, at the agreed number of stones.
    MoveCount,
    /// The loser's move was off the board, on a stone, or not what was asked for.
    Illegal,
    /// The loser did not move in time.
    Time,
    /// The loser's process ended.
    Crash,
    /// The loser did not answer `START`.
    Silence,
    /// The loser answered `START`, or a request for a move, with `ERROR` or `UNKNOWN`.
    Refusal,
}

impl Termination {
    /// Whether the loser failed, rather than being outplayed.
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::Five | Self::Forbidden | Self::FullBoard | Self::MoveCount)
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedGame {
    /// The version of the format of `games.jsonl`.
    pub version: u32,
    /// The game's place in the match, from 1. Games 1 and 2 are a pair, and so on.
    #[serde(rename = "game")]
    pub number: usize,
    /// The name of Black's engine.
    pub black: String,
    /// The name of White's engine.
    pub white: String,
    /// The name of the winner, unless it was a draw.
    pub winner: Option<String>,
    /// How the game ended.
    pub ending: Termination,
    /// What exactly the loser did wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// The name of the engine that placed the first stones of Swap2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opener: Option<String>,
    /// How many of the moves are the opening.
    pub opening: usize,
    /// Every stone, from Black's first. A forbidden move is kept, and an illegal one is not.
    #[serde(with = "as_text::moves")]
    pub moves: Vec<Point>,
    /// The microseconds that each move after the opening took.
    pub micros: Vec<u64>,
    /// The milliseconds on Black's and on White's clock, with Swap2 and a move that never came.
    pub used_ms: [u64; 2],
}

impl PlayedGame {
    /// The name of the engine that played `colour`.
    pub fn name(&self, colour: Colour) -> &str {
        [&self.black, &self.white][colour]
    }

    /// The colour that won.
    pub fn winning_colour(&self) -> Option<Colour> {
        let winner = self.winner.as_ref()?;
        Colour::ALL.into_iter().find(|&colour| self.name(colour) == winner)
    }

    /// The microseconds of each move that `colour` made after the opening.
    pub fn micros_of(&self, colour: Colour) -> impl Iterator<Item = u64> {
        self.micros.iter().copied().skip((self.opening + colour as usize) % 2).step_by(2)
    }

    /// Which pair of its match the game belongs to, from 0.
    pub fn pair(&self) -> usize {
        (self.number - 1) / 2
    }

    /// What keeps a line that was read from being a game between two of `names`.
    pub(super) fn flaw(&self, names: &[String]) -> Option<&'static str> {
        if self.number == 0 {
            Some("games are counted from 1")
        } else if self.black == self.white
            || !names.contains(&self.black)
            || !names.contains(&self.white)
        {
            Some("the players are not two engines of this match")
        } else if self.winner.is_some() && self.winning_colour().is_none() {
            Some("the winner is neither of the players")
        } else if self.moves.len().checked_sub(self.opening) != Some(self.micros.len()) {
            Some("the times do not match the moves")
        } else {
            None
        }
    }
}
