//! The games that a fit reads. They stay on disk, and only their places are kept in memory.

use std::path::PathBuf;

use fastrand::Rng;
use rayon::prelude::*;

use super::TrainError;
use super::games::{GameFile, GamesError, LabelledGame, RecordSpan};
use super::samples::{Sample, Sampler, Targets, TurnSlice};
use crate::game::{Cell, Colour, Position, Rule};

/// Positions are drawn a stage at a time, and shuffled within it.
const STAGE_POSITIONS: usize = 1 << 15;
/// The positions of one game are alike, so a stage takes only about this many from each.
const SLICE_POSITIONS: usize = 32;
/// One opening in this many is never trained on.
const HELD_OUT: u32 = 50;
/// The held-out loss is measured on about this many stages' worth of positions.
const HELD_OUT_STAGES: usize = 4;

#[derive(Clone, Copy)]
struct Listing {
    file: usize,
    span: RecordSpan,
    rule: Rule,
    positions: usize,
    is_held_out: bool,
}

/// The games of one rule in some files.
pub struct Corpus {
    pub rule: Rule,
    files: Vec<GameFile>,
    training: Vec<Listing>,
    held_out: Vec<Listing>,
    /// Into how many slices each game is cut.
    slices: usize,
    /// How many stages it takes to read one slice of every training game.
    stages_per_sweep: usize,
}

impl Corpus {
    /// Lists the games of `rule`, which may be left out if all have the same.
    pub fn open(paths: &[PathBuf], rule: Option<Rule>) -> Result<Self, TrainError> {
        let list = |(file, path): (usize, &PathBuf)| {
            let mut games = Vec::new();
            let opened = GameFile::open(path, |span, game| {
                let (rule, positions) = (game.rule, game.turns.len());
                games.push(Listing {
                    file,
                    span,
                    rule,
                    positions,
                    is_held_out: is_held_out(&game),
                });
            });
            opened.map(|file| (file, games))
        };
        let (files, games): (Vec<_>, Vec<_>) =
            paths.par_iter().enumerate().map(list).collect::<Result<_, _>>()?;
        let games = games.into_iter().flatten();
        let first = games.clone().next().map(|game| game.rule).unwrap_or_default();
        let rule = match (rule, games.clone().find(|game| game.rule != first)) {
            (None, Some(other)) => return Err(TrainError::MixedRules(first, other.rule)),
            (rule, _) => rule.unwrap_or(first),
        };
        let (held_out, training): (Vec<_>, Vec<_>) =
            games.filter(|game| game.rule == rule).partition(|game| game.is_held_out);
        let positions: usize = training.iter().map(|game| game.positions).sum();
        if positions == 0 {
            return Err(TrainError::NoGames(rule));
        }
        let slices = (positions / training.len() / SLICE_POSITIONS)
            .clamp(1, positions.div_ceil(STAGE_POSITIONS));
        let stages_per_sweep = positions.div_ceil(slices * STAGE_POSITIONS);
        Ok(Self { rule, files, training, held_out, slices, stages_per_sweep })
    }

    /// How many stages it takes to read every training position once.
    pub fn stages_per_epoch(&self) -> usize {
        self.slices * self.stages_per_sweep
    }

    /// Tells these training games from any others.
    pub fn checksum(&self) -> u32 {
        let checksums: Vec<_> =
            self.training.iter().map(|game| game.span.checksum.to_le_bytes()).collect();
        crc32fast::hash(checksums.as_flattened())
    }

    /// The training positions of a stage, shuffled. Stages count on from one epoch to the next.
    pub fn stage(
        &self,
        stage: usize,
        seed: u64,
        targets: &Targets,
    ) -> Result<Vec<Sample>, GamesError> {
        let seed = |number: usize| Rng::with_seed(seed).u64(..) ^ number as u64;
        let (sweep, part) = (stage / self.stages_per_sweep, stage % self.stages_per_sweep);
        let mut games: Vec<_> = self.training.iter().collect();
        Rng::with_seed(seed(sweep)).shuffle(&mut games);
        let games = games.into_iter().skip(part).step_by(self.stages_per_sweep).collect();
        let slice = TurnSlice { first: sweep % self.slices, step: self.slices };
        self.draw(games, slice, !seed(stage), targets)
    }

    /// Positions from openings that are not trained on. Few games may spare none.
    pub fn held_out(&self, targets: &Targets) -> Result<Vec<Sample>, GamesError> {
        let positions: usize = self.held_out.iter().map(|game| game.positions).sum();
        let step = positions.div_ceil(HELD_OUT_STAGES * STAGE_POSITIONS).max(1);
        self.draw(self.held_out.iter().collect(), TurnSlice { first: 0, step }, 0, targets)
    }

    fn draw(
        &self,
        games: Vec<&Listing>,
        slice: TurnSlice,
        seed: u64,
        targets: &Targets,
    ) -> Result<Vec<Sample>, GamesError> {
        let draw = |sampler: &mut Sampler, (index, listing): (usize, &Listing)| {
            let game = self.files[listing.file].read(listing.span)?;
            Ok(sampler.samples(&game, slice, &mut Rng::with_seed(seed ^ (index as u64) << 32)))
        };
        let games = games.into_par_iter().enumerate().map_init(|| Sampler::new(targets), draw);
        let games: Vec<_> = games.collect::<Result<_, GamesError>>()?;
        let mut samples: Vec<_> = games.into_iter().flatten().collect();
        Rng::with_seed(seed).shuffle(&mut samples);
        Ok(samples)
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
    crc32fast::hash(position.key().as_bytes()).is_multiple_of(HELD_OUT)
}
