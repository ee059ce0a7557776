//! The network's arithmetic, in whole numbers, written once for every instruction set.
//!
//! Everything here is inlined into the evaluator's dispatch, which is what lets it use them.

use fearless_simd::prelude::*;

use super::features::{self, Bearings, Tiles};
use super::layers::LayerSums;
use super::shape::{
    BOARD_SHIFT, LAYER_LIMIT, LAYER_UNIT, LINE_LIMIT, LINE_UNIT, OUTPUT_UNIT, POINT_LIMIT,
    POOL_SHIFT, Row, TILE_SHIFT, head,
};
use super::simd::finish;
use super::vector::RowVector;
use super::{PolicyMove, Weights};
use crate::game::{Colour, Point};
use crate::lines::{Bits, Board, Codes, Delta, PointSet};

/// A tile's accumulator: the sum of its points from Black's perspective, and from White's.
pub type Accumulator = [Row; 2];

/// What 1.0 is in the two outputs.
pub const LOGIT_UNIT: i32 = LAYER_UNIT * OUTPUT_UNIT;

/// The clipped ReLU of a point.
#[inline(always)]
fn clip<S: Simd>(sums: S::i16s) -> S::i16s {
    sums.max(0).min(POINT_LIMIT)
}

/// The sum of some rows, in one of their registers.
#[inline(always)]
fn sum<S: Simd, const COUNT: usize>(simd: S, rows: [&Row; COUNT], place: usize) -> S::i16s {
    let mut sum = rows[0].register(simd, place);
    for row in &rows[1..] {
        sum += row.register(simd, place);
    }
    sum
}

/// Shifts with rounding, to the range of an input.
#[inline(always)]
fn shrink<S: Simd>(sums: RowVector<S>, bits: u32) -> RowVector<S> {
    sums.shift_down(bits).at_most(LAYER_LIMIT)
}

/// The clipped ReLU that makes a layer's sums the inputs of the next.
#[inline(always)]
fn activate<S: Simd>(sums: LayerSums<S>) -> RowVector<S> {
    sums.narrow(LAYER_UNIT.ilog2()).at_least(0).at_most(LAYER_LIMIT)
}

/// The outputs of a layer as a term of a policy logit.
#[inline(always)]
fn term<S: Simd>(sums: LayerSums<S>) -> RowVector<S> {
    let bits = (LAYER_UNIT * LAYER_UNIT / LINE_UNIT).ilog2();
    sums.narrow(bits).at_least(-LINE_LIMIT).at_most(LINE_LIMIT)
}

/// A tile's inputs, the mover's first, unless they are all zero.
#[inline(always)]
fn tile_inputs<S: Simd>(simd: S, tile: &Accumulator, mover: Colour) -> Option<[RowVector<S>; 2]> {
    let own = shrink(RowVector::load(simd, &tile[mover]), TILE_SHIFT);
    let other = shrink(RowVector::load(simd, &tile[!mover]), TILE_SHIFT);
    if own.max(other).any_positive() { Some([own, other]) } else { None }
}

impl Weights {
    /// Adds a point with these codes to its tile, `sign` times.
    #[inline(always)]
    pub(super) fn add_point<S: Simd>(
        &self,
        simd: S,
        tile: &mut Accumulator,
        codes: Codes,
        sign: i16,
    ) {
        let ([a, b, c, d], rows) = (self.shape.classes.rows_of(codes), &self.rows[..]);
        for (colour, tile) in Colour::ALL.into_iter().zip(tile) {
            let lines = [&rows[a[colour]], &rows[b[colour]], &rows[c[colour]], &rows[d[colour]]];
            for place in Row::registers(simd) {
                tile.add_to_register(simd, place, clip::<S>(sum(simd, lines, place)) * sign);
            }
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
        let (classes, rows) = (self.shape.classes, &self.rows[..]);
        for change in step.changes() {
            let [a, b, c] = classes.rows_across(change.before, change.direction);
            let old = classes.row(change.before.get(change.direction), change.direction);
            let new = classes.row(change.after, change.direction);
            let tile = &mut accumulators[tiles.of(change.point)];
            for (colour, tile) in Colour::ALL.into_iter().zip(tile) {
                let across = [&rows[a[colour]], &rows[b[colour]], &rows[c[colour]]];
                let (old, new) = (&rows[old[colour]], &rows[new[colour]]);
                for place in Row::registers(simd) {
                    let across = sum(simd, across, place);
                    let before = clip::<S>(across + old.register(simd, place));
                    let after = clip::<S>(across + new.register(simd, place));
                    tile.add_to_register(simd, place, after - before);
                }
            }
        }
    }

    /// What the network makes of the whole position: the output of [`head::POOLED`].
    #[inline(always)]
    pub(super) fn summary<S: Simd>(
        &self,
        simd: S,
        accumulators: &[Accumulator],
        mover: Colour,
    ) -> RowVector<S> {
        let layers = &self.layers[mover];
        let [mut total, mut highest, mut own, mut other] = [RowVector::splat(simd, 0); 4];
        for tile in accumulators {
            if let Some(inputs) = tile_inputs(simd, tile, mover) {
                (own, other) = (own + inputs[0], other + inputs[1]);
                let outputs = activate(layers.tile.sums(simd, &inputs));
                (total, highest) = (total + outputs, highest.max(outputs));
            }
        }
        let pooled = [
            shrink(total, POOL_SHIFT),
            highest,
            shrink(own, BOARD_SHIFT),
            shrink(other, BOARD_SHIFT),
        ];
        activate(layers.pooled.sums(simd, &pooled))
    }

    /// The value head. Output 0 is the logit of the mover's expected points, and 1 that of a draw.
    #[inline(always)]
    pub(super) fn output<S: Simd>(
        &self,
        simd: S,
        summary: &Row,
        mover: Colour,
        output: usize,
    ) -> i32 {
        let last =
            activate(self.layers[mover].hidden.sums(simd, &[RowVector::load(simd, summary)]));
        let rows = &self.rows[self.shape.head(mover)..];
        let bias = i32::from(rows[head::OUTPUT_BIAS].0[output]) * LAYER_UNIT;
        bias + last.dot(RowVector::load(simd, &rows[head::OUTPUTS + output]))
    }

    /// For each of the `wanted` tiles, the terms of a policy logit that all its moves share.
    #[inline(always)]
    pub(super) fn surroundings<S: Simd>(
        &self,
        simd: S,
        (accumulators, summary): (&[Accumulator], &Row),
        board: &Board,
        wanted: Bits,
        shared: &mut [Row],
    ) {
        let (mover, situation) = (board.to_move(), features::situation(board));
        let layers = &self.layers[mover];
        let overall = term(layers.overall.sums(simd, &[RowVector::load(simd, summary)]));
        let base = overall
            + RowVector::load(
                simd,
                &self.rows[self.shape.head(mover) + head::SITUATION + situation],
            );
        for tile in wanted {
            let nearby = match tile_inputs(simd, &accumulators[tile], mover) {
                Some(inputs) => layers.nearby.sums(simd, &inputs),
                None => layers.nearby.bias(simd),
            };
            (base + term(nearby)).store(&mut shared[tile]);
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
        let weights = head[head::POLICY_OUTPUTS + features::situation(board)];
        let [last, previous] = Bearings::from_recent_moves(board);
        let classes = self.shape.classes;
        for point in points.iter() {
            let [a, b, c, d] = classes.rows_of(board.codes(point));
            let terms = [
                shared(point),
                &head[head::BEARING[0] + last.of(point)],
                &head[head::BEARING[1] + previous.of(point)],
                &lines[a[mover]],
                &lines[b[mover]],
                &lines[c[mover]],
                &lines[d[mover]],
            ];
            let mut logit = S::i32s::splat(simd, 0);
            for place in Row::registers(simd) {
                let rectified = sum(simd, terms, place).max(0);
                logit += rectified.pairwise_dot_product(weights.register(simd, place));
                finish(logit);
            }
            found(point, logit.reduce_sum() >> SHIFT);
        }
    }
}
