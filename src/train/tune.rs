//! Tunes all the values of the search together, by simultaneous perturbation (SPSA).
//!
//! Each step nudges every value up or down at random, plays that against the opposite nudge, and
//! moves all values towards the winner's.

use std::collections::BTreeMap;
use std::path::Path;

use fastrand::Rng;
use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::TrainError;
use super::files::{read_if_present, replace};
use super::lock::RunLock;
use super::recipe::Recipe;
use super::selfplay::DRAW_STONES;
use crate::engine::{Engine, Limits, Settings, Tuning, opening};
use crate::game::{Colour, Game, Rule, Size};

const VERSION: u32 = 2;
/// The size of a nudge, as a share of a value's range.
const NUDGE: f64 = 0.15;
/// How many nudges a pair won by two games moves the values, at the start. It falls to a tenth.
const STRIDE: f64 = 0.03;
/// The pairs played between two saves.
const PAIRS_AT_ONCE: u64 = 16;

/// What to tune on.
pub struct Spsa {
    /// The rules, taken in turn. There is at least one.
    pub rules: Vec<Rule>,
    /// The board.
    pub size: Size,
    /// The limits of each move.
    pub limits: Limits,
    /// How many pairs of games to play.
    pub pairs: u64,
    /// Decides the openings and the nudges.
    pub seed: u64,
    /// The player, with the values to start from.
    pub settings: Settings,
}

/// How far a tuning has come. This is its file, as JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SpsaState {
    version: u32,
    /// What the games were played with.
    settings: Recipe,
    /// The pairs played.
    pub pairs: u64,
    /// The values by name.
    pub values: BTreeMap<String, f64>,
}

impl Spsa {
    /// Tunes, or goes on from the file at `path`, and calls `report` after each save.
    pub fn run(
        &self,
        path: &Path,
        report: &mut dyn FnMut(&SpsaState),
    ) -> Result<SpsaState, TrainError> {
        let _lock = RunLock::take(path)?;
        let mut state = self.load(path)?;
        let mut start = self.settings.tuning;
        for tunable in Tuning::TUNABLES {
            state
                .values
                .entry(tunable.name.to_owned())
                .or_insert((*(tunable.field)(&mut start)).into());
        }
        while state.pairs < self.pairs {
            let pairs = state.pairs..self.pairs.min(state.pairs + PAIRS_AT_ONCE);
            let stride = STRIDE * (1.0 - 0.9 * state.pairs as f64 / self.pairs as f64);
            let results: Vec<_> =
                pairs.into_par_iter().map(|pair| self.play_pair(&state, pair)).collect();
            for (nudges, lead) in results {
                for (tunable, nudge) in Tuning::TUNABLES.iter().zip(nudges) {
                    let value = state.values.get_mut(tunable.name).expect("every value is there");
                    *value = (*value + stride * lead * nudge)
                        .clamp(tunable.min.into(), tunable.max.into());
                }
                state.pairs += 1;
            }
            replace(path, &serde_json::to_vec_pretty(&state).expect("numbers are JSON"))?;
            report(&state);
        }
        Ok(state)
    }

    /// The state in the file at `path`, or a new one if there is no file.
    fn load(&self, path: &Path) -> Result<SpsaState, TrainError> {
        let mut state = SpsaState { version: VERSION, ..SpsaState::default() };
        if let Some(bytes) = read_if_present(path)? {
            let damaged = |_| TrainError::Damaged(path.to_owned());
            let json: serde_json::Value = serde_json::from_slice(&bytes).map_err(damaged)?;
            if json["version"].as_u64().is_some_and(|version| version != u64::from(VERSION)) {
                return Err(TrainError::OtherRelease(path.to_owned()));
            }
            state = serde_json::from_value(json).map_err(damaged)?;
        }
        let changed = |setting| TrainError::Changed(path.to_owned(), setting);
        state.settings.extend(&self.recipe()).map_err(changed)?;
        Ok(state)
    }

    fn recipe(&self) -> Recipe {
        let limit = match (self.limits.nodes, self.limits.clock.turn.unwrap_or_default()) {
            (Some(nodes), _) => format!("--nodes {nodes}"),
            (None, turn) => format!("--turn {turn:?}"),
        };
        let recipe = (Recipe::default().with("--rule", self.rules.iter().join(",")))
            .with("--size", self.size)
            .with("--seed", self.seed)
            .with("the limit", limit);
        let weights = self.rules.iter().map(|&rule| self.settings.weights_for(rule));
        weights.fold(recipe, |recipe, weights| recipe.with_weights(&weights))
    }

    /// Returns the nudges, and the lead of the side that got them, from -1 to 1.
    fn play_pair(&self, state: &SpsaState, pair: u64) -> (Vec<f64>, f64) {
        let mut rng = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ pair);
        let nudge = |range: i32| f64::from(if rng.bool() { range } else { -range }) * NUDGE;
        let nudges: Vec<f64> =
            Tuning::TUNABLES.iter().map(|tunable| tunable.max - tunable.min).map(nudge).collect();
        let [mut up, mut down] = [1.0, -1.0].map(|sign| {
            let mut settings = Settings { threads: 1, ..self.settings.clone() };
            for (tunable, nudge) in Tuning::TUNABLES.iter().zip(&nudges) {
                let value = (state.values[tunable.name] + sign * nudge).round() as i32;
                *(tunable.field)(&mut settings.tuning) = value.clamp(tunable.min, tunable.max);
            }
            Engine::new(settings)
        });
        let rule = self.rules[pair as usize % self.rules.len()];
        let start = opening::balanced(&mut up, rule, self.size, rng.u64(..), 4_000);
        let lead = self.black_lead(start.clone(), [&mut up, &mut down])
            - self.black_lead(start, [&mut down, &mut up]);
        (nudges, lead / 2.0)
    }

    /// Plays until a win is proven: 1 if it is Black's, -1 if it is White's, 0 if there is none.
    fn black_lead(&self, mut game: Game, mut engines: [&mut Engine; 2]) -> f64 {
        engines.iter_mut().for_each(|engine| engine.clear());
        while game.outcome().is_none() && game.moves().len() < DRAW_STONES {
            let mover = game.position().to_move();
            let analysis =
                engines[mover].think(game.position(), self.limits).expect("the game is not over");
            if analysis.score().is_forced() {
                return if analysis.score().is_win() == (mover == Colour::Black) {
                    1.0
                } else {
                    -1.0
                };
            }
            game.play(analysis.best_move()).expect("the engine plays legal moves");
        }
        0.0
    }
}
