//! The whole loop: self-play, train, a match against the best so far, promote.
//!
//! Each round has a folder, and each step leaves a file there or resumes its own. So the folder
//! alone says where to go on after a kill.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::TrainError;
use super::fit::Schedule;
use super::job::{FitJob, FitReport, read_if_present, replace};
use super::selfplay::{DRAW_STONES, SelfPlay};
use crate::arena::{self, Entrant, Plan, Tally};
use crate::score::Weights;

/// How many of the latest rounds a candidate learns from.
const RECENT_ROUNDS: u32 = 4;
const BEST: &str = "best.wuzi";
const GAMES: &str = "self.games";

/// The settings of every round.
pub struct Rounds {
    /// The folder that holds them. Its `best.wuzi` is the result.
    pub folder: PathBuf,
    /// The self-play of a round. Its weights are the first best.
    pub selfplay: SelfPlay,
    /// Further games that every candidate learns from.
    pub also: Vec<PathBuf>,
    /// How a candidate is fitted, starting from the best.
    pub schedule: Schedule,
    /// The games of the match that it must win.
    pub match_games: usize,
    /// The executable that plays that match.
    pub engine: PathBuf,
}

/// News from a round.
pub enum News<'a> {
    /// It has this many games of self-play.
    Played(usize),
    /// Its fit has reached a checkpoint.
    Trained(&'a FitReport),
}

/// Whether a candidate with this result becomes the best.
pub fn promotes(tally: &Tally) -> bool {
    tally.wins > tally.losses
}

impl Rounds {
    /// Plays round `number`, counted from 1, after all earlier ones. Returns how its candidate
    /// fared, or `None` if the round was already over.
    pub fn play(
        &self,
        number: u32,
        news: &(dyn Fn(News<'_>) + Sync),
    ) -> Result<Option<Tally>, TrainError> {
        let (earlier, round) = (self.round(number - 1).join(BEST), self.round(number));
        let best = self.best_before(&earlier, number)?;
        if round.join(BEST).exists() {
            return Ok(None);
        }
        fs::create_dir_all(&round).map_err(TrainError::at(&round))?;

        let mut selfplay = SelfPlay {
            seed: self.selfplay.seed.wrapping_add(number << 16),
            ..self.selfplay.clone()
        };
        selfplay.settings.weights = vec![Arc::clone(&best)];
        selfplay.play(&round.join(GAMES), &|games| news(News::Played(games)))?;

        let candidate = round.join("candidate.wuzi");
        if !candidate.exists() {
            let recent = (1..=number)
                .rev()
                .take(RECENT_ROUNDS as usize)
                .map(|number| self.round(number).join(GAMES));
            let games: Vec<_> = recent.chain(self.also.iter().cloned()).collect();
            let job = FitJob {
                games: &games,
                rule: Some(best.rule()),
                start: Some(&best),
                targets: Default::default(),
                schedule: self.schedule,
                out: &candidate,
            };
            job.run(&mut |report| news(News::Trained(report)))?;
        }

        let tally = self.contest(number, [&candidate, &earlier])?;
        let winner = if promotes(&tally) { &candidate } else { &earlier };
        let bytes = fs::read(winner).map_err(TrainError::at(winner))?;
        replace(&self.folder.join(BEST), &bytes)?;
        replace(&round.join(BEST), &bytes)?;
        Ok(Some(tally))
    }

    fn round(&self, number: u32) -> PathBuf {
        self.folder.join(format!("round-{number:03}"))
    }

    /// Reads the best weights from `path`, where the first round has to put them first.
    fn best_before(&self, path: &Path, number: u32) -> Result<Arc<Weights>, TrainError> {
        let rule = self.selfplay.rule;
        if number == 1 && !path.exists() {
            fs::create_dir_all(self.round(0)).map_err(TrainError::at(&self.folder))?;
            replace(path, &self.selfplay.settings.weights_for(rule).to_bytes())?;
        }
        let weights = read_if_present(path)?.and_then(|bytes| Weights::from_bytes(&bytes).ok());
        weights
            .filter(|weights| weights.rule() == rule)
            .map(Arc::new)
            .ok_or_else(|| TrainError::Stale(path.to_owned()))
    }

    /// Both networks have one shape, so equal nodes are equal time, even on a busy machine.
    fn contest(&self, number: u32, weights: [&Path; 2]) -> Result<Tally, TrainError> {
        let entrant = |weights: &Path| {
            let words = [&self.engine, Path::new("--quiet"), Path::new("--weights"), weights];
            let command = shell_words::join(words.map(Path::to_string_lossy));
            Entrant { nodes: Some(2 * self.selfplay.nodes), ..Entrant::new(command) }
        };
        let mut plan = Plan::new(weights.map(entrant).into());
        (plan.games, plan.out) = (self.match_games, Some(self.round(number).join("match")));
        plan.concurrency = rayon::current_num_threads().try_into().ok();
        plan.conditions.rule = self.selfplay.rule;
        plan.conditions.size = self.selfplay.sizes[0];
        plan.conditions.draw_after = Some(DRAW_STONES);
        plan.conditions.seed = number.into();
        Ok(arena::play(&plan)?.engines[0].tally)
    }
}
