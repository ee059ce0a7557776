//! Fits weights to labelled games, on all threads. The result does not depend on how many there are.

use fastrand::Rng;
use rayon::prelude::*;

use super::TrainError;
use super::adam::Adam;
use super::corpus::Corpus;
use super::lanes::Floats;
pub use super::loss::Loss;
use super::model::{FloatModel, FloatRows};
use super::pass::Backprop;
use super::samples::{Sample, Targets};
use crate::score::Weights;
use crate::score::simd::{self, Instructions, vectorised};

/// A batch is cut into the same shards however many threads share them, since sums of floats
/// depend on their order.
const SHARDS: usize = 8;
const BATCH: usize = 2048;
/// The pull of each parameter towards zero, for each unit of learning rate.
const DECAY: f32 = 0.01;

/// How to fit.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// How many times each game is read.
    pub epochs: u32,
    /// The highest learning rate. It rises to this at the start, and falls to nothing at the end.
    pub rate: f32,
    /// Decides the first weights and the order of the positions.
    pub seed: u64,
}

/// A fit in progress.
pub struct Fit {
    model: FloatModel,
    schedule: Schedule,
    corpus: Corpus,
    targets: Targets,
    held_out: Vec<Sample>,
    stage: usize,
    adam: Adam,
    rows: FloatRows,
    gradients: Vec<Vec<Floats>>,
}

impl Fit {
    /// Begins a fit to `corpus`, from the weights `start` or from nothing.
    pub fn new(
        corpus: Corpus,
        targets: Targets,
        start: Option<&Weights>,
        schedule: Schedule,
    ) -> Result<Self, TrainError> {
        let (rule, distilled) = (corpus.rule, targets.distilled.as_deref());
        if let Some(other) = start.into_iter().chain(distilled).find(|given| given.rule() != rule) {
            return Err(TrainError::OtherRule(other.rule(), rule));
        }
        let model = FloatModel::new(rule);
        let parameters = start.map_or_else(
            || model.initial(&mut Rng::with_seed(schedule.seed)),
            |start| model.import(start),
        );
        let adam = Adam::new(parameters);
        let mut fit = Self {
            held_out: corpus.held_out(&Targets::default())?,
            gradients: vec![vec![Floats::ZERO; adam.parameters.len()]; SHARDS],
            model,
            rows: FloatRows::default(),
            schedule,
            corpus,
            targets,
            stage: 0,
            adam,
        };
        fit.build();
        Ok(fit)
    }

    /// How many stages are done, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.stage, self.corpus.stages_per_epoch() * self.schedule.epochs as usize)
    }

    /// Trains for one stage and returns its loss, or `None` when the fit is over.
    pub fn advance(&mut self) -> Result<Option<Loss>, TrainError> {
        let (stage, stages) = self.progress();
        if stage >= stages {
            return Ok(None);
        }
        let samples = self.corpus.stage(stage, self.schedule.seed, &self.targets)?;
        let mut loss = Loss::default();
        let batches = samples.len().div_ceil(BATCH).max(1);
        for (number, batch) in samples.chunks(samples.len().div_ceil(batches).max(1)).enumerate() {
            let done = (stage as f32 + (number as f32 + 0.5) / batches as f32) / stages as f32;
            loss += self.step(batch, self.schedule.rate * (done * 50.0).min(1.0 - done));
        }
        self.stage += 1;
        Ok(Some(loss))
    }

    fn step(&mut self, batch: &[Sample], rate: f32) -> Loss {
        let loss = self.measure(batch);
        let (total, shards) = self.gradients.split_first_mut().expect("there are shards");
        vectorised!(Instructions::default(), simd => {
            for (row, total) in total.iter_mut().enumerate() {
                for shard in &mut *shards {
                    *total += std::mem::replace(&mut shard[row], Floats::ZERO).load(simd);
                }
            }
            self.model.pass_to_families(simd, total);
            self.adam.step(total, (batch.len() as f32).recip(), rate, DECAY);
        });
        total.fill(Floats::ZERO);
        self.build();
        loss
    }

    fn build(&mut self) {
        vectorised!(Instructions::default(), simd => self.model.build(simd, &mut self.adam.parameters, &mut self.rows));
    }

    /// Adds the slopes of `samples` to the gradients.
    fn measure(&mut self, samples: &[Sample]) -> Loss {
        let shards =
            samples.par_chunks(samples.len().div_ceil(SHARDS).max(1)).zip(&mut self.gradients);
        let learn = |(samples, gradient): (&[Sample], &mut Vec<Floats>)| {
            vectorised!(Instructions::default(), simd => {
                let mut pass = Backprop::new(simd, self.model.shape, &self.rows, gradient);
                for (sample, next) in samples.iter().zip(samples.iter().cycle().skip(1)) {
                    next.points.iter().step_by(4).for_each(simd::prefetch);
                    pass.learn(sample);
                }
                pass.loss
            })
        };
        let mut total = Loss::default();
        shards.map(learn).collect::<Vec<_>>().into_iter().for_each(|loss| total += loss);
        total
    }

    /// The loss on openings that are not trained on, if the games were enough to spare any.
    pub fn held_out_loss(&mut self) -> Option<Loss> {
        let samples = std::mem::take(&mut self.held_out);
        let loss = (!samples.is_empty()).then(|| self.measure(&samples));
        self.gradients.iter_mut().for_each(|gradient| gradient.fill(Floats::ZERO));
        self.held_out = samples;
        loss
    }

    /// The weights as they stand.
    pub fn weights(&self) -> Weights {
        self.model.export(&self.rows)
    }

    /// All that it takes to go on from here.
    pub fn state(&self) -> Vec<u8> {
        [&(self.stage as u32).to_le_bytes()[..], &self.adam.to_bytes()].concat()
    }

    /// Goes on from a [`Fit::state`] of the same fit, to the very weights of an unbroken run.
    pub fn resume(&mut self, state: &[u8]) -> Option<()> {
        let (stage, optimiser) = state.split_first_chunk()?;
        self.stage = u32::from_le_bytes(*stage) as usize;
        self.adam.restore(optimiser)?;
        self.build();
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Settings;
    use crate::game::{Rule, Size};
    use crate::train::selfplay::SelfPlay;

    #[test]
    fn a_fit_learns_and_resumes_from_its_checkpoint() {
        let folder = tempfile::tempdir().unwrap();
        let games = [folder.path().join("games")];
        let selfplay = SelfPlay {
            rule: Rule::Freestyle,
            sizes: vec![Size::square(9).unwrap()],
            nodes: 100,
            label_nodes: 20,
            seed: 0,
            indexes: (0..4).collect(),
            settings: Settings::default(),
            build: Default::default(),
        };
        selfplay.play(&games[0], &|_| {}).unwrap();
        let fit = |seed| {
            let schedule = Schedule { epochs: 30, rate: 0.02, seed };
            let corpus = Corpus::open(&games, None).unwrap();
            Fit::new(corpus, Targets::default(), None, schedule).unwrap()
        };
        let (mut unbroken, mut resumed) = (fit(1), fit(1));
        let first = unbroken.advance().unwrap().unwrap();
        resumed.resume(&unbroken.state()).unwrap();

        let last = std::iter::from_fn(|| unbroken.advance().unwrap()).last().unwrap();
        let learned = last.value() < first.value() && last.moves() < first.moves() - 0.3;
        assert!(learned, "{first:?} {last:?}");
        while resumed.advance().unwrap().is_some() {}
        assert!(resumed.weights().to_bytes() == unbroken.weights().to_bytes());
    }
}
