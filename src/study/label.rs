//! Labelling positions for a data set: the verdict of a search, with nothing explained.

use std::sync::atomic::AtomicBool;

use serde::Serialize;

use super::json;
use crate::engine::{Engine, Goal, Limits, Request, Score};
use crate::game::{Game, Point};

/// What a search makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PositionLabel {
    /// The best move, unless the game is over.
    #[serde(rename = "move")]
    pub best: Option<Point>,
    /// The position's value to the side to move.
    #[serde(flatten, serialize_with = "json::score")]
    pub score: Score,
    /// The chance of a draw.
    #[serde(serialize_with = "json::share")]
    pub draw: f64,
    /// The last iteration.
    pub depth: u32,
    /// Moves made on the board.
    pub nodes: u64,
}

impl Engine {
    /// Searches the last position of `game` at full strength. Earlier searches are forgotten first,
    /// so a label does not depend on the order of the work. A finished game gets its result.
    pub fn label(&mut self, game: &Game, limits: Limits, stop: &AtomicBool) -> PositionLabel {
        let position = game.position();
        if let Some(outcome) = game.outcome() {
            let (score, draw) = match outcome.winner() {
                Some(winner) if winner == position.to_move() => (Score::win_in(0), 0.0),
                Some(_) => (Score::loss_in(0), 0.0),
                None => (Score::ZERO, 1.0),
            };
            return PositionLabel { best: None, score, draw, depth: 0, nodes: 0 };
        }
        self.clear();
        let request = Request { goal: Goal::Analyse, ..limits.into() };
        let analysis = self.search(position, &request, stop, &mut |_| {});
        let analysis = analysis.expect("a game with no legal point is over");
        PositionLabel {
            best: Some(analysis.best_move()),
            score: analysis.score(),
            draw: self.outlook(position).chances(analysis.score()).draw,
            depth: analysis.depth,
            nodes: analysis.nodes,
        }
    }
}
