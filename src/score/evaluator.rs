//! Values positions and rates moves with the network, following a board move by move.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Simd;

use super::features::Tiles;
use super::network::{LOGIT_UNIT, Tile};
use super::shape::Row;
use super::simd::{Instructions, vectorised};
use super::{Rated, Score, Weights};
use crate::game::{Point, Size};
use crate::lines::{Board, PointSet};

/// The network's second output: how much of the room that a score leaves for a draw is taken by one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook(f64);

/// The chances of the side to move. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    /// Of a win.
    pub win: f64,
    /// Of a draw.
    pub draw: f64,
    /// Of a loss.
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

/// Follows a board. It catches up only when it is asked, from the last position that it knew.
pub struct Evaluator {
    weights: Arc<Weights>,
    instructions: Instructions,
    tiles: Tiles,
    /// The sums of all tiles, ply after ply.
    sums: Vec<Tile>,
    /// The position that each ply's sums are for.
    keys: Vec<Option<u64>>,
    surroundings: Vec<Row>,
}

impl Evaluator {
    /// An evaluator for boards of the weights' rule.
    pub fn new(weights: Arc<Weights>) -> Self {
        Self::using(weights, Instructions::default())
    }

    /// The same, on a chosen instruction set.
    pub fn using(weights: Arc<Weights>, instructions: Instructions) -> Self {
        let (sums, keys, surroundings) = (Vec::new(), Vec::new(), vec![Row::default(); Tiles::MAX]);
        Self { weights, instructions, tiles: Tiles::new(Size::default()), sums, keys, surroundings }
    }

    /// The instruction set in use.
    pub fn instructions(&self) -> Instructions {
        self.instructions
    }

    /// The value to the side to move.
    pub fn value(&mut self, board: &Board) -> Score {
        self.output(board, 0)
    }

    /// How drawish the position is.
    pub fn outlook(&mut self, board: &Board) -> Outlook {
        Outlook(self.output(board, 1).win_rate())
    }

    /// Replaces `moves` with `points` and their ratings, row by row.
    pub fn rate_moves(&mut self, board: &Board, points: &PointSet, moves: &mut Vec<Rated>) {
        self.rate_moves_with(board, points, |_| 0, moves);
    }

    /// The same, with a `bonus` added to each. Returns their [`Rated::log_sum_exp`].
    pub fn rate_moves_with(
        &mut self,
        board: &Board,
        points: &PointSet,
        bonus: impl Fn(Point) -> i32,
        moves: &mut Vec<Rated>,
    ) -> i32 {
        moves.clear();
        let here = self.catch_up(board);
        vectorised!(self.instructions, simd => {
            self.weights.surroundings(simd, &self.sums[here], board, &mut self.surroundings);
            let shared = |point| &self.surroundings[self.tiles.of(point)];
            self.weights.rate(simd, board, points, shared, |point, rating| {
                moves.push(Rated::new(point, rating + bonus(point)));
            });
            Rated::log_sum_exp(moves)
        })
    }

    fn output(&mut self, board: &Board, output: usize) -> Score {
        let here = self.catch_up(board);
        let (weights, sums) = (&self.weights, &self.sums[here]);
        to_score(
            vectorised!(self.instructions, simd => weights.output(simd, sums, board.to_move(), output)),
        )
    }

    /// Works out the sums of the board's position, and returns where they are.
    fn catch_up(&mut self, board: &Board) -> Range<usize> {
        if self.tiles.size() != board.size() {
            (self.tiles, self.keys) = (Tiles::new(board.size()), Vec::new());
        }
        let (ply, count) = (board.ply(), self.tiles.count());
        if self.keys.len() <= ply {
            self.keys.resize(ply + 1, None);
            self.sums.resize((ply + 1) * count, Tile::default());
        }
        let known = (0..=ply).rev().find(|&ply| self.keys[ply] == Some(board.key_at(ply)));
        vectorised!(self.instructions, simd => match known {
            Some(known) => self.follow(simd, board, known),
            None => self.start_afresh(simd, board),
        });
        ply * count..(ply + 1) * count
    }

    #[inline(always)]
    fn follow<S: Simd>(&mut self, simd: S, board: &Board, known: usize) {
        let count = self.tiles.count();
        for (ply, step) in board.steps().iter().enumerate().skip(known) {
            let (before, after) = self.sums[ply * count..][..2 * count].split_at_mut(count);
            after.copy_from_slice(before);
            self.weights.follow(simd, &self.tiles, after, step);
            self.keys[ply + 1] = Some(board.key_at(ply + 1));
        }
    }

    #[inline(always)]
    fn start_afresh<S: Simd>(&mut self, simd: S, board: &Board) {
        let sums = &mut self.sums[board.ply() * self.tiles.count()..][..self.tiles.count()];
        sums.fill(Tile::default());
        for point in board.free().iter() {
            self.weights.add_point(simd, &mut sums[self.tiles.of(point)], board.codes(point), 1);
        }
        self.keys[board.ply()] = Some(board.key());
    }
}

fn to_score(logit: i32) -> Score {
    let score = i64::from(logit) * i64::from(Score::PER_LOGIT) / i64::from(LOGIT_UNIT);
    Score(score as i32).clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE)
}
