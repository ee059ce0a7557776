//! Values positions and rates moves with the learned weights, following a board move by move.

use std::sync::Arc;

use super::features::{self, Bearings};
use super::{Rated, Score, Weights};
use crate::game::Colour;
use crate::lines::{Board, Codes, PointSet, Table};

/// Follows one board. It catches up only when it is asked for a value.
pub struct Evaluator {
    weights: Arc<Weights>,
    table: &'static Table,
    /// For each ply that is up to date, the value to each colour if it were to move.
    sums: Vec<[i32; 2]>,
}

impl Evaluator {
    /// Parts of a score in one unit of the value weights.
    pub(crate) const GRAIN: i32 = 16;

    /// An evaluator for boards of the weights' rule.
    pub fn new(weights: Arc<Weights>) -> Self {
        Self { table: Table::of(weights.rule()), weights, sums: Vec::new() }
    }

    /// Call this with the board's ply before each move whose position may be valued.
    pub fn forget_beyond(&mut self, ply: usize) {
        self.sums.truncate(ply + 1);
    }

    /// The value to the side to move. The first call must come before any move on the board.
    pub fn value(&mut self, board: &Board) -> Score {
        if self.sums.is_empty() {
            assert_eq!(board.ply(), 0, "the evaluator must see the board's first position");
            let mut sums = [0; 2];
            board.free().iter().for_each(|point| self.add(&mut sums, board.codes(point), 1));
            self.sums.push(sums);
        }
        while let Some(step) = board.steps().get(self.sums.len() - 1) {
            let mut sums = self.sums[self.sums.len() - 1];
            self.add(&mut sums, step.codes, -1);
            for change in step.changes() {
                self.add(&mut sums, change.before, -1);
                self.add(&mut sums, change.before.with(change.direction, change.after), 1);
            }
            self.sums.push(sums);
        }
        let score = Score(self.sums[board.ply()][board.to_move()] / Self::GRAIN);
        score.clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE)
    }

    #[inline(always)]
    fn add(&self, sums: &mut [i32; 2], codes: Codes, sign: i32) {
        let made = [
            features::combination(self.table, codes, Colour::Black),
            features::combination(self.table, codes, Colour::White),
        ];
        for mover in Colour::ALL {
            let weights = &self.weights.values[Weights::start(self.weights.rule(), mover)..];
            let [offence, defence] = Weights::VALUE;
            sums[mover] += sign
                * (i32::from(weights[offence + made[mover]])
                    + i32::from(weights[defence + made[!mover]]));
        }
    }

    /// Replaces `moves` with `points` and their ratings, row by row.
    pub fn rate_moves(&self, board: &Board, points: &PointSet, moves: &mut Vec<Rated>) {
        let mover = board.to_move();
        let weights = &self.weights.values[Weights::start(board.rule(), mover)..];
        let [offence, defence] = Weights::rating(features::situation(board));
        let bearings = Bearings::from_recent_moves(board);
        moves.clear();
        moves.extend(points.iter().map(|point| {
            let made = |colour| features::combination(self.table, board.codes(point), colour);
            let [last, earlier] =
                [0, 1].map(|ago| Weights::BEARINGS[ago] + bearings[ago].of(point));
            let parts = [offence + made(mover), defence + made(!mover), last, earlier];
            Rated::new(point, parts.into_iter().map(|index| i32::from(weights[index])).sum())
        }));
    }
}
