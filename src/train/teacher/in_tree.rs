//! In-tree positions: those that the engine's own alpha-beta search evaluates.

use super::search::GumbelSearch;
use crate::score::Weights;
use crate::search::{EvaluatedPosition, Labeller, Tuning};
use crate::train::selfplay::select_for_label;

/// The nodes of an alpha-beta tree. Many small trees give more varied positions than a few large.
const TREE_NODES: u64 = 1_000;

impl GumbelSearch<'_> {
    /// Has the engine search the board's position, and returns one in `odds` of the positions that
    /// it evaluated.
    pub fn alpha_beta_tree(&self, odds: u64) -> Vec<EvaluatedPosition> {
        let weights = Weights::embedded(self.board.rule());
        Labeller::with(self.board.clone(), weights, Tuning::default(), |labeller| {
            labeller.search_and_sample(TREE_NODES, odds).1
        })
    }

    /// Decides as `selfplay` does whether `leaf` gets a label, and if so leaves it on the board.
    pub fn select_for_label(&mut self, leaf: &EvaluatedPosition) -> bool {
        let fours = &mut self.batch.quick_fours.borrow_mut();
        select_for_label(leaf, &mut self.board, fours, &mut self.rng)
    }
}
