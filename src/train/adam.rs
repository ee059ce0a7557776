//! The optimiser, and its state as a checkpoint.

/// Parameters with Adam's two running means.
#[derive(Clone, Debug, PartialEq)]
pub struct Adam {
    pub parameters: Vec<f32>,
    mean: Vec<f32>,
    square: Vec<f32>,
    /// What is left in each mean of its start from zero.
    unsettled: [f32; 2],
}

impl Adam {
    const KEEP: [f32; 2] = [0.9, 0.995];
    const EPSILON: f32 = 1e-6;

    pub fn new(parameters: Vec<f32>) -> Self {
        let zeros = vec![0.0; parameters.len()];
        Self { parameters, mean: zeros.clone(), square: zeros, unsettled: [1.0; 2] }
    }

    /// Moves each parameter against `scale` times its gradient, and a share `decay` towards zero.
    #[inline(always)]
    pub fn step(&mut self, gradient: &[f32], scale: f32, rate: f32, decay: f32) {
        // Smaller numbers would be subnormal before long, and those are very slow.
        let flush = |x: f32| if x.abs() < 1e-30 { 0.0 } else { x };
        let [keep_mean, keep_square] = Self::KEEP;
        self.unsettled =
            [flush(self.unsettled[0] * keep_mean), flush(self.unsettled[1] * keep_square)];
        let stride = rate * (1.0 - self.unsettled[1]).sqrt() / (1.0 - self.unsettled[0]);
        let state = self.parameters.iter_mut().zip(&mut self.mean).zip(&mut self.square);
        for (((parameter, mean), square), &slope) in state.zip(gradient) {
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
        let numbers = [&self.parameters[..], &self.mean, &self.square, &self.unsettled];
        numbers.into_iter().flatten().flat_map(|number| number.to_le_bytes()).collect()
    }

    /// Takes on a saved state, if it has the same shape.
    pub fn restore(&mut self, bytes: &[u8]) -> Option<()> {
        let saved = bytes.as_chunks().0;
        (saved.len() == 3 * self.parameters.len() + 2).then(|| {
            let numbers =
                [&mut self.parameters[..], &mut self.mean, &mut self.square, &mut self.unsettled];
            for (number, &bytes) in numbers.into_iter().flatten().zip(saved) {
                *number = f32::from_le_bytes(bytes);
            }
        })
    }
}
