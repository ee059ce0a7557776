//! A fit from files to a file, which a kill sets back only to its last checkpoint.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::TrainError;
use super::checkpoint::{Checkpoint, checkpoint_of};
use super::corpus::Corpus;
use super::files::{read_if_present, replace};
use super::fit::{Fit, Loss, Schedule};
use super::lock::RunLock;
use super::recipe::Recipe;
use super::samples::Targets;
use crate::game::Rule;
use crate::score::Weights;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(10);

/// What to fit, and where the result goes.
pub struct FitJob<'a> {
    /// Files of labelled games.
    pub games: &'a [PathBuf],
    /// The rule whose games are used. It may be left out if all games have the same.
    pub rule: Option<Rule>,
    /// The weights to start from.
    pub start: Option<&'a Weights>,
    /// What to aim at besides the labels.
    pub targets: Targets,
    /// How to fit.
    pub schedule: Schedule,
    /// The file of weights. The checkpoint lies beside it until it is written.
    pub out: &'a Path,
}

/// How a fit stands.
pub struct FitReport {
    /// The stages done, and all of them.
    pub progress: (usize, usize),
    /// The loss while training, since the last report.
    pub training: Loss,
    /// The loss on openings that are not trained on.
    pub held_out: Option<Loss>,
}

impl FitJob<'_> {
    /// Fits, or goes on from the checkpoint. There is a report at each checkpoint and at the end.
    pub fn run(&self, report: &mut dyn FnMut(&FitReport)) -> Result<Weights, TrainError> {
        let _lock = RunLock::take(self.out)?;
        let corpus = Corpus::open(self.games, self.rule)?;
        self.check_rule_of_out(corpus.rule)?;
        let checkpoint = Checkpoint { path: checkpoint_of(self.out), recipe: self.recipe(&corpus) };
        let mut fit = Fit::new(corpus, self.targets.clone(), self.start, self.schedule)?;
        match checkpoint.load()? {
            Some(state) => fit.resume(&state).ok_or_else(|| checkpoint.damaged())?,
            // A disk that is full should fail now, and not after the work.
            None => checkpoint.save(&fit.state())?,
        }

        let (mut saved, mut training) = (Instant::now(), Loss::default());
        while let Some(loss) = fit.advance()? {
            training += loss;
            let progress = fit.progress();
            if saved.elapsed() >= CHECKPOINT_INTERVAL || progress.0 == progress.1 {
                checkpoint.save(&fit.state())?;
                report(&FitReport { progress, training, held_out: fit.held_out_loss() });
                (saved, training) = (Instant::now(), Loss::default());
            }
        }
        let weights = fit.weights();
        replace(self.out, &weights.to_bytes())?;
        fs::remove_file(&checkpoint.path).map_err(TrainError::at(&checkpoint.path))?;
        Ok(weights)
    }

    fn recipe(&self, corpus: &Corpus) -> Recipe {
        let Schedule { epochs, rate, seed } = self.schedule;
        let bytes = |weights: Option<&Weights>| weights.map(Weights::to_bytes).unwrap_or_default();
        (Recipe::default().with("--epochs", epochs).with("--rate", rate).with("--seed", seed))
            .with("--value-share", self.targets.value_share)
            .with("--policy-share", self.targets.policy_share)
            .with_file("--from", &bytes(self.start))
            .with_file("--distil", &bytes(self.targets.distilled.as_deref()))
            .with_file("the games", &corpus.checksum().to_le_bytes())
    }

    /// One rule's weights are no newer version of another's.
    fn check_rule_of_out(&self, rule: Rule) -> Result<(), TrainError> {
        let earlier = if self.out.is_file() { read_if_present(self.out)? } else { None };
        match earlier.and_then(|bytes| Weights::from_bytes(&bytes).ok()).map(|old| old.rule()) {
            Some(other) if other != rule => Err(TrainError::Occupied(
                self.out.to_owned(),
                format!("weights for {other}, not {rule}"),
            )),
            _ => Ok(()),
        }
    }
}
