//! Fits weights to labelled games, on all threads. The result does not depend on how many there are.

use fastrand::Rng;
use rayon::prelude::*;

use super::Error;
use super::adam::Adam;
use super::games::LabelledGame;
use super::lanes::Floats;
pub use super::loss::Loss;
use super::model::{Model, Rows};
use super::pass::Pass;
use super::samples::{self, Sample};
use crate::engine::opening;
use crate::game::{Cell, Colour, Position, Rule};
use crate::score::Weights;
use crate::score::simd::{self, Instructions, vectorised};
use crate::search::Fours;

/// Positions are drawn from games a stage at a time, and shuffled within it.
const STAGE_POSITIONS: usize = 1 << 15;
/// A batch is cut into the same shards however many threads share them, since sums of floats
/// depend on their order.
const SHARDS: usize = 8;
const BATCH: usize = 2048;
/// The pull of each parameter towards zero, for each unit of learning rate.
const DECAY: f32 = 0.01;
/// Part of a checkpoint's seal, so that one of another layout is refused.
const CHECKPOINT_VERSION: u32 = 1;
/// One opening in this many is never trained on.
const HELD_OUT: u32 = 50;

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
    model: Model,
    schedule: Schedule,
    games: Vec<LabelledGame>,
    held_out: Vec<Sample>,
    /// How many stages make an epoch.
    stages_per_epoch: usize,
    stage: usize,
    /// An epoch, and its order of the games.
    shuffled: Option<(usize, Vec<usize>)>,
    adam: Adam,
    /// Tells this fit's checkpoints from those of any other.
    identity: u32,
    rows: Rows,
    gradients: Vec<Vec<Floats>>,
}

impl Fit {
    /// Begins with those of `games` that are of `rule`, from the weights `start` or from nothing.
    pub fn new(
        rule: Rule,
        games: Vec<LabelledGame>,
        start: Option<&Weights>,
        schedule: Schedule,
    ) -> Result<Self, Error> {
        if let Some(start) = start.filter(|start| start.rule() != rule) {
            return Err(Error::OtherRule(start.rule(), rule));
        }
        let (mut held_out, games): (Vec<_>, Vec<_>) =
            games.into_par_iter().filter(|game| game.rule == rule).partition(is_held_out);
        let positions: usize = games.iter().map(|game| game.turns.len()).sum();
        if positions == 0 {
            return Err(Error::NoGames(rule));
        }
        let stages_per_epoch = positions.div_ceil(STAGE_POSITIONS);
        Rng::with_seed(0).shuffle(&mut held_out);
        held_out.truncate(2 * games.len().div_ceil(stages_per_epoch));

        let model = Model::new(rule);
        let parameters = start.map_or_else(
            || model.initial(&mut Rng::with_seed(schedule.seed)),
            |start| model.import(start),
        );
        let adam = Adam::new(parameters);
        let mut identity = crc32fast::Hasher::new();
        identity.update(format!("{CHECKPOINT_VERSION} {schedule:?} {positions}").as_bytes());
        identity.update(&adam.to_bytes());
        games.iter().for_each(|game| identity.update(&game.number.to_le_bytes()));
        let mut fit = Self {
            held_out: draw_samples(held_out.iter().collect(), 0),
            gradients: vec![vec![Floats::ZERO; adam.parameters.len()]; SHARDS],
            identity: identity.finalize(),
            model,
            rows: Rows::default(),
            schedule,
            games,
            stages_per_epoch,
            stage: 0,
            shuffled: None,
            adam,
        };
        fit.build();
        Ok(fit)
    }

    /// How many stages are done, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.stage, self.stages_per_epoch * self.schedule.epochs as usize)
    }

    /// Trains for one stage and returns its loss, or `None` when the fit is over.
    pub fn advance(&mut self) -> Option<Loss> {
        let (stage, stages) = Some(self.progress()).filter(|(stage, stages)| stage < stages)?;
        let seed = |number: usize| Rng::with_seed(self.schedule.seed).u64(..) ^ number as u64;
        let (epoch, first) = (stage / self.stages_per_epoch, stage % self.stages_per_epoch);
        self.shuffled.take_if(|(shuffled_for, _)| *shuffled_for != epoch);
        let (_, order) = self.shuffled.get_or_insert_with(|| {
            let mut order: Vec<usize> = (0..self.games.len()).collect();
            Rng::with_seed(seed(epoch)).shuffle(&mut order);
            (epoch, order)
        });
        let share = order.iter().skip(first).step_by(self.stages_per_epoch);
        let samples = draw_samples(share.map(|&index| &self.games[index]).collect(), !seed(stage));

        let mut loss = Loss::default();
        let batches = samples.len().div_ceil(BATCH).max(1);
        for (number, batch) in samples.chunks(samples.len().div_ceil(batches).max(1)).enumerate() {
            let done = (stage as f32 + (number as f32 + 0.5) / batches as f32) / stages as f32;
            loss += self.step(batch, self.schedule.rate * (done * 50.0).min(1.0 - done));
        }
        self.stage += 1;
        Some(loss)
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
                let mut pass = Pass::new(simd, self.model.shape, &self.rows, gradient);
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
    pub fn checkpoint(&self) -> Vec<u8> {
        let body = [&(self.stage as u32).to_le_bytes()[..], &self.adam.to_bytes()].concat();
        [&self.seal(&body)[..], &body].concat()
    }

    /// Goes on from a checkpoint of the same fit, to the very weights of an unbroken run.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Option<()> {
        let (_, body) =
            checkpoint.split_first_chunk().filter(|(seal, body)| **seal == self.seal(body))?;
        let (stage, state) = body.split_first_chunk()?;
        self.stage = u32::from_le_bytes(*stage) as usize;
        self.adam.restore(state)?;
        self.build();
        Some(())
    }

    fn seal(&self, body: &[u8]) -> [u8; 4] {
        (crc32fast::hash(body) ^ self.identity).to_le_bytes()
    }
}

/// Decided by the opening up to symmetry, so that no game is measured on what its twin taught.
fn is_held_out(game: &LabelledGame) -> bool {
    let mut position = Position::new(game.rule, game.size);
    let moves = game.opening.iter().copied().chain(game.turns.first().map(|turn| turn.point));
    for (point, colour) in moves.zip(Colour::ALL.into_iter().cycle()) {
        // Only a first turn that takes moves back can find its point taken.
        let _ = position.put(point, Cell::Stone(colour));
    }
    crc32fast::hash(format!("{:?}", opening::canonical(&position)).as_bytes())
        .is_multiple_of(HELD_OUT)
}

fn draw_samples(games: Vec<&LabelledGame>, seed: u64) -> Vec<Sample> {
    let draw = |fours: &mut Fours, (index, game): (usize, &LabelledGame)| {
        samples::of(game, fours, &mut Rng::with_seed(seed ^ (index as u64) << 32))
    };
    let mut samples: Vec<Sample> =
        games.into_par_iter().enumerate().map_init(Fours::default, draw).flatten_iter().collect();
    Rng::with_seed(seed).shuffle(&mut samples);
    samples
}
