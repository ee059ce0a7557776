//! From logits to chances, with the same bits on every machine.

/// The exponential. Unlike the system's, it vectorises and is the same everywhere.
#[inline(always)]
fn exp(x: f32) -> f32 {
    // Adding this rounds to a whole number, which is left in the low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let x = x.clamp(-60.0, 60.0);
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = x - (shifted - ROUNDER) * std::f32::consts::LN_2;
    let series = [6.0, 5.0, 4.0, 3.0, 2.0, 1.0_f32]
        .into_iter()
        .fold(1.0, |sum, term| 1.0 + sum * rest * term.recip());
    f32::from_bits(series.to_bits().wrapping_add(shifted.to_bits() << 23))
}

/// Turns logits into chances that add up to 1.
#[inline(always)]
pub fn softmax(logits: &mut [f32]) {
    let top = logits.iter().fold(f32::MIN, |top, &logit| if logit > top { logit } else { top });
    logits.iter_mut().for_each(|logit| *logit = exp(*logit - top));
    let scale = logits.iter().sum::<f32>().recip();
    logits.iter_mut().for_each(|logit| *logit *= scale);
}

#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + exp(-logit))
}
