//! Every tunable value of the search, in one table. `pbrain-wuzi tune` moves them all together.
//!
//! Depths are in 64ths of a ply, logits and surprises in 64ths of a nat, and margins in score. A
//! move's surprise is minus the logarithm of the chance that the policy gives it.

/// One tunable value.
pub struct Tunable {
    /// The value's name in [`Tuning`].
    pub name: &'static str,
    /// The least value that makes sense.
    pub min: i32,
    /// The greatest value that makes sense.
    pub max: i32,
    /// Finds the value in a [`Tuning`].
    pub field: fn(&mut Tuning) -> &mut i32,
}

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:literal in $min:literal..=$max:literal;)*) => {
        /// The margins, reductions and extensions of the search.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        impl Tuning {
            /// Every value, with its range.
            pub(crate) const TUNABLES: &[Tunable] = &[
                $(Tunable { name: stringify!($name), min: $min, max: $max, field: |all| &mut all.$name },)*
            ];
        }
    };
}

tuning! {
    /// Half the width of the first aspiration window.
    aspiration = 31 in 5..=150;

    /// The depth that a four and its block take.
    four_cost = 39 in 0..=128;
    /// The depth that an answer to a threat takes.
    reply_cost = 28 in 4..=96;
    /// The depth that an open three takes.
    three_cost = 49 in 16..=112;
    /// Internal iterative reduction (IIR): the depth taken from a node with no TT move.
    iir_reduction = 27 in 0..=128;

    /// How far above beta the evaluation must be for reverse futility pruning.
    futility_margin = 68 in 0..=200;
    /// Added to the reverse futility margin for each ply of depth.
    futility_per_ply = 52 in 10..=160;
    /// Added to the reverse futility margin when the mover is threatened.
    futility_threatened = 50 in 0..=250;
    /// How far below alpha the evaluation must be for razoring.
    razoring_margin = 172 in 0..=600;
    /// Added to the razoring margin for each ply of depth.
    razoring_per_ply = 135 in 20..=400;

    /// How many moves late move pruning lets through, in 16ths.
    lmp_moves = 38 in 16..=160;
    /// Added to late move pruning's count for each ply of depth.
    lmp_moves_per_ply = 34 in 4..=120;
    /// The surprise beyond which policy pruning drops a move.
    policy_pruning = 192 in 60..=400;
    /// Added to policy pruning's limit for each ply of depth.
    policy_pruning_per_ply = 34 in 4..=100;

    /// The late move reduction of every move but the first.
    lmr_base = 3 in -96..=96;
    /// Added to a late move reduction for each nat of surprise.
    lmr_per_surprise = 34 in 0..=80;
    /// Added to a late move reduction for the product of surprise and the binary logarithm of depth.
    lmr_per_deep_surprise = 3 in 0..=24;
    /// Taken off a late move reduction at a PV node.
    lmr_pv_node = 50 in 0..=160;
    /// Added to a late move reduction at an expected cut node.
    lmr_cut_node = 44 in 0..=160;
    /// Added to a late move reduction for each 256 that the evaluation is below alpha.
    lmr_per_deficit = 44 in 0..=128;

    /// The least depth at which the TT move is tested for a singular extension.
    singular_depth = 387 in 192..=704;
    /// How far the other moves must fall short of a singular one, for each ply of depth.
    singular_margin = 12 in 2..=40;
    /// The depth that a singular move gains.
    singular_extension = 20 in 0..=128;

    /// The most that the history heuristic adds to a move's logit.
    history_weight = 66 in 0..=200;
    /// What a killer move, the last to cause a cut-off at its ply, gains in its logit.
    killer_bonus = 40 in 0..=200;
    /// The most nodes of one quiescence search.
    vcf_budget = 67 in 4..=200;
}
