//! The network's arithmetic, in whole numbers, written once for every instruction set.
//!
//! Everything here is inlined into the evaluator's dispatch, which is what lets it use them.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::features::{self, Bearings, Tiles};
use super::layers::{activate, narrow};
use super::shape::{
    BOARD_SHIFT, LAYER_LIMIT, LAYER_UNIT, LINE_LIMIT, LINE_UNIT, OUTPUT_UNIT, POINT_LIMIT,
    POOL_SHIFT, Row, TILE_SHIFT, head,
};
use super::{PolicyMove, Weights};
use crate::game::{Colour, Point};
use crate::lines::{Board, Codes, Delta, PointSet};

/// A tile's accumulator: the sum of its points from Black's perspective, and from White's.
pub type Accumulator = [Row; 2];

/// What 1.0 is in the two outputs.
pub const LOGIT_UNIT: i32 = LAYER_UNIT * OUTPUT_UNIT;

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> i16x32<S> {
    i16x32::load_array_ref(simd, &row.0)
}

/// The clipped ReLU of a point.
#[inline(always)]
fn clip<S: Simd>(sums: i16x32<S>) -> i16x32<S> {
    sums.max(0).min(POINT_LIMIT)
}

/// Shifts with rounding, to the range of an input.
#[inline(always)]
fn shrink<S: Simd>(sums: i16x32<S>, bits: u32) -> i16x32<S> {
    ((sums + (1 << bits >> 1)) >> bits).min(LAYER_LIMIT)
}

/// A tile's inputs, the mover's first, unless they are all zero.
#[inline(always)]
fn tile_inputs<S: Simd>(simd: S, tile: &Accumulator, mover: Colour) -> Option<[i16x32<S>; 2]> {
    let (own, other) = (
        shrink(load(simd, &tile[mover]), TILE_SHIFT),
        shrink(load(simd, &tile[!mover]), TILE_SHIFT),
    );
    if (own | other).simd_gt(0).any_true() { Some([own, other]) } else { None }
}

/// The outputs of a layer as a term of a policy logit.
#[inline(always)]
fn term<S: Simd>(sums: [i32x16<S>; 2]) -> i16x32<S> {
    narrow(sums, (LAYER_UNIT * LAYER_UNIT / LINE_UNIT).ilog2()).max(-LINE_LIMIT).min(LINE_LIMIT)
}

impl Weights {
    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, row: usize) -> i16x32<S> {
        load(simd, &self.rows[row])
    }

    /// A point's sums as one colour sees its lines.
    #[inline(always)]
    fn point<S: Simd>(&self, simd: S, [a, b, c, d]: [[usize; 2]; 4], colour: Colour) -> i16x32<S> {
        (self.row(simd, a[colour]) + self.row(simd, b[colour]))
            + (self.row(simd, c[colour]) + self.row(simd, d[colour]))
    }

    /// Adds a point with these codes to its tile, `sign` times.
    #[inline(always)]
    pub(super) fn add_point<S: Simd>(
        &self,
        simd: S,
        tile: &mut Accumulator,
        codes: Codes,
        sign: i16,
    ) {
        let lines = self.shape.classes.rows_of(codes);
        for (colour, row) in Colour::ALL.into_iter().zip(tile) {
            (load(simd, row) + clip(self.point(simd, lines, colour)) * sign)
                .store_array(&mut row.0);
        }
    }

    /// The incremental update: takes the accumulators of all tiles past one move.
    #[inline(always)]
    pub(super) fn update_accumulators<S: Simd>(
        &self,
        simd: S,
        tiles: &Tiles,
        accumulators: &mut [Accumulator],
        step: &Delta,
    ) {
        let Some(point) = step.point else { return };
        self.add_point(simd, &mut accumulators[tiles.of(point)], step.codes, -1);
        let classes = self.shape.classes;
        for change in step.changes() {
            let lines = classes.rows_of(change.before);
            let old = classes.row(change.before.get(change.direction), change.direction);
            let new = classes.row(change.after, change.direction);
            for (colour, row) in
                Colour::ALL.into_iter().zip(&mut accumulators[tiles.of(change.point)])
            {
                let before = self.point(simd, lines, colour);
                let after = before + (self.row(simd, new[colour]) - self.row(simd, old[colour]));
                (load(simd, row) + (clip(after) - clip(before))).store_array(&mut row.0);
            }
        }
    }

    /// What the network makes of the whole position: the output of [`head::POOLED`].
    #[inline(always)]
    fn summary<S: Simd>(&self, simd: S, accumulators: &[Accumulator], mover: Colour) -> i16x32<S> {
        let layers = &self.layers[mover];
        let [mut total, mut highest, mut own, mut other] = [i16x32::splat(simd, 0); 4];
        for tile in accumulators {
            if let Some(inputs) = tile_inputs(simd, tile, mover) {
                let outputs = activate(layers.tile.sums(simd, &[inputs]));
                (total, highest) = (total + outputs, highest.max(outputs));
                (own, other) = (own + inputs[0], other + inputs[1]);
            }
        }
        let pooled = [
            [shrink(total, POOL_SHIFT), highest],
            [shrink(own, BOARD_SHIFT), shrink(other, BOARD_SHIFT)],
        ];
        activate(layers.pooled.sums(simd, &pooled))
    }

    /// The value head. Output 0 is the logit of the mover's expected points, and 1 that of a draw.
    #[inline(always)]
    pub(super) fn output<S: Simd>(
        &self,
        simd: S,
        accumulators: &[Accumulator],
        mover: Colour,
        output: usize,
    ) -> i32 {
        let last = activate(
            self.layers[mover].hidden.sums(simd, &[[self.summary(simd, accumulators, mover); 2]]),
        );
        let rows = &self.rows[self.shape.head(mover)..];
        let bias = i32::from(rows[head::OUTPUT_BIAS].0[output]) * LAYER_UNIT;
        bias + last.pairwise_dot_product(load(simd, &rows[head::OUTPUTS + output])).reduce_sum()
    }

    /// For each tile, the terms of a policy logit that all its moves share.
    #[inline(always)]
    pub(super) fn surroundings<S: Simd>(
        &self,
        simd: S,
        accumulators: &[Accumulator],
        board: &Board,
        shared: &mut [Row],
    ) {
        let (mover, situation) = (board.to_move(), features::situation(board));
        let layers = &self.layers[mover];
        let overall =
            term(layers.overall.sums(simd, &[[self.summary(simd, accumulators, mover); 2]]));
        let base = overall + self.row(simd, self.shape.head(mover) + head::SITUATION + situation);
        for (tile, shared) in accumulators.iter().zip(shared) {
            let nearby = match tile_inputs(simd, tile, mover) {
                Some(inputs) => layers.nearby.sums(simd, &[inputs]),
                None => layers.nearby.bias(simd),
            };
            (base + term(nearby)).store_array(&mut shared.0);
        }
    }

    /// The policy logits of `points`, given the [`Weights::surroundings`] of each.
    #[inline(always)]
    pub(super) fn policy_logits<'a, S: Simd>(
        &self,
        simd: S,
        board: &Board,
        points: &PointSet,
        shared: impl Fn(Point) -> &'a Row,
        mut found: impl FnMut(Point, i32),
    ) {
        const SHIFT: u32 = (LINE_UNIT * OUTPUT_UNIT / PolicyMove::PER_NAT).ilog2();
        let mover = board.to_move();
        let lines = &self.rows[self.shape.policy_lines()..];
        let head = &self.rows[self.shape.head(mover)..][..head::ROWS];
        let weights = load(simd, &head[head::POLICY_OUTPUTS + features::situation(board)]);
        let bearings = Bearings::from_recent_moves(board);
        for point in points.iter() {
            let mut sums = load(simd, shared(point));
            for (start, from) in head::BEARING.into_iter().zip(bearings) {
                sums += load(simd, &head[start + from.of(point)]);
            }
            for rows in self.shape.classes.rows_of(board.codes(point)) {
                sums += load(simd, &lines[rows[mover]]);
            }
            found(point, sums.max(0).pairwise_dot_product(weights).reduce_sum() >> SHIFT);
        }
    }
}
