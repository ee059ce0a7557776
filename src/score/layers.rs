//! The dense layers, with their weights in the orders that the vector instructions want.
//!
//! Wide registers multiply bytes, four inputs at a time, faster than they could pick out the inputs
//! that matter. Registers of 128 bits take the inputs in pairs, and skip the pairs that the ReLU
//! has left at zero, which are about half.

use std::array::from_fn;
use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, i32x8, i32x16};

use super::shape::{DenseLayout, LANES, LAYER_LIMIT, Row, head};
use super::simd::{PairSums, add_quad_products, is_wide};
use super::vector::{BLOCKS, RowVector};
use crate::lines::Bits;

/// The 32-bit numbers in the widest register: sums of outputs, or groups of inputs.
const WORDS: usize = 16;
/// The parts of a layer's outputs, each of which has [`WORDS`] sums.
const PARTS: usize = LANES / WORDS;

/// One mover's dense layers.
pub struct Layers {
    pub tile: Layer<{ head::TILE.inputs / LANES }>,
    pub pooled: Layer<{ head::POOLED.inputs / LANES }>,
    pub hidden: Layer<{ head::HIDDEN.inputs / LANES }>,
    pub nearby: Layer<{ head::NEARBY.inputs / LANES }>,
    pub overall: Layer<{ head::OVERALL.inputs / LANES }>,
}

impl Layers {
    /// Reads the layers from the rows of a head.
    pub fn new(rows: &[Row]) -> Self {
        Self {
            tile: Layer::new(rows, head::TILE),
            pooled: Layer::new(rows, head::POOLED),
            hidden: Layer::new(rows, head::HIDDEN),
            nearby: Layer::new(rows, head::NEARBY),
            overall: Layer::new(rows, head::OVERALL),
        }
    }
}

/// A layer whose inputs fill `ROWS` rows.
#[repr(C, align(64))]
pub struct Layer<const ROWS: usize> {
    /// By group of four inputs, and by part of the outputs: each output's four weights.
    by_quad: [[[[i8; 4 * WORDS]; PARTS]; LANES / 4]; ROWS],
    /// By pair of inputs, and by part of the outputs: each output's two weights.
    by_pair: [[[[i16; 2 * WORDS]; PARTS]; LANES / 2]; ROWS],
    bias: [[i32; WORDS]; PARTS],
}

/// The sums of a layer's outputs.
#[derive(Clone, Copy)]
pub struct LayerSums<S: Simd>([i32x16<S>; PARTS]);

impl<const ROWS: usize> Layer<ROWS> {
    fn new(rows: &[Row], dense: DenseLayout) -> Self {
        // The weight at place `at` of a part, for the `width` inputs from `first` on.
        let weight = |first: usize, width: usize, part: usize, at: usize| {
            let (input, output) = (first + at % width, part * WORDS + at / width);
            rows[dense.start + input].0[output].clamp(-LAYER_LIMIT, LAYER_LIMIT)
        };
        let quad = |first| from_fn(|part| from_fn(|at| weight(first, 4, part, at) as i8));
        let pair = |first| from_fn(|part| from_fn(|at| weight(first, 2, part, at)));
        Self {
            by_quad: from_fn(|row| from_fn(|index| quad(row * LANES + 4 * index))),
            by_pair: from_fn(|row| from_fn(|index| pair(row * LANES + 2 * index))),
            bias: from_fn(|part| from_fn(|at| rows[dense.bias()].0[part * WORDS + at].into())),
        }
    }

    /// The sums when every input is zero.
    #[inline(always)]
    pub fn bias<S: Simd>(&self, simd: S) -> LayerSums<S> {
        let mut sums = [i32x16::splat(simd, 0); PARTS];
        for (sums, bias) in sums.iter_mut().zip(&self.bias) {
            *sums = i32x16::load_array_ref(simd, bias);
        }
        LayerSums(sums)
    }

    /// The weighted sums of `inputs`, which are from 0 to [`LAYER_LIMIT`].
    #[inline(always)]
    pub fn sums<S: Simd>(&self, simd: S, inputs: &[RowVector<S>; ROWS]) -> LayerSums<S> {
        if is_wide(simd) { self.dense_sums(simd, inputs) } else { self.sparse_sums(simd, inputs) }
    }

    #[inline(always)]
    fn dense_sums<S: Simd>(&self, simd: S, inputs: &[RowVector<S>; ROWS]) -> LayerSums<S> {
        let mut quads = [[[0; WORDS / 2]; BLOCKS]; ROWS];
        for (quads, row) in quads.iter_mut().zip(inputs) {
            for (quads, block) in quads.iter_mut().zip(row.0) {
                let (low, high) = block.split();
                low.saturating_narrow(high).bitcast::<i32x8<S>>().store_array(quads);
            }
        }
        // Read back from memory, a group is broadcast for free.
        let quads = black_box(&quads).as_flattened().as_flattened();
        let weights = self.by_quad.as_flattened();
        // Two sets of sums, so that one product need not wait for the last.
        let mut sets = [self.bias(simd).0, [i32x16::splat(simd, 0); PARTS]];
        for pair in 0..ROWS * LANES / 8 {
            for (set, sums) in sets.iter_mut().enumerate() {
                let quad = 2 * pair + set;
                for (sums, weights) in sums.iter_mut().zip(&weights[quad]) {
                    let weights = i8x64::load_array_ref(simd, weights);
                    *sums = add_quad_products(simd, *sums, quads[quad], weights);
                }
            }
        }
        let [mut sums, others] = sets;
        for (sums, others) in sums.iter_mut().zip(others) {
            *sums += others;
        }
        LayerSums(sums)
    }

    #[inline(always)]
    fn sparse_sums<S: Simd>(&self, simd: S, inputs: &[RowVector<S>; ROWS]) -> LayerSums<S> {
        /// The blocks whose pairs have a bit each in one word.
        const RUN: usize = u64::BITS as usize / WORDS;
        let mut pairs = [[[0; WORDS]; BLOCKS]; ROWS];
        let mut zeros = [[0; BLOCKS]; ROWS];
        for row in 0..ROWS {
            for (block, inputs) in inputs[row].0.into_iter().enumerate() {
                let inputs: i32x16<S> = inputs.bitcast();
                inputs.store_array(&mut pairs[row][block]);
                zeros[row][block] = inputs.simd_eq(0).to_bitmask();
            }
        }
        let (pairs, weights) = (pairs.as_flattened().as_flattened(), self.by_pair.as_flattened());
        let mut sums = [PairSums::new(i32x16::splat(simd, 0)); PARTS];
        for (sums, bias) in sums.iter_mut().zip(self.bias(simd).0) {
            *sums = PairSums::new(bias);
        }
        for (run, zeros) in zeros.as_flattened().chunks(RUN).enumerate() {
            let active = zeros.iter().rfold(0, |active, zeros| active << WORDS | (zeros ^ 0xFFFF));
            for pair in Bits(active) {
                // The remainder changes nothing, but spares two bounds checks.
                let pair = (run * RUN * WORDS + pair) % pairs.len();
                for (sums, weights) in sums.iter_mut().zip(&weights[pair]) {
                    sums.add_products(pairs[pair], i16x32::load_array_ref(simd, weights));
                }
            }
        }
        let mut totals = [i32x16::splat(simd, 0); PARTS];
        for (totals, sums) in totals.iter_mut().zip(sums) {
            *totals = sums.totals();
        }
        LayerSums(totals)
    }
}

impl<S: Simd> LayerSums<S> {
    /// Shifts the sums down to 16 bits, with rounding.
    #[inline(always)]
    pub fn narrow(self, bits: u32) -> RowVector<S> {
        let half = 1 << bits >> 1;
        let mut row = RowVector::splat(self.0[0].simd, 0);
        for (block, &[low, high]) in row.0.iter_mut().zip(self.0.as_chunks().0) {
            *block = ((low + half) >> bits).saturating_narrow((high + half) >> bits);
        }
        row
    }
}
