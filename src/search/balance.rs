//! The search for the move whose score is nearest to a target.

use super::node::Node;
use super::root::RootSearch;
use crate::score::Score;

impl RootSearch<'_, '_> {
    /// One iteration. Every move needs its exact score, so each iteration keeps only the nearer
    /// half of the moves for the next.
    pub fn balance(&mut self, target: Score, depth: i32) {
        const FINALISTS: usize = 6;
        /// A move far from the stones must be this much nearer, since it makes a dull opening.
        const REMOTENESS: u32 = 30;
        let node = Node::exact(-Score::INFINITE, Score::INFINITE, depth);
        let searched = (0..self.moves.len())
            .take_while(|&index| self.search_move(index, &node, 0).is_some())
            .count();
        self.moves[..searched].sort_by_key(|root| {
            root.line.score.0.abs_diff(target.0) + REMOTENESS * u32::from(root.remote)
        });
        self.moves.truncate((self.moves.len() / 2).max(FINALISTS).max(self.line_count()));
    }
}
