//! The part of a pass that learns the policy head.

use fearless_simd::Simd;

use super::{Backprop, is_empty};
use crate::score::shape::head;
use crate::train::lanes::Floats;
use crate::train::samples::{Sample, SamplePoint};

#[derive(Default)]
pub struct Workspace {
    /// For each tile, the terms that its moves share, and later their slopes.
    shared: Vec<Floats>,
    /// Each move's sums, before they are rectified.
    sums: Vec<Floats>,
    /// Each move's logit, and later its slope.
    pub logits: Vec<f32>,
}

impl<S: Simd> Backprop<'_, S> {
    /// The tiles and the `summary` are read as given: the policy teaches the value's weights nothing,
    /// so that those serve the value alone.
    #[inline(always)]
    pub(super) fn learn_moves(&mut self, sample: &Sample, summary: Floats) {
        let candidates = &sample.points[..sample.candidates];
        let [base, rating] =
            [head::SITUATION, head::POLICY_OUTPUTS].map(|row| self.head + row + sample.situation);
        let (weights, zero) = (self.row(rating), Floats::ZERO.load(self.simd));
        let overall = self.row(base) + self.weighted_sums(head::OVERALL, &[summary]);
        self.moves.shared.clear();
        for tile in &self.tiles {
            let nearby = self.weighted_sums(head::NEARBY, if is_empty(tile) { &[] } else { tile });
            self.moves.shared.push((overall + nearby).floats());
        }
        self.moves.sums.resize(self.moves.sums.len().max(candidates.len()), Floats::ZERO);
        self.moves.logits.clear();
        for (index, seen) in candidates.iter().enumerate() {
            let mut sums = self.moves.shared[self.points[index].0].load(self.simd);
            for row in self.move_rows(index, seen) {
                sums += self.row(row);
            }
            self.moves.sums[index] = sums.floats();
            self.moves.logits.push(sums.max(zero).dot(weights));
        }

        self.loss.add_moves(&mut self.moves.logits, candidates);
        self.moves.shared.fill(Floats::ZERO);
        let [mut overall_slope, mut weights_slope] = [zero; 2];
        for (index, seen) in candidates.iter().enumerate() {
            let (sums, error) = (self.moves.sums[index].load(self.simd), self.moves.logits[index]);
            let slope = (weights * error).unless_clipped(sums, f32::INFINITY);
            for row in self.move_rows(index, seen) {
                self.gradient[row] += slope;
            }
            self.moves.shared[self.points[index].0] += slope;
            weights_slope += sums.max(zero) * error;
        }
        for index in 0..self.tiles.len() {
            let (tile, slope) = (self.tiles[index], self.moves.shared[index].load(self.simd));
            self.teach_layer(head::NEARBY, if is_empty(&tile) { &[] } else { &tile }, slope);
            overall_slope += slope;
        }
        self.teach_layer(head::OVERALL, &[summary], overall_slope);
        self.gradient[base] += overall_slope;
        self.gradient[rating] += weights_slope;
    }

    #[inline(always)]
    fn move_rows(&self, index: usize, seen: &SamplePoint) -> [usize; 6] {
        let (start, [[a, _], [b, _], [c, _], [d, _]]) =
            (self.shape.policy_lines(), self.points[index].1);
        let bearing = |ago: usize| self.head + head::BEARING[ago] + usize::from(seen.bearings[ago]);
        [start + a, start + b, start + c, start + d, bearing(0), bearing(1)]
    }
}
