//! The state that the VCF and VCT searches of one request share.

use super::budget::{PlyHorizon, SolveBudget};
use super::ordering::VctMoveOrderer;
use super::table::ProofTable;
use super::vcf_cache::VcfFailureCache;
use crate::game::Point;
use crate::lines::Board;

/// All that the searches of one request share. Each of them leaves the board as it was.
pub(super) struct ProofSearch<'a> {
    pub board: Board,
    pub orderer: VctMoveOrderer,
    pub budget: SolveBudget<'a>,
    pub horizon: PlyHorizon,
    pub table: &'a mut ProofTable,
    pub failures: &'a mut VcfFailureCache,
}

impl ProofSearch<'_> {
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
