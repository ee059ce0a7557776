//! The rules that make the search selective. None of them can give rise to a forced score.

use super::node::Node;
use super::{PLY, Tuning};
use crate::lines::Threat;
use crate::score::{Rated, Score};

/// A binary logarithm in 16ths, straight between the powers of two.
fn log2(value: i32) -> i32 {
    let value = value.max(1);
    let whole = value.ilog2() as i32;
    whole * 16 + ((value << 4) >> whole) - 16
}

impl Tuning {
    /// Whether the mover stands so well that no search would bring it below beta.
    pub(super) fn stands_above(&self, node: &Node, estimate: Score) -> bool {
        let margin = self.standing_margin
            + self.standing_per_ply * node.depth / PLY
            + self.standing_threatened * i32::from(node.threatened);
        !estimate.is_forced() && !node.beta.is_forced() && estimate - margin >= node.beta
    }

    /// Whether the mover stands so badly that only a win by fours would reach alpha.
    pub(super) fn is_hopeless(&self, node: &Node, estimate: Score) -> bool {
        let margin = self.hopeless_margin + self.hopeless_per_ply * node.depth / PLY;
        !estimate.is_forced() && !node.alpha.is_forced() && estimate + margin <= node.alpha
    }

    /// Whether the moves from this one on are too late or too unlikely to be worth a look.
    pub(super) fn drops(&self, node: &Node, tried: i32, surprise: i32) -> bool {
        let depth = if node.pv { node.depth + 2 * PLY } else { node.depth };
        tried * 16 >= self.late_moves + self.late_moves_per_ply * depth / PLY
            || surprise > self.unlikely + self.unlikely_per_ply * depth / PLY
    }

    /// The depth that a move takes. Forcing play is narrow, so it is followed further.
    pub(super) fn cost(&self, node: &Node, threat: Threat) -> i32 {
        match threat {
            _ if threat >= Threat::Four => self.four_cost,
            _ if node.threatened => self.reply_cost,
            Threat::None => PLY,
            _ => self.three_cost,
        }
    }

    /// How much less deep a move other than the first is searched at first.
    pub(super) fn reduction(&self, node: &Node, surprise: i32) -> i32 {
        let log_depth = (log2(node.depth) - log2(PLY)).max(0);
        let per_surprise =
            self.reduction_per_surprise + self.reduction_per_deep_surprise * log_depth / 16;
        let deficit = (node.alpha.0 - node.evaluation.0).clamp(0, 512);
        let reduction = self.reduction
            + per_surprise * surprise / Rated::PER_NAT
            + self.reduction_per_deficit * deficit / 256
            + self.reduction_at_cut * i32::from(node.cut)
            - self.reduction_on_pv * i32::from(node.pv);
        reduction.max(0)
    }
}
