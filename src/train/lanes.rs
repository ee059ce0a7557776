//! A row of floats, in memory and in registers. No operation is fused or reordered, so every
//! instruction set gives the same bits.

use std::ops::{Add, AddAssign, Mul};

use bytemuck::{Pod, Zeroable};
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::score::shape::LANES;

/// A row in memory.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Floats(pub [f32; LANES]);

impl Floats {
    pub const ZERO: Self = Self([0.0; LANES]);

    pub fn of(value: impl FnMut(usize) -> f32) -> Self {
        Self(std::array::from_fn(value))
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Lanes<S> {
        Lanes([f32x16::from_slice(simd, &self.0[..16]), f32x16::from_slice(simd, &self.0[16..])])
    }
}

impl<S: Simd> AddAssign<Lanes<S>> for Floats {
    #[inline(always)]
    fn add_assign(&mut self, lanes: Lanes<S>) {
        *self = (self.load(lanes.0[0].simd) + lanes).floats();
    }
}

/// A row in registers.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>([f32x16<S>; 2]);

/// Applies an expression to each half of some rows. A closure would lose the instruction set.
macro_rules! by_halves {
    ($($half:ident = $lanes:expr),+ => $result:expr) => {
        Lanes([{ $(let $half = $lanes.0[0];)+ $result }, { $(let $half = $lanes.0[1];)+ $result }])
    };
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn floats(self) -> Floats {
        Floats(bytemuck::cast([self.0[0].to_array(), self.0[1].to_array()]))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        by_halves!(a = self, b = other => a.max(b))
    }

    #[inline(always)]
    pub fn clamp(self, min: f32, max: f32) -> Self {
        by_halves!(a = self => a.max(min).min(max))
    }

    #[inline(always)]
    pub fn round(self) -> Self {
        by_halves!(a = self => a.round_ties_even())
    }

    /// This slope where `output` is between 0 and `limit`, and so was not clipped.
    #[inline(always)]
    pub fn unless_clipped(self, output: Self, limit: f32) -> Self {
        by_halves!(a = self, b = output => (b.simd_gt(0.0) & b.simd_lt(limit)).select(a, f32x16::splat(a.simd, 0.0)))
    }

    /// This slope where `output` is the `highest`.
    #[inline(always)]
    pub fn where_equal(self, output: Self, highest: Self) -> Self {
        by_halves!(a = self, b = output, c = highest => b.simd_eq(c).select(a, f32x16::splat(a.simd, 0.0)))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        let (low, high) = (self.0[0] * other.0[0] + self.0[1] * other.0[1]).split();
        let (low, high) = (low + high).split();
        let [a, b, c, d] = (low + high).to_array();
        (a + c) + (b + d)
    }
}

impl<S: Simd> Add for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        by_halves!(a = self, b = other => a + b)
    }
}

impl<S: Simd> AddAssign for Lanes<S> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Simd> Mul<f32> for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        by_halves!(a = self => a * factor)
    }
}
