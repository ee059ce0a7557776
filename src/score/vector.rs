//! The network's rows in vector registers: whole, or one register at a time where a loop reads more
//! rows than a narrow machine can hold.

use std::ops::{Add, Range};

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::shape::{LANES, Row};

/// The numbers in a block, which is the widest register of any processor.
pub const BLOCK_LANES: usize = 32;
/// The blocks in a row.
pub const BLOCKS: usize = LANES / BLOCK_LANES;
const _: () = assert!(LANES.is_multiple_of(BLOCK_LANES));

impl Row {
    /// The places of the registers that a row fills.
    #[inline(always)]
    pub fn registers<S: Simd>(_: S) -> Range<usize> {
        0..LANES / S::i16s::LEN
    }

    /// One of the row's [`Row::registers`].
    #[inline(always)]
    pub fn register<S: Simd>(&self, simd: S, place: usize) -> S::i16s {
        S::i16s::from_slice(simd, &self.0[place * S::i16s::LEN..][..S::i16s::LEN])
    }

    /// Adds to one of the row's [`Row::registers`].
    #[inline(always)]
    pub fn add_to_register<S: Simd>(&mut self, simd: S, place: usize, terms: S::i16s) {
        let sums = self.register(simd, place) + terms;
        sums.store_slice(&mut self.0[place * S::i16s::LEN..][..S::i16s::LEN]);
    }
}

/// The numbers of a [`Row`], with arithmetic lane by lane.
#[derive(Clone, Copy)]
pub struct RowVector<S: Simd>(pub [i16x32<S>; BLOCKS]);

/// Defines a method that combines two rows block by block. A closure in its place might not be
/// inlined, and would then lose the instruction set.
macro_rules! by_block {
    ($visibility:vis fn $name:ident($left:ident, $right:ident) = $block:expr) => {
        #[inline(always)]
        $visibility fn $name(mut self, other: Self) -> Self {
            for block in 0..BLOCKS {
                let ($left, $right) = (self.0[block], other.0[block]);
                self.0[block] = $block;
            }
            self
        }
    };
}

impl<S: Simd> RowVector<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: i16) -> Self {
        Self([i16x32::splat(simd, value); BLOCKS])
    }

    #[inline(always)]
    pub fn load(simd: S, row: &Row) -> Self {
        let mut vector = Self::splat(simd, 0);
        for block in 0..BLOCKS {
            vector.0[block] = i16x32::load_array_ref(simd, &row.0.as_chunks().0[block]);
        }
        vector
    }

    #[inline(always)]
    pub fn store(self, row: &mut Row) {
        for block in 0..BLOCKS {
            self.0[block].store_array(&mut row.0.as_chunks_mut().0[block]);
        }
    }

    by_block!(pub fn max(left, right) = left.max(right));
    by_block!(pub fn min(left, right) = left.min(right));

    #[inline(always)]
    pub fn at_least(self, least: i16) -> Self {
        self.max(Self::splat(self.0[0].simd, least))
    }

    #[inline(always)]
    pub fn at_most(self, most: i16) -> Self {
        self.min(Self::splat(self.0[0].simd, most))
    }

    /// Divides by two to the power of `bits`, and rounds to the nearest.
    #[inline(always)]
    pub fn shift_down(mut self, bits: u32) -> Self {
        for block in &mut self.0 {
            *block = (*block + (1 << bits >> 1)) >> bits;
        }
        self
    }

    /// Whether any number is above zero.
    #[inline(always)]
    pub fn any_positive(self) -> bool {
        let mut highest = self.0[0];
        for &block in &self.0[1..] {
            highest = highest.max(block);
        }
        highest.simd_gt(0).any_true()
    }

    /// The dot product, in 32 bits.
    #[inline(always)]
    pub fn dot(self, other: Self) -> i32 {
        let mut sums = i32x16::splat(self.0[0].simd, 0);
        for block in 0..BLOCKS {
            sums += self.0[block].pairwise_dot_product(other.0[block]);
        }
        sums.reduce_sum()
    }
}

impl<S: Simd> Add for RowVector<S> {
    type Output = Self;

    by_block!(fn add(left, right) = left + right);
}
