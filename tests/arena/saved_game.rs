//! A line of `games.jsonl`, read as another program would read it.

use serde::{Deserialize, Deserializer};
use wuzi::arena::Termination;
use wuzi::game::{Colour, Point, parse_pos};

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct SavedGame {
    #[serde(rename = "game")]
    pub number: usize,
    pub black: String,
    pub white: String,
    pub winner: Option<String>,
    pub ending: Termination,
    pub detail: Option<String>,
    pub opener: Option<String>,
    pub opening: usize,
    #[serde(deserialize_with = "points")]
    pub moves: Vec<Point>,
    pub micros: Vec<u64>,
    pub used_ms: [u64; 2],
}

impl SavedGame {
    pub fn winning_colour(&self) -> Option<Colour> {
        let is_black = *self.winner.as_ref()? == self.black;
        Some(if is_black { Colour::Black } else { Colour::White })
    }

    pub fn micros_of(&self, colour: Colour) -> impl Iterator<Item = u64> {
        self.micros.iter().copied().skip((self.opening + colour as usize) % 2).step_by(2)
    }
}

fn points<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Point>, D::Error> {
    Ok(parse_pos(&String::deserialize(from)?).unwrap())
}
