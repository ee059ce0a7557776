//! A fit from files to a file, which a kill sets back only to its last checkpoint.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::TrainError;
use super::corpus::Corpus;
use super::fit::{Fit, Loss, Schedule};
use super::lock::RunLock;
use super::samples::Targets;
use crate::disk;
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
        let mut fit = Fit::new(corpus, self.targets.clone(), self.start, self.schedule)?;

        let checkpoint = &checkpoint_of(self.out);
        match read_if_present(checkpoint)? {
            Some(bytes) => {
                fit.resume(&bytes).ok_or_else(|| TrainError::Stale(checkpoint.to_owned()))?
            }
            // A disk that is full should fail now, and not after the work.
            None => replace(checkpoint, &fit.checkpoint())?,
        }

        let (mut saved, mut training) = (Instant::now(), Loss::default());
        while let Some(loss) = fit.advance()? {
            training += loss;
            let progress = fit.progress();
            if saved.elapsed() >= CHECKPOINT_INTERVAL || progress.0 == progress.1 {
                replace(checkpoint, &fit.checkpoint())?;
                report(&FitReport { progress, training, held_out: fit.held_out_loss() });
                (saved, training) = (Instant::now(), Loss::default());
            }
        }
        let weights = fit.weights();
        replace(self.out, &weights.to_bytes())?;
        fs::remove_file(checkpoint).map_err(TrainError::at(checkpoint))?;
        Ok(weights)
    }
}

pub(super) fn checkpoint_of(weights: &Path) -> PathBuf {
    weights.with_added_extension("checkpoint")
}

pub(super) fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, TrainError> {
    disk::read_if_present(path).map_err(TrainError::at(path))
}

pub(super) fn replace(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    disk::replace(path, bytes).map_err(TrainError::at(path))
}
