//! The proof of a VCF.

use crate::game::Point;

/// A victory by continuous fours, with a branch for each way to block. Only caro has more than one.
pub(super) struct VcfTree {
    /// The attacker's move: a five, or a four.
    pub point: Point,
    /// Each legal move that stops the four, with the win after it.
    pub blocks: Vec<(Point, VcfTree)>,
    /// The moves of both sides up to the five, at most.
    pub plies: usize,
}
