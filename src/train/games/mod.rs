//! Labelled games, and their file. docs/training.md gives its layout.

mod codec;
mod file;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;

pub use file::{GameFile, GameWriter, GamesError, RecordSpan};

use crate::game::{Colour, Point, Rule, Size};
use crate::score::Score;

/// What a search or the teacher made of a position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PositionLabel {
    /// The value to the side to move. It is stored within ±2047.
    pub score: Score,
    /// The chance of a draw. It is stored in fifteenths.
    pub draw: f32,
    /// Good moves and their shares, which add up to 1. It may be empty.
    pub moves: ArrayVec<(Point, f32), { PositionLabel::MOST_MOVES }>,
}

impl PositionLabel {
    /// The most moves that one label holds.
    pub const MOST_MOVES: usize = 7;
}

/// The way from one labelled position to the next, and its label.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelledTurn {
    /// How many moves to take back first. This lets a game have side lines.
    pub back: u16,
    /// The moves, with no labels, that are played next.
    pub via: Vec<Point>,
    /// The move that follows those of `via`.
    pub point: Point,
    /// What the position after it is worth to the next mover.
    pub label: PositionLabel,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedResult {
    /// The winner, or `None` for a draw.
    pub winner: Option<Colour>,
    /// The first turn that the result says something about: no deliberate mistake follows it.
    pub from_turn: u16,
}

/// A game and its side lines, with labelled positions.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelledGame {
    /// The game's place in the run that made it, by which that run resumes.
    pub number: u32,
    /// The rule.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// The moves before the first turn, which have no labels.
    pub opening: Vec<Point>,
    /// The labelled positions.
    pub turns: Vec<LabelledTurn>,
    /// The result, if the game was played out.
    pub result: Option<PlayedResult>,
}

impl LabelledGame {
    /// Calls `visit` for each turn, with its number, all the moves that lead to it, and its label.
    pub fn visit(&self, mut visit: impl FnMut(usize, &[Point], &PositionLabel)) {
        let mut line = self.opening.clone();
        for (number, turn) in self.turns.iter().enumerate() {
            line.truncate(line.len() - usize::from(turn.back));
            line.extend(turn.via.iter().chain([&turn.point]));
            visit(number, &line, &turn.label);
        }
    }
}

impl LabelledTurn {
    /// The turn from the position after the moves `from` to that after `to`, which is not empty.
    pub fn between(from: &[Point], to: &[Point], label: PositionLabel) -> Self {
        let (&point, before) = to.split_last().expect("a turn ends with a move");
        let shared = from.iter().zip(before).take_while(|(a, b)| a == b).count();
        Self { back: (from.len() - shared) as u16, via: before[shared..].to_vec(), point, label }
    }
}
