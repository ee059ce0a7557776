//! The weights in floating point, with their gradient.

use fastrand::Rng;

use super::loss::Loss;
use super::samples::Sample;
use crate::game::Rule;
use crate::lines::Table;
use crate::score::features::{self, COMBINATIONS};
use crate::score::{Evaluator, Rated, Score, Weights};

/// The shape of a rule's weights.
pub struct Model {
    rule: Rule,
    table: &'static Table,
}

impl Model {
    /// A value adds up a hundred weights where a rating adds four, so each must move less.
    const VALUE_SCALE: f32 = 0.1;
    pub const DECAY: f32 = 0.001;

    pub fn new(rule: Rule) -> Self {
        Self { rule, table: Table::of(rule) }
    }

    /// What 1.0 becomes in the file.
    fn unit(index: usize) -> f32 {
        if index % Weights::PER_MOVER < 2 * COMBINATIONS {
            Self::VALUE_SCALE * (Score::PER_LOGIT * Evaluator::GRAIN) as f32
        } else {
            Rated::PER_NAT as f32
        }
    }

    pub fn initial(&self, _rng: &mut Rng) -> Vec<f32> {
        vec![0.0; Weights::count(self.rule)]
    }

    pub fn import(&self, weights: &Weights) -> Vec<f32> {
        weights
            .values
            .iter()
            .enumerate()
            .map(|(index, &value)| f32::from(value) / Self::unit(index))
            .collect()
    }

    pub fn export(&self, parameters: &[f32]) -> Weights {
        let values = parameters
            .iter()
            .enumerate()
            .map(|(index, value)| (value * Self::unit(index)).round() as i16);
        Weights::new(self.rule, values.collect())
    }

    /// Counts a sample's loss, and adds its slope to `gradient`.
    pub fn learn(
        &self,
        parameters: &[f32],
        sample: &Sample,
        gradient: &mut [f32],
        loss: &mut Loss,
    ) {
        let start = Weights::start(self.rule, sample.mover);
        let (parameters, gradient) = (&parameters[start..], &mut gradient[start..]);
        let made = |codes| {
            [sample.mover, !sample.mover]
                .map(|colour| features::combination(self.table, codes, colour))
        };
        let made: Vec<_> = sample.points.iter().map(|seen| made(seen.codes)).collect();

        // A point that makes nothing is worth nothing, so the board's size does not matter.
        let terms = || {
            made.iter().flat_map(|made| {
                (0..2).filter(|&side| made[side] != 0).map(|side| Weights::VALUE[side] + made[side])
            })
        };
        let value = Self::VALUE_SCALE * terms().map(|index| parameters[index]).sum::<f32>();
        let slope = Self::VALUE_SCALE * loss.add_value(value, sample.value);
        terms().for_each(|index| gradient[index] += slope);

        let candidates = &sample.points[..sample.candidates];
        let starts = Weights::rating(sample.situation);
        let terms = |index: usize| {
            let bearing =
                |ago: usize| Weights::BEARINGS[ago] + usize::from(candidates[index].bearings[ago]);
            [starts[0] + made[index][0], starts[1] + made[index][1], bearing(0), bearing(1)]
        };
        let rating = |index| terms(index).into_iter().map(|term| parameters[term]).sum();
        let mut logits: Vec<f32> = (0..candidates.len()).map(rating).collect();
        loss.add_moves(&mut logits, candidates);
        for (index, slope) in logits.into_iter().enumerate() {
            terms(index).into_iter().for_each(|term| gradient[term] += slope);
        }
    }
}
