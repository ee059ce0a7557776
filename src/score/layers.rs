//! The dense layers, with their weights as bytes in the order that the vector instructions want.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, i32x16};

use super::shape::{DenseLayout, LAYER_LIMIT, LAYER_UNIT, Row, head};
use super::simd::add_products;

/// One mover's dense layers.
pub struct Layers {
    pub tile: Layer<{ head::TILE.inputs / 4 }>,
    pub pooled: Layer<{ head::POOLED.inputs / 4 }>,
    pub hidden: Layer<{ head::HIDDEN.inputs / 4 }>,
    pub nearby: Layer<{ head::NEARBY.inputs / 4 }>,
    pub overall: Layer<{ head::OVERALL.inputs / 4 }>,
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

/// A layer whose inputs make `QUADS` groups of four.
#[repr(align(64))]
pub struct Layer<const QUADS: usize> {
    /// By group and by half of the outputs: each output's four weights.
    weights: [[[i8; 64]; 2]; QUADS],
    bias: [[i32; 16]; 2],
}

impl<const QUADS: usize> Layer<QUADS> {
    fn new(rows: &[Row], dense: DenseLayout) -> Self {
        let weight = |input: usize, output: usize| {
            rows[dense.start + input].0[output].clamp(-LAYER_LIMIT, LAYER_LIMIT) as i8
        };
        let quad = |quad: usize| {
            [0, 16].map(|first| std::array::from_fn(|at| weight(4 * quad + at % 4, first + at / 4)))
        };
        let bias = |first: usize| std::array::from_fn(|at| rows[dense.bias()].0[first + at].into());
        Self { weights: std::array::from_fn(quad), bias: [0, 16].map(bias) }
    }

    #[inline(always)]
    pub fn bias<S: Simd>(&self, simd: S) -> [i32x16<S>; 2] {
        [i32x16::load_array_ref(simd, &self.bias[0]), i32x16::load_array_ref(simd, &self.bias[1])]
    }

    /// The weighted sums of `inputs`, which are from 0 to [`LAYER_LIMIT`]. Spare ones are ignored.
    #[inline(always)]
    pub fn sums<S: Simd, const PAIRS: usize>(
        &self,
        simd: S,
        inputs: &[[i16x32<S>; 2]; PAIRS],
    ) -> [i32x16<S>; 2] {
        let mut quads = [i32x16::splat(simd, 0); PAIRS];
        for (quads, &[low, high]) in quads.iter_mut().zip(inputs) {
            *quads = low.saturating_narrow(high).bitcast();
        }
        // Read back from memory, a group is broadcast for free.
        let quads = std::hint::black_box(&quads);
        // Two sets of sums, so that one product need not wait for the last.
        let mut sums = [self.bias(simd), [i32x16::splat(simd, 0); 2]];
        for pair in 0..QUADS / 2 {
            for (set, sums) in sums.iter_mut().enumerate() {
                let quad = 2 * pair + set;
                for (sum, weights) in sums.iter_mut().zip(&self.weights[quad]) {
                    *sum = add_products(
                        simd,
                        *sum,
                        quads[quad / 16].as_array()[quad % 16],
                        i8x64::load_array_ref(simd, weights),
                    );
                }
            }
        }
        let [[a, b], [c, d]] = sums;
        [a + c, b + d]
    }
}

/// Shifts sums down to 16 bits, with rounding.
#[inline(always)]
pub fn narrow<S: Simd>([low, high]: [i32x16<S>; 2], bits: u32) -> i16x32<S> {
    let half = 1 << bits >> 1;
    ((low + half) >> bits).saturating_narrow((high + half) >> bits)
}

/// The clipped ReLU that makes a layer's sums the inputs of the next.
#[inline(always)]
pub fn activate<S: Simd>(sums: [i32x16<S>; 2]) -> i16x32<S> {
    narrow(sums, LAYER_UNIT.ilog2()).max(0).min(LAYER_LIMIT)
}
