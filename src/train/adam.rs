//! The optimiser, and its state as a checkpoint.

use bytemuck::{cast_slice, cast_slice_mut};

use super::lanes::Floats;
use crate::score::shape::LANES;

/// Parameters with Adam's two running means.
#[derive(Clone, Debug, PartialEq)]
pub struct Adam {
    pub parameters: Vec<Floats>,
    mean: Vec<f32>,
    square: Vec<f32>,
    /// What is left in each mean of its start from zero.
    unsettled: [f32; 2],
}

impl Adam {
    const KEEP: [f32; 2] = [0.9, 0.995];
    const EPSILON: f32 = 1e-6;

    pub fn new(parameters: Vec<Floats>) -> Self {
        let zeros = vec![0.0; parameters.len() * LANES];
        Self { parameters, mean: zeros.clone(), square: zeros, unsettled: [1.0; 2] }
    }

    /// Moves each parameter against `scale` times its gradient, and a share `decay` towards zero.
    #[inline(always)]
    pub fn step(&mut self, gradient: &[Floats], scale: f32, rate: f32, decay: f32) {
        // Smaller numbers would be subnormal before long, and those are very slow.
        let flush = |x: f32| if x.abs() < 1e-30 { 0.0 } else { x };
        let [keep_mean, keep_square] = Self::KEEP;
        self.unsettled =
            [flush(self.unsettled[0] * keep_mean), flush(self.unsettled[1] * keep_square)];
        let stride = rate * (1.0 - self.unsettled[1]).sqrt() / (1.0 - self.unsettled[0]);
        let state = cast_slice_mut::<_, f32>(&mut self.parameters)
            .iter_mut()
            .zip(&mut self.mean)
            .zip(&mut self.square);
        for (((parameter, mean), square), &slope) in state.zip(cast_slice::<_, f32>(gradient)) {
            let slope = slope * scale;
            *mean = flush(keep_mean * *mean + (1.0 - keep_mean) * slope);
            *square = flush(keep_square * *square + (1.0 - keep_square) * slope * slope);
            *parameter = flush(
                *parameter * (1.0 - rate * decay)
                    - stride * *mean / (square.sqrt() + Self::EPSILON),
            );
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = [cast_slice(&self.parameters), &self.mean, &self.square, &self.unsettled];
        numbers.into_iter().flatten().flat_map(|number| f32::to_le_bytes(*number)).collect()
    }

    /// Takes on a saved state, if it has the same shape.
    pub fn restore(&mut self, bytes: &[u8]) -> Option<()> {
        let saved = bytes.as_chunks().0;
        (saved.len() == 3 * self.mean.len() + 2).then(|| {
            let numbers = [
                cast_slice_mut(&mut self.parameters),
                &mut self.mean,
                &mut self.square,
                &mut self.unsettled,
            ];
            for (number, &bytes) in numbers.into_iter().flatten().zip(saved) {
                *number = f32::from_le_bytes(bytes);
            }
        })
    }
}
