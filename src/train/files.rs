//! A fit from files to a file, which a kill sets back only to its last checkpoint.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::Error;
use super::fit::{Fit, Loss, Schedule};
use super::games;
use crate::disk;
use crate::game::Rule;
use crate::score::Weights;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(10);

/// What to fit, and where the result goes.
pub struct Job<'a> {
    /// Files of labelled games.
    pub games: &'a [PathBuf],
    /// The rule whose games are used. It may be left out if all games have the same.
    pub rule: Option<Rule>,
    /// The weights to start from.
    pub start: Option<&'a Weights>,
    /// How to fit.
    pub schedule: Schedule,
    /// The file of weights. The checkpoint lies beside it until it is written.
    pub out: &'a Path,
}

/// How a fit stands.
pub struct Report {
    /// The stages done, and all of them.
    pub progress: (usize, usize),
    /// The loss while training, since the last report.
    pub training: Loss,
    /// The loss on openings that are not trained on.
    pub held_out: Option<Loss>,
}

impl Job<'_> {
    /// Fits, or goes on from the checkpoint. There is a report at each checkpoint and at the end.
    pub fn run(&self, report: &mut dyn FnMut(&Report)) -> Result<Weights, Error> {
        let games =
            self.games.par_iter().map(|path| games::read(path)).collect::<Result<Vec<_>, _>>()?;
        let games: Vec<_> = games.into_iter().flatten().collect();
        let first = games.first().map(|game| game.rule).unwrap_or_default();
        let rule = match (self.rule, games.iter().find(|game| game.rule != first)) {
            (None, Some(other)) => return Err(Error::MixedRules(first, other.rule)),
            (rule, _) => rule.unwrap_or(first),
        };
        let mut fit = Fit::new(rule, games, self.start, self.schedule)?;

        let mut checkpoint = self.out.as_os_str().to_owned();
        checkpoint.push(".checkpoint");
        let checkpoint = Path::new(&checkpoint);
        match read_if_present(checkpoint)? {
            Some(bytes) => fit.resume(&bytes).ok_or_else(|| Error::Stale(checkpoint.to_owned()))?,
            // A folder that cannot be written should fail now, and not after the work.
            None => replace(checkpoint, &fit.checkpoint())?,
        }

        let (mut saved, mut training) = (Instant::now(), Loss::default());
        while let Some(loss) = fit.advance() {
            training += loss;
            let progress = fit.progress();
            if saved.elapsed() >= CHECKPOINT_INTERVAL || progress.0 == progress.1 {
                replace(checkpoint, &fit.checkpoint())?;
                report(&Report { progress, training, held_out: fit.held_out_loss() });
                (saved, training) = (Instant::now(), Loss::default());
            }
        }
        let weights = fit.weights();
        replace(self.out, &weights.to_bytes())?;
        fs::remove_file(checkpoint).map_err(Error::at(checkpoint))?;
        Ok(weights)
    }
}

pub(super) fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    disk::read_if_present(path).map_err(Error::at(path))
}

pub(super) fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    disk::replace(path, bytes).map_err(Error::at(path))
}
