//! Every tunable value of the search, in one table. `pbrain-wuzi tune` moves them all together.
//!
//! Depths are in 64ths of a ply, ratings and surprises in 64ths of a nat, and margins in score.

/// One tunable value.
pub struct Knob {
    /// Its name in [`Tuning`].
    pub name: &'static str,
    /// The least that makes sense.
    pub min: i32,
    /// The most that makes sense.
    pub max: i32,
    /// Finds it.
    pub field: fn(&mut Tuning) -> &mut i32,
}

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:literal in $min:literal..=$max:literal;)*) => {
        /// The values that shape the search.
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
            /// All of them.
            pub const KNOBS: &[Knob] = &[
                $(Knob { name: stringify!($name), min: $min, max: $max, field: |all| &mut all.$name },)*
            ];
        }
    };
}

tuning! {
    /// Half the width of the first window at the root.
    aspiration = 31 in 5..=150;

    /// The depth that a four and its block take.
    four_cost = 39 in 0..=128;
    /// The depth that an answer to a threat takes.
    reply_cost = 28 in 4..=96;
    /// The depth that an open three takes.
    three_cost = 49 in 16..=112;
    /// The depth taken from a node that has no move in the table.
    unknown_cost = 27 in 0..=128;

    /// How far above beta the evaluation must be to return at once.
    standing_margin = 68 in 0..=200;
    /// Added to that for each ply of depth.
    standing_per_ply = 52 in 10..=160;
    /// Added to that when the mover is threatened.
    standing_threatened = 50 in 0..=250;
    /// How far below alpha the evaluation must be to try only fours.
    hopeless_margin = 172 in 0..=600;
    /// Added to that for each ply of depth.
    hopeless_per_ply = 135 in 20..=400;

    /// How many moves are always tried, in 16ths.
    late_moves = 38 in 16..=160;
    /// Added to that for each ply of depth.
    late_moves_per_ply = 34 in 4..=120;
    /// The surprise beyond which a move is dropped.
    unlikely = 192 in 60..=400;
    /// Added to that for each ply of depth.
    unlikely_per_ply = 34 in 4..=100;

    /// The reduction of every move but the first.
    reduction = 3 in -96..=96;
    /// Added for each nat of surprise.
    reduction_per_surprise = 34 in 0..=80;
    /// Added for the product of surprise and the binary logarithm of depth.
    reduction_per_deep_surprise = 3 in 0..=24;
    /// Taken off on the principal variation.
    reduction_on_pv = 50 in 0..=160;
    /// Added where a cut-off is expected.
    reduction_at_cut = 44 in 0..=160;
    /// Added for each 256 that the evaluation is below alpha.
    reduction_per_deficit = 44 in 0..=128;

    /// The least depth at which the table's move is tested for being the only good one.
    singular_depth = 387 in 192..=704;
    /// How far the others must fall short, for each ply of depth.
    singular_margin = 12 in 2..=40;
    /// The depth that it then gains.
    singular_extension = 20 in 0..=128;

    /// The most rating that a move gains by its past cut-offs.
    history_weight = 66 in 0..=200;
    /// The rating that a move gains by having been the last cut-off at its ply.
    killer_bonus = 40 in 0..=200;
    /// The most nodes of one four-search.
    fours_budget = 67 in 4..=200;
}
