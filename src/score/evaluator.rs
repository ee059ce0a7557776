//! The network's value and policy for a board, on a stack of accumulators that follows its moves.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Simd;

use super::features::Tiles;
use super::network::{Accumulator, LOGIT_UNIT};
use super::shape::Row;
use super::simd::{Instructions, vectorised};
use super::{PolicyMove, Score, Weights};
use crate::game::{Point, Size};
use crate::lines::{Bits, Board, PointSet};

/// How drawish the network finds a position. With a score, it gives the [`Chances`] of each result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook(f64);

/// The chances of the side to move. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    /// The chance of a win.
    pub win: f64,
    /// The chance of a draw.
    pub draw: f64,
    /// The chance of a loss.
    pub loss: f64,
}

impl Outlook {
    /// How likely each result is, if the position is worth `score`.
    pub fn chances(self, score: Score) -> Chances {
        let points = score.win_rate();
        let draw = 2.0 * points.min(1.0 - points) * self.0;
        Chances { win: points - draw / 2.0, draw, loss: 1.0 - points - draw / 2.0 }
    }
}

/// Evaluates a board. Updates are lazy: it catches up when asked, from the last position it knew.
pub struct Evaluator {
    weights: Arc<Weights>,
    instructions: Instructions,
    tiles: Tiles,
    /// The accumulators of all tiles, ply after ply.
    accumulators: Vec<Accumulator>,
    /// The position that each ply's accumulators are for.
    keys: Vec<Option<u64>>,
    /// Each ply's latest [`Weights::summary`], with its position. The value and the policy share it.
    summaries: Vec<(Option<u64>, Row)>,
    surroundings: Vec<Row>,
}

impl Evaluator {
    /// An evaluator for boards of the weights' rule.
    pub fn new(weights: Arc<Weights>) -> Self {
        Self::using(weights, Instructions::default())
    }

    /// An evaluator that uses a chosen instruction set.
    pub fn using(weights: Arc<Weights>, instructions: Instructions) -> Self {
        Self {
            weights,
            instructions,
            tiles: Tiles::new(Size::default()),
            accumulators: Vec::new(),
            keys: Vec::new(),
            summaries: Vec::new(),
            surroundings: vec![Row::default(); Tiles::MAX],
        }
    }

    /// The instruction set in use.
    pub fn instructions(&self) -> Instructions {
        self.instructions
    }

    /// The static evaluation, for the side to move.
    pub fn value(&mut self, board: &Board) -> Score {
        self.output(board, 0)
    }

    /// How drawish the position is.
    pub fn outlook(&mut self, board: &Board) -> Outlook {
        Outlook(self.output(board, 1).win_rate())
    }

    /// Replaces `moves` with `points` and their policy logits, row by row.
    pub fn policy(&mut self, board: &Board, points: &PointSet, moves: &mut Vec<PolicyMove>) {
        self.policy_with_bonus(board, points, |_| 0, moves);
    }

    /// The policy, with a `bonus` added to each logit. Returns the moves' [`PolicyMove::log_sum_exp`].
    pub fn policy_with_bonus(
        &mut self,
        board: &Board,
        points: &PointSet,
        bonus: impl Fn(Point) -> i32,
        moves: &mut Vec<PolicyMove>,
    ) -> i32 {
        moves.clear();
        let here = self.summarise(board);
        let position = (&self.accumulators[here], &self.summaries[board.ply()].1);
        vectorised!(self.instructions, simd => {
            let wanted = Bits(self.tiles.holding(points));
            self.weights.surroundings(simd, position, board, wanted, &mut self.surroundings);
            let shared = |point| &self.surroundings[self.tiles.of(point)];
            self.weights.policy_logits(simd, board, points, shared, |point, logit| {
                moves.push(PolicyMove::new(point, logit + bonus(point)));
            });
            PolicyMove::log_sum_exp(moves)
        })
    }

    fn output(&mut self, board: &Board, output: usize) -> Score {
        self.summarise(board);
        let (weights, (_, summary)) = (&self.weights, &self.summaries[board.ply()]);
        to_score(
            vectorised!(self.instructions, simd => weights.output(simd, summary, board.to_move(), output)),
        )
    }

    /// Brings the accumulators and the summary up to the board's position, and returns where the
    /// accumulators are.
    fn summarise(&mut self, board: &Board) -> Range<usize> {
        let here = self.catch_up(board);
        let (key, summary) = &mut self.summaries[board.ply()];
        if key.replace(board.key()) != Some(board.key()) {
            let (weights, accumulators) = (&self.weights, &self.accumulators[here.clone()]);
            vectorised!(self.instructions, simd => {
                weights.summary(simd, accumulators, board.to_move()).store(summary);
            });
        }
        here
    }

    /// Brings the accumulators up to the board's position, and returns where they are.
    fn catch_up(&mut self, board: &Board) -> Range<usize> {
        if self.tiles.size() != board.size() {
            (self.tiles, self.keys) = (Tiles::new(board.size()), Vec::new());
        }
        let (ply, count) = (board.ply(), self.tiles.count());
        if self.keys.len() <= ply {
            self.keys.resize(ply + 1, None);
            self.summaries.resize(ply + 1, (None, Row::default()));
            self.accumulators.resize((ply + 1) * count, Accumulator::default());
        }
        let known = (0..=ply).rev().find(|&ply| self.keys[ply] == Some(board.key_at(ply)));
        vectorised!(self.instructions, simd => match known {
            Some(known) => self.update_accumulators(simd, board, known),
            None => self.refresh(simd, board),
        });
        ply * count..(ply + 1) * count
    }

    #[inline(always)]
    fn update_accumulators<S: Simd>(&mut self, simd: S, board: &Board, known: usize) {
        let count = self.tiles.count();
        for (ply, step) in board.steps().iter().enumerate().skip(known) {
            let (before, after) = self.accumulators[ply * count..][..2 * count].split_at_mut(count);
            after.copy_from_slice(before);
            self.weights.update_accumulators(simd, &self.tiles, after, step);
            self.keys[ply + 1] = Some(board.key_at(ply + 1));
        }
    }

    #[inline(always)]
    fn refresh<S: Simd>(&mut self, simd: S, board: &Board) {
        let accumulators =
            &mut self.accumulators[board.ply() * self.tiles.count()..][..self.tiles.count()];
        accumulators.fill(Accumulator::default());
        for point in board.free().iter() {
            self.weights.add_point(
                simd,
                &mut accumulators[self.tiles.of(point)],
                board.codes(point),
                1,
            );
        }
        self.keys[board.ply()] = Some(board.key());
    }
}

fn to_score(logit: i32) -> Score {
    let score = i64::from(logit) * i64::from(Score::PER_LOGIT) / i64::from(LOGIT_UNIT);
    Score(score as i32).clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE)
}
