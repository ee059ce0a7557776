//! The state of one request, and the order in which its searches run.

use super::budget::{Budget, Horizon};
use super::fours::Failures;
use super::graph::Graph;
use super::guide::{Breadth, Guide};
use super::threats::Attack;
use super::{Answer, Kind};
use crate::game::{Colour, Point};
use crate::lines::Board;

/// A search by threats tries every four too, so it need not wait long for a win by fours alone.
const NODES_FOR_FOURS: u64 = 20_000;

/// All that the searches of one request share. Each of them leaves the board as it was.
pub(super) struct Search<'a> {
    pub board: Board,
    pub guide: Guide,
    pub budget: Budget<'a>,
    pub horizon: Horizon,
    pub graph: &'a mut Graph,
    pub failures: &'a mut Failures,
}

impl Search<'_> {
    /// Looks for a win for the side to move.
    pub fn answer(&mut self, kind: Kind) -> Answer {
        let nodes = if kind == Kind::Vcf { u64::MAX } else { NODES_FOR_FOURS };
        let (chain, cut_short) =
            self.within(nodes, |this| (this.any_chain(), this.budget.is_spent()));
        match (chain, kind) {
            (Some(chain), _) => Answer::Win(self.win_by_fours(&chain)),
            (None, Kind::Vcf) if cut_short => Answer::Unknown,
            (None, Kind::Vcf) => Answer::None,
            (None, Kind::Vct) => self.answer_by_threats(self.board.to_move()),
        }
    }

    /// Looks for a win for `attacker`, who need not be the side to move.
    pub fn answer_by_threats(&mut self, attacker: Colour) -> Answer {
        for breadth in [Breadth::Likely, Breadth::All] {
            let attack = Attack { attacker, breadth };
            let numbers = self.prove(attack);
            if numbers.is_proved() {
                // The line must be whole even if the time is up, or the table has lost parts of it.
                let budget = std::mem::take(&mut self.budget);
                let win = self.win_by_threats(attack, numbers.plies.into());
                self.budget = budget;
                return Answer::Win(win);
            } else if !numbers.is_settled() {
                return Answer::Unknown;
            }
        }
        Answer::None
    }

    /// Runs `search` on no more than `nodes` of the budget.
    pub fn within<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let last_node = self.budget.cap(nodes);
        let result = search(self);
        self.budget.restore(last_node);
        result
    }

    /// Runs `search` on the position after a move.
    pub fn after<T>(&mut self, point: Point, search: impl FnOnce(&mut Self) -> T) -> T {
        self.budget.count_node();
        self.board.make(point);
        let result = search(self);
        self.board.undo();
        result
    }

    /// Runs `search` on the position after a pass.
    pub fn after_pass<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        self.board.pass();
        let result = search(self);
        self.board.undo();
        result
    }
}
