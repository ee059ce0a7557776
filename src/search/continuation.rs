//! The expected play after a root move whose search left no principal variation.

use super::Line;
use super::order::candidates;
use super::worker::Worker;
use crate::game::Point;
use crate::lines::{Threat, Verdict};

impl Worker<'_> {
    /// Lengthens a line of one move, as a fail-high leaves it, to at most `length` or two moves.
    /// Forced lines are left alone, since only proven moves belong in them.
    pub fn continue_line(&mut self, Line { score, moves }: &mut Line, length: usize) {
        if moves.len() > 1 || score.is_forced() || self.makes_five(moves[0]) {
            return;
        }
        self.board.make(moves[0]);
        while moves.len() < length.max(2)
            && let Some(point) = self.expected_move(moves.len() == 1)
        {
            moves.push(point);
            if self.makes_five(point) {
                break;
            }
            self.board.make(point);
        }
        self.board.go_to(&[]);
    }

    pub fn makes_five(&self, point: Point) -> bool {
        self.board.threat(point, self.board.to_move()) == Threat::Five
    }

    /// The forced move or the TT move, or if `may_guess`, the policy's choice.
    fn expected_move(&mut self, may_guess: bool) -> Option<Point> {
        let mut moves = match self.board.verdict() {
            Verdict::Win { point, .. } => return Some(point),
            Verdict::Forced(blocks) => return blocks.first().copied(),
            Verdict::Loss | Verdict::Open => Vec::new(),
        };
        let stored = self.shared.table.probe(self.board.key()).and_then(|entry| entry.best);
        let stored = stored.filter(|&point| self.board.free().contains(point));
        if stored.is_none() && may_guess {
            let points = self.board.replies().unwrap_or_else(|| candidates(&self.board));
            self.evaluator.policy(&self.board, &points, &mut moves);
            moves.sort_unstable();
        }
        let mut best_first = stored.into_iter().chain(moves.iter().rev().map(|one| one.point()));
        best_first.find(|&point| !self.board.is_forbidden(point, self.board.to_move()))
    }
}
