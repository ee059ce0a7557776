//! Forward pruning, reductions and extensions. None of them can give rise to a forced score.

use super::node::Node;
use super::{PLY, Tuning};
use crate::lines::Threat;
use crate::score::{PolicyMove, Score};

/// A binary logarithm in 16ths, straight between the powers of two.
fn log2(value: i32) -> i32 {
    let value = value.max(1);
    let whole = value.ilog2() as i32;
    whole * 16 + ((value << 4) >> whole) - 16
}

impl Tuning {
    /// Reverse futility pruning (RFP, or static null move): the mover stands so well that no search
    /// would bring it below beta.
    pub(super) fn reverse_futility_prunes(&self, node: &Node, estimate: Score) -> bool {
        let margin = self.futility_margin
            + self.futility_per_ply * node.depth / PLY
            + self.futility_threatened * i32::from(node.threatened);
        !estimate.is_forced() && !node.beta.is_forced() && estimate - margin >= node.beta
    }

    /// Razoring: the mover stands so badly that only the quiescence search could reach alpha.
    pub(super) fn razors(&self, node: &Node, estimate: Score) -> bool {
        let margin = self.razoring_margin + self.razoring_per_ply * node.depth / PLY;
        !estimate.is_forced() && !node.alpha.is_forced() && estimate + margin <= node.alpha
    }

    /// Late move pruning (LMP, or move count pruning) and policy pruning: the moves from this one on
    /// are too late or too unlikely to be worth a look.
    pub(super) fn prunes_late_moves(&self, node: &Node, tried: i32, surprise: i32) -> bool {
        let depth = if node.pv { node.depth + 2 * PLY } else { node.depth };
        tried * 16 >= self.lmp_moves + self.lmp_moves_per_ply * depth / PLY
            || surprise > self.policy_pruning + self.policy_pruning_per_ply * depth / PLY
    }

    /// Fractional threat extensions: forcing play is narrow, so its moves take less than a ply.
    pub(super) fn depth_cost(&self, node: &Node, threat: Threat) -> i32 {
        match threat {
            _ if threat >= Threat::Four => self.four_cost,
            _ if node.threatened => self.reply_cost,
            Threat::None => PLY,
            _ => self.three_cost,
        }
    }

    /// Late move reductions (LMR): how much less deep a move after the first is searched at first.
    pub(super) fn late_move_reduction(&self, node: &Node, surprise: i32) -> i32 {
        let log_depth = (log2(node.depth) - log2(PLY)).max(0);
        let per_surprise = self.lmr_per_surprise + self.lmr_per_deep_surprise * log_depth / 16;
        let deficit = (node.alpha.0 - node.evaluation.0).clamp(0, 512);
        let reduction = self.lmr_base
            + per_surprise * surprise / PolicyMove::PER_NAT
            + self.lmr_per_deficit * deficit / 256
            + self.lmr_cut_node * i32::from(node.cut)
            - self.lmr_pv_node * i32::from(node.pv);
        reduction.max(0)
    }
}
