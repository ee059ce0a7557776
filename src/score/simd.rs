//! The few operations that need a particular processor's instructions. All other vector code is
//! written once, on `fearless_simd`, which also makes these safe to call.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Level, i8x64, i16x32, i32x16};

/// An instruction set that this processor has. Every one gives the same results.
#[derive(Clone, Copy, Debug)]
pub struct Instructions {
    /// The name that `bench --instructions` takes.
    pub name: &'static str,
    pub(crate) level: Level,
}

impl Instructions {
    /// All that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[allow(unused_variables, reason = "some targets have only the portable path")]
        let best = Level::new();
        let levels = [
            #[cfg(target_arch = "x86_64")]
            ("avx512", best.as_avx512().map(Level::Avx512)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", best.as_avx2().map(Level::Avx2)),
            #[cfg(target_arch = "x86_64")]
            ("sse4", best.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", best.as_neon().map(Level::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", best.as_wasm_simd128().map(Level::WasmSimd128)),
            ("portable", Some(Level::fallback())),
        ];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? }))
    }
}

impl Default for Instructions {
    fn default() -> Self {
        Self::available().next().expect("the portable path is always there")
    }
}

/// Compiles `$body` once for each of the [`Instructions`], and runs the one given. Whatever it
/// calls must be inlined to gain from that.
macro_rules! vectorised {
    ($instructions:expr, $simd:ident => $body:expr) => {{
        #[allow(unused_imports, reason = "some targets have only the portable path")]
        use fearless_simd::{Fallback, Level, Simd};
        match $instructions.level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512($simd) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2($simd) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            Level::Sse4_2($simd) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            #[cfg(target_arch = "aarch64")]
            Level::Neon($simd) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            // WebAssembly has no choice to make, and the portable code would only add to the download.
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            _ => {
                let $simd = fearless_simd::WasmSimd128::assume_supported();
                $crate::score::simd::apart(
                    #[inline(always)]
                    || $body,
                )
            }
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            _ => {
                let $simd = Fallback::new();
                $crate::score::simd::apart(
                    #[inline(always)]
                    || $body,
                )
            }
        }
    }};
}
pub(crate) use vectorised;

/// Keeps the long code of a kernel out of its callers.
#[inline(never)]
pub(crate) fn apart<T>(body: impl FnOnce() -> T) -> T {
    body()
}

/// Whether the registers are wider than 128 bits.
#[inline(always)]
pub fn is_wide<S: Simd>(_: S) -> bool {
    size_of::<S::i16s>() > 16
}

/// Has WebAssembly work out `value` before it loads anything more. V8 otherwise does all the loads
/// of a loop first, and runs out of registers.
#[inline(always)]
pub fn finish<T: Copy>(value: T) {
    if cfg!(target_family = "wasm") {
        black_box(&value);
    }
}

/// Sixteen sums, to which pairs of products are added.
///
/// NEON multiplies and adds in one step but cannot add neighbours in it, so there the two products
/// of a pair have a lane each until the end. Elsewhere the second vector stays zero.
#[derive(Clone, Copy)]
pub struct PairSums<S: Simd>(i32x16<S>, i32x16<S>);

impl<S: Simd> PairSums<S> {
    const APART: bool = cfg!(target_arch = "aarch64");

    #[inline(always)]
    pub fn new(start: i32x16<S>) -> Self {
        let zero = i32x16::splat(start.simd, 0);
        let (low, high) = if Self::APART { start.interleave(zero) } else { (start, zero) };
        Self(low, high)
    }

    /// Adds to each sum the products of two 16-bit inputs with its two weights.
    #[inline(always)]
    pub fn add_products(&mut self, inputs: i32, weights: i16x32<S>) {
        let inputs: i16x32<S> = i32x16::splat(weights.simd, inputs).bitcast();
        if Self::APART {
            let (low, high) = weights.widening_mul(inputs);
            *self = Self(self.0 + low, self.1 + high);
        } else {
            self.0 += weights.pairwise_dot_product(inputs);
            finish(self.0.split().0);
        }
    }

    #[inline(always)]
    pub fn totals(self) -> i32x16<S> {
        let (first, second) =
            if Self::APART { self.0.deinterleave(self.1) } else { (self.0, self.1) };
        first + second
    }
}

/// Adds to each of 16 sums the products of four inputs, each up to 127, with its four weights.
#[inline(always)]
pub fn add_quad_products<S: Simd>(
    simd: S,
    sums: i32x16<S>,
    inputs: i32,
    weights: i8x64<S>,
) -> i32x16<S> {
    let inputs = i32x16::splat(simd, inputs);
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        return products_avx512(avx512, sums.into(), inputs.into(), weights.into()).simd_into(simd);
    } else if let Some(avx2) = simd.level().as_avx2() {
        let (inputs, (low, high)) = (inputs.split().0.into(), weights.split());
        let low: fearless_simd::i32x8<S> = products_avx2(avx2, inputs, low.into()).simd_into(simd);
        return sums + low.combine(products_avx2(avx2, inputs, high.into()));
    }
    sums + weights.pairwise_dot_product(inputs.bitcast::<i8x64<S>>()).pairwise_widening_add()
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn products_avx512(
        avx512: Avx512,
        sums: __m512i,
        inputs: __m512i,
        weights: __m512i,
    ) -> __m512i {
        _mm512_dpbusd_epi32(sums, inputs, weights)
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn products_avx2(avx2: Avx2, inputs: __m256i, weights: __m256i) -> __m256i {
        _mm256_madd_epi16(_mm256_maddubs_epi16(inputs, weights), _mm256_set1_epi16(1))
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch_sse2(sse2: Sse2, address: *const i8) {
        _mm_prefetch::<_MM_HINT_T0>(address);
    }
);

/// Starts to fetch `item` into the cache, where stable Rust has a way to.
#[inline]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = Level::baseline().as_sse2() {
        prefetch_sse2(sse2, std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
