//! The reinforcement loop: self-play, a fit, a match against the best so far, and a promotion.
//!
//! Each round has a folder, and each step leaves a file there or resumes its own. So the folder
//! alone says where to go on after a kill.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::checkpoint::checkpoint_of;
use super::files::{read_if_present, replace};
use super::games::GameFile;
use super::job::{FitJob, FitReport};
use super::lock::RunLock;
use super::recipe::Recipe;
use super::selfplay::{DRAW_STONES, SelfPlay};
use super::{Schedule, Targets, TrainError};
use crate::arena::{self, Elo, Entrant, Plan, Sprt, SprtVerdict};
use crate::disk::MATCH_FILES;
use crate::score::Weights;

/// How many of the latest rounds a candidate learns from.
const RECENT_ROUNDS: u32 = 4;
/// The nodes of a move in a match, as a multiple of those in self-play.
const MATCH_NODES: u64 = 4;
const BEST: &str = "best.wuzi";
const GAMES: &str = "self.games";
const RECIPE: &str = "recipe.json";

/// The settings of every round.
pub struct LearningLoop {
    /// The folder that holds the rounds. Its `best.wuzi` is the result.
    pub folder: PathBuf,
    /// The self-play of a round. Its weights are the first best.
    pub selfplay: SelfPlay,
    /// Further games that every candidate learns from.
    pub also: Vec<PathBuf>,
    /// How a candidate is fitted, starting from the best.
    pub schedule: Schedule,
    /// The most games of the match in which a candidate must pass an SPRT.
    pub match_games: usize,
    /// The executable that plays the matches.
    pub engine: PathBuf,
}

/// How a round is getting on.
pub enum RoundProgress<'a> {
    /// The round has this many games of self-play.
    Played(usize),
    /// The round's fit has reached a checkpoint.
    Trained(&'a FitReport),
}

/// How a candidate fared against the best network before it.
pub struct RoundResult {
    /// The candidate's lead.
    pub elo: Elo,
    /// The games of the match.
    pub games: u64,
    /// What the SPRT decided. Only H1 promotes the candidate.
    pub verdict: Option<SprtVerdict>,
}

impl LearningLoop {
    /// Begins the folder, or checks that it was begun with these settings. It is ours while the
    /// lock lasts.
    pub fn open(&self) -> Result<RunLock, TrainError> {
        if MATCH_FILES.iter().any(|name| self.folder.join(name).exists()) {
            return Err(TrainError::Occupied(self.folder.clone(), "a match".to_owned()));
        }
        fs::create_dir_all(self.round(0)).map_err(TrainError::at(&self.folder))?;
        let lock = RunLock::take(&self.folder.join(BEST))?;
        let (first, path) = (self.round(0).join(BEST), self.folder.join(RECIPE));
        let SelfPlay { rule, settings, .. } = &self.selfplay;
        if !first.exists() {
            replace(&first, &settings.weights_for(*rule).to_bytes())?;
        }
        let mut stored = match read_if_present(&path)? {
            Some(json) => {
                serde_json::from_slice(&json).map_err(|_| TrainError::Damaged(path.clone()))?
            }
            None => self.adopt(&*self.read_best(&first)?)?,
        };
        let changed = |setting| TrainError::Changed(self.folder.clone(), setting);
        if stored.extend(&self.recipe()?).map_err(changed)? {
            replace(&path, &serde_json::to_vec_pretty(&stored).expect("strings are JSON"))?;
        }
        Ok(lock)
    }

    /// What is known of a folder with no recipe, as release 0.1.0 wrote them. That release's
    /// checkpoints cannot be continued, so a fit that was under way starts again.
    fn adopt(&self, first: &Weights) -> Result<Recipe, TrainError> {
        for round in (1..).map(|number| self.round(number)).take_while(|round| round.exists()) {
            let checkpoint = checkpoint_of(&round.join("candidate.wuzi"));
            if checkpoint.exists() {
                fs::remove_file(&checkpoint).map_err(TrainError::at(&checkpoint))?;
            }
        }
        // Its first weights may be built-in ones that this release no longer has.
        let is_given = !self.selfplay.settings.weights.is_empty();
        Ok(if is_given { Recipe::default().with_weights(first) } else { Recipe::default() })
    }

    fn recipe(&self) -> Result<Recipe, TrainError> {
        let (selfplay, Schedule { epochs, rate, seed }) = (&self.selfplay, self.schedule);
        let sizes: Vec<_> = selfplay.sizes.iter().map(ToString::to_string).collect();
        let mut also = Vec::new();
        for path in &self.also {
            GameFile::open(path, |span, _| also.extend(span.checksum.to_le_bytes()))?;
        }
        Ok((selfplay.recipe().with("--rule", selfplay.rule).with("--size", sizes.join(",")))
            .with("--games", selfplay.indexes.len())
            .with("--seed", seed)
            .with("--epochs", epochs)
            .with("--rate", rate)
            .with("--match-games", self.match_games)
            .with_file("the games of --also", &also))
    }

    /// Plays round `number`, counted from 1, after all earlier ones. Returns how its candidate
    /// fared, or `None` if the round was already over.
    pub fn play(
        &self,
        number: u32,
        progress: &(dyn Fn(RoundProgress<'_>) + Sync),
    ) -> Result<Option<RoundResult>, TrainError> {
        let (earlier, round) = (self.round(number - 1).join(BEST), self.round(number));
        if round.join(BEST).exists() {
            return Ok(None);
        }
        let best = self.read_best(&earlier)?;
        fs::create_dir_all(&round).map_err(TrainError::at(&round))?;

        let seed = self.selfplay.seed.wrapping_add(number << 16);
        let mut selfplay = SelfPlay { seed, ..self.selfplay.clone() };
        selfplay.settings.weights = vec![Arc::clone(&best)];
        selfplay.play(&round.join(GAMES), &|games| progress(RoundProgress::Played(games)))?;

        let candidate = round.join("candidate.wuzi");
        if !candidate.exists() {
            self.fit(number, best, &candidate, &mut |report| {
                progress(RoundProgress::Trained(report))
            })?;
        }

        let result = self.contest(number, [&candidate, &earlier])?;
        let winner = if result.verdict == Some(SprtVerdict::H1) { &candidate } else { &earlier };
        let bytes = fs::read(winner).map_err(TrainError::at(winner))?;
        replace(&self.folder.join(BEST), &bytes)?;
        replace(&round.join(BEST), &bytes)?;
        Ok(Some(result))
    }

    fn round(&self, number: u32) -> PathBuf {
        self.folder.join(format!("round-{number:03}"))
    }

    fn read_best(&self, path: &Path) -> Result<Arc<Weights>, TrainError> {
        let weights = read_if_present(path)?.and_then(|bytes| Weights::from_bytes(&bytes).ok());
        let weights = weights.ok_or_else(|| TrainError::Damaged(path.to_owned()))?;
        match weights.rule() {
            rule if rule == self.selfplay.rule => Ok(Arc::new(weights)),
            other => Err(TrainError::OtherRule(other, self.selfplay.rule)),
        }
    }

    fn fit(
        &self,
        number: u32,
        best: Arc<Weights>,
        out: &Path,
        report: &mut dyn FnMut(&FitReport),
    ) -> Result<Weights, TrainError> {
        let recent = (1..=number).rev().take(RECENT_ROUNDS as usize);
        let recent = recent.map(|number| self.round(number).join(GAMES));
        let games: Vec<_> = recent.chain(self.also.iter().cloned()).collect();
        // Only the value learns from the games: a short search's one move is a poor policy target.
        let distilled = Some(Arc::clone(&best));
        let targets = Targets { distilled, value_share: 0.0, policy_share: 1.0 };
        let (rule, start, schedule) = (Some(best.rule()), Some(&*best), self.schedule);
        FitJob { games: &games, rule, start, targets, schedule, out }.run(report)
    }

    /// Both networks have one shape, so equal nodes are equal time, even on a busy machine.
    fn contest(&self, number: u32, weights: [&Path; 2]) -> Result<RoundResult, TrainError> {
        let entrant = |weights: &Path| {
            let words = [&self.engine, Path::new("--quiet"), Path::new("--weights"), weights];
            let nodes = Some(self.selfplay.nodes.saturating_mul(MATCH_NODES));
            Entrant { nodes, ..Entrant::from_words(words) }
        };
        let mut plan = Plan::new(weights.map(entrant).into());
        (plan.games, plan.out) = (self.match_games, Some(self.round(number).join("sprt")));
        plan.sprt = Some(Sprt::new(0.0, 15.0, 0.05, 0.05).expect("the bounds are in order"));
        plan.concurrency = rayon::current_num_threads().try_into().ok();
        plan.conditions.rule = self.selfplay.rule;
        plan.conditions.size = self.selfplay.sizes[0];
        plan.conditions.draw_after = Some(DRAW_STONES);
        plan.conditions.seed = number.into();
        let standings = arena::play(&plan)?;
        let (elo, games) = (standings.engines[0].elo, standings.games);
        Ok(RoundResult { elo, games, verdict: standings.verdict() })
    }
}
