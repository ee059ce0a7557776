//! Move generation and move ordering: the policy, the history heuristic and the killer move.

use super::Tuning;
use crate::game::{Colour, Point};
use crate::lines::{Board, PointSet};
use crate::score::simd::{Instructions, vectorised};
use crate::score::{Evaluator, PolicyMove};

/// The moves worth a look where no threat narrows the choice.
pub fn candidates(board: &Board) -> PointSet {
    board.stones().surroundings::<2, 3>(board.free())
}

/// The history heuristic: how often each move has lately caused a cut-off, within ±[`History::LIMIT`].
#[derive(Clone)]
pub struct History([[i16; Point::COUNT]; 2]);

impl Default for History {
    fn default() -> Self {
        Self([[0; Point::COUNT]; 2])
    }
}

impl History {
    const LIMIT: i32 = 1 << 12;

    /// Adds `bonus` with history gravity: the less, the nearer the entry is to its limit.
    pub fn reward(&mut self, colour: Colour, point: Point, bonus: i32) {
        let entry = &mut self.0[colour][point.index()];
        let bonus = bonus.clamp(-Self::LIMIT / 2, Self::LIMIT / 2);
        *entry += (bonus - i32::from(*entry) * bonus.abs() / Self::LIMIT) as i16;
    }
}

/// A node's moves that have not been tried yet.
#[derive(Default)]
pub struct MovePicker {
    moves: Vec<PolicyMove>,
    /// The logarithm of the sum of the exponentials of the logits.
    total: i32,
}

impl MovePicker {
    /// Scores `points` by the policy, plus the history and the killer move.
    pub fn fill(
        &mut self,
        points: &PointSet,
        board: &Board,
        evaluator: &mut Evaluator,
        (history, killer): (&History, Option<Point>),
        tuning: &Tuning,
    ) {
        let history = &history.0[board.to_move()];
        let bonus = |point: Point| {
            let past = (i32::from(history[point.index()]) * tuning.history_weight)
                >> History::LIMIT.ilog2();
            past + i32::from(killer == Some(point)) * tuning.killer_bonus
        };
        self.total = evaluator.policy_with_bonus(board, points, bonus, &mut self.moves);
    }

    /// The best move left and its surprise: minus the logarithm of its chance of being the best.
    /// Most nodes take only a few, so the list is never sorted.
    pub fn take_best(&mut self, instructions: Instructions) -> Option<(Point, i32)> {
        let best = vectorised!(instructions, _simd => PolicyMove::take_best(&mut self.moves))?;
        Some((best.point(), self.total - best.logit()))
    }
}
