//! How far the outputs are from their targets, and the slope of that.

use std::ops::AddAssign;

use super::chances::{sigmoid, softmax};
use super::samples::{Sample, SamplePoint};

/// The search reads only the value, so draws must not take much of the network.
const DRAW_WEIGHT: f32 = 0.1;

/// Losses added up over positions. Each is a divergence in nats, so 0 is a perfect fit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    positions: f64,
    value: f64,
    draw: f64,
    choices: f64,
    moves: f64,
}

impl Loss {
    /// The mean loss of the value head.
    pub fn value(&self) -> f64 {
        self.value / self.positions.max(1.0)
    }

    /// The mean loss of the policy.
    pub fn moves(&self) -> f64 {
        self.moves / self.choices.max(1.0)
    }

    /// The sums whose slopes training follows: for the value with the draw, and for the moves.
    #[cfg(test)]
    pub(super) fn totals(&self) -> [f64; 2] {
        [self.value + self.draw, self.moves]
    }

    /// Counts the logits of the expected points and of a draw, and returns their slopes.
    #[inline(always)]
    pub(super) fn add_value(&mut self, [value, draw]: [f32; 2], sample: &Sample) -> [f32; 2] {
        // The second output is the share that a draw takes of the room that the value leaves for it.
        let room = 2.0 * sample.value.min(1.0 - sample.value);
        let (share, weight) = ((sample.draw / room.max(1e-6)).min(1.0), DRAW_WEIGHT * room);
        let between = |logit, target| {
            divergence(target, sigmoid(logit)) + divergence(1.0 - target, sigmoid(-logit))
        };
        self.positions += 1.0;
        self.value += f64::from(between(value, sample.value));
        self.draw += f64::from(weight * between(draw, share));
        [sigmoid(value) - sample.value, weight * (sigmoid(draw) - share)]
    }

    /// Counts the candidates' logits against their shares, and replaces each by its slope.
    #[inline(always)]
    pub(super) fn add_moves(&mut self, logits: &mut [f32], candidates: &[SamplePoint]) {
        softmax(logits);
        self.choices += f64::from(!candidates.is_empty());
        for (logit, seen) in logits.iter_mut().zip(candidates) {
            self.moves += f64::from(divergence(seen.share, *logit));
            *logit -= seen.share;
        }
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.positions += other.positions;
        self.value += other.value;
        self.draw += other.draw;
        self.choices += other.choices;
        self.moves += other.moves;
    }
}

#[inline(always)]
fn divergence(target: f32, guess: f32) -> f32 {
    if target > 0.0 { target * (target / guess).ln() } else { 0.0 }
}
