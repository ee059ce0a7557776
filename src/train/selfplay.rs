//! Games of the engine against itself, and labels for the positions that its search evaluates.
//!
//! A search spends its time a few poor moves away from good play, and finds the network's errors
//! there. So the main line only supplies roots, and short playouts start from their trees. Fitted
//! to the trees' own positions, a network learns that the last move is usually poor, and is weaker.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Mutex;

use fastrand::Rng;
use rayon::prelude::*;

use super::games::{GameWriter, GamesError, LabelledGame, LabelledTurn, PositionLabel};
use super::recipe::Recipe;
use super::samples::is_evaluated;
use crate::engine::{Engine, Settings, opening};
use crate::game::{Point, Position, Rule, Size};
use crate::lines::Board;
use crate::score::Score;
use crate::search::{Estimate, EvaluatedPosition, Labeller, VcfSearch};

/// A game that reaches this many stones is a draw. Later positions are dead, and teach little.
pub const DRAW_STONES: usize = 150;
/// From so many stones on, one move in [`LATE_ODDS`] ends the game. Otherwise the long draws would
/// supply most positions.
const LATE_STONES: usize = 30;
const LATE_ODDS: u32 = 40;
/// Of a tree of N nodes, one evaluated position in N / this is a candidate for a playout.
const NODES_FOR_ODDS: u64 = 12;
/// How many positions a playout has, unless its result is forced sooner.
const PLAYOUT_PLIES: RangeInclusive<usize> = 6..=11;
/// The λ of TD(λ): the share of a label that comes from the next position's.
const LAMBDA: f64 = 0.9;
/// A game ends when its lines have this many moves in all, which keeps it within one record.
const MOST_MOVES: usize = 12_000;

/// Which games to play.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    /// The rule.
    pub rule: Rule,
    /// The boards, one of which is drawn for each game. There is at least one.
    pub sizes: Vec<Size>,
    /// The nodes of each move of the main line.
    pub nodes: u64,
    /// The nodes of each move of a playout.
    pub label_nodes: u64,
    /// Decides the games.
    pub seed: u32,
    /// The games' places in the whole run, of which this may be a share.
    pub indexes: Vec<u32>,
    /// The player.
    pub settings: Settings,
    /// What else the games depend on: the executable.
    pub build: Recipe,
}

impl SelfPlay {
    /// All that must stay the same while games are added to one file.
    pub fn recipe(&self) -> Recipe {
        (self.build.clone().with("--nodes", self.nodes).with("--label-nodes", self.label_nodes))
            .with_weights(&self.settings.weights_for(self.rule))
    }

    /// Plays, on all threads, the games that the file at `path` does not hold yet. `progress` is
    /// told how many of the run's games it holds. Returns how many were taken as played although
    /// the file does not say what settings they had.
    pub fn play(
        &self,
        path: &Path,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<usize, GamesError> {
        let mut earlier = HashSet::new();
        let writer = GameWriter::open(path, &self.recipe(), |game| {
            earlier.insert((game.rule, game.size, game.number));
        })?;
        let first = Rng::with_seed(self.seed.into()).u32(..);
        // Sizes in turn would line up with the shards.
        let size = |number: u32| {
            self.sizes[Rng::with_seed(number.into()).u32(..self.sizes.len() as u32) as usize]
        };
        let games = self
            .indexes
            .iter()
            .map(|&index| first.wrapping_add(index))
            .map(|number| (size(number), number));
        let missing: Vec<_> =
            games.filter(|&(size, number)| !earlier.contains(&(self.rule, size, number))).collect();

        let held = self.indexes.len() - missing.len();
        let unvouched = if writer.has_recipe { 0 } else { held };
        let output = Mutex::new((writer, held));
        progress(held);
        let engine = || Engine::new(Settings { threads: 1, ..self.settings.clone() });
        missing.into_par_iter().try_for_each_init(engine, |engine, (size, number)| {
            let game = self.play_game(engine, size, number);
            let (writer, written) = &mut *output.lock().expect("writing does not panic");
            writer.write(&game)?;
            *written += 1;
            progress(*written);
            Ok::<(), GamesError>(())
        })?;
        Ok(unvouched)
    }

    /// Plays one game. `engine` only finds its opening.
    pub(super) fn play_game(&self, engine: &mut Engine, size: Size, number: u32) -> LabelledGame {
        let (rule, mut rng) = (self.rule, Rng::with_seed(!u64::from(number)));
        let start = opening::balanced(engine, rule, size, rng.u64(..), self.nodes);
        let (board, weights) =
            (Board::new(&Position::new(rule, size)), self.settings.weights_for(rule));
        let line = start.stones();
        let opening = line[..line.len() - 1].to_vec();
        let turns = Labeller::with(board, weights, self.settings.tuning, |labeller| {
            let (written, turns, fours) = (opening.clone(), Vec::new(), VcfSearch::default());
            SelfPlayGame { run: self, labeller, rng, fours, written, moves: 0, turns }.play(line)
        });
        LabelledGame { number, rule, size, opening, turns, result: None }
    }
}

/// Decides whether a position from a tree gets a label, and if so leaves it on `board`.
///
/// Most are lopsided and teach little, so those are thinned out by lot.
pub(super) fn select_for_label(
    leaf: &EvaluatedPosition,
    board: &mut Board,
    fours: &mut VcfSearch,
    rng: &mut Rng,
) -> bool {
    let points = leaf.evaluation.win_rate();
    if rng.f64() >= 0.1 + 4.0 * points * (1.0 - points) {
        return false;
    }
    board.go_to(&leaf.moves);
    is_evaluated(board, fours)
}

/// Replaces the scores of successive positions by their TD(λ) returns.
fn back_up(estimates: &mut [Estimate]) {
    for later in (1..estimates.len()).rev() {
        let (own, next) =
            (estimates[later - 1].score.win_rate(), (-estimates[later].score).win_rate());
        let points = own + LAMBDA * (next - own);
        estimates[later - 1].score =
            Score(((points / (1.0 - points)).ln() * f64::from(Score::PER_LOGIT)).round() as i32);
    }
}

/// One game of self-play in progress.
struct SelfPlayGame<'a, 'b> {
    run: &'a SelfPlay,
    labeller: &'a mut Labeller<'b>,
    rng: Rng,
    fours: VcfSearch,
    /// The moves that lead to the last of the turns.
    written: Vec<Point>,
    /// How many moves the turns hold.
    moves: usize,
    turns: Vec<LabelledTurn>,
}

impl SelfPlayGame<'_, '_> {
    /// Plays on from `line` until the result is forced, or the game is drawn or given up.
    fn play(mut self, mut line: Vec<Point>) -> Vec<LabelledTurn> {
        // Longer searches give no more candidates, since those of one tree are much alike.
        let odds = (self.run.nodes / NODES_FOR_ODDS).max(64);
        while line.len() < DRAW_STONES && self.moves < MOST_MOVES {
            self.labeller.board().go_to(&line);
            let (estimate, leaves) = self.labeller.search_and_sample(self.run.nodes, odds);
            self.write(&line, estimate);
            leaves.iter().for_each(|leaf| self.play_out(leaf));
            let tired = line.len() >= LATE_STONES && self.rng.u32(..LATE_ODDS) == 0;
            match estimate.best {
                Some(best) if !estimate.score.is_forced() && !tired => line.push(best),
                _ => break,
            }
        }
        self.turns
    }

    /// Plays a short game on from a position of a tree, if that is worth it, and labels each later
    /// position by the TD(λ) return of the searches from there on.
    fn play_out(&mut self, leaf: &EvaluatedPosition) {
        if self.moves >= MOST_MOVES
            || !select_for_label(leaf, self.labeller.board(), &mut self.fours, &mut self.rng)
        {
            return;
        }
        let (mut line, mut estimates) = (leaf.moves.clone(), Vec::new());
        for _ in 0..self.rng.usize(PLAYOUT_PLIES) {
            self.labeller.board().go_to(&line);
            let estimate = self.labeller.search(self.run.label_nodes);
            estimates.push(estimate);
            match estimate.best {
                Some(best) if !estimate.score.is_forced() => line.push(best),
                _ => break,
            }
        }
        back_up(&mut estimates);
        // The first position follows a poor move, as few do that decide a game.
        for (length, estimate) in (leaf.moves.len()..).zip(estimates).skip(1) {
            self.labeller.board().go_to(&line[..length]);
            self.write(&line[..length], estimate);
        }
    }

    /// Adds a turn for the position on the board, which `line` leads to.
    fn write(&mut self, line: &[Point], Estimate { score, best }: Estimate) {
        let draw = self.labeller.draw_chance(score) as f32;
        // Every move of a lost position is as bad as the next.
        let moves = best.filter(|_| !score.is_loss()).map(|best| (best, 1.0)).into_iter().collect();
        let turn = LabelledTurn::between(&self.written, line, PositionLabel { score, draw, moves });
        self.moves += 1 + turn.via.len();
        self.turns.push(turn);
        line.clone_into(&mut self.written);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_at_the_end_of_a_playout_fades_towards_its_start() {
        let mut estimates = [Score::ZERO, Score::ZERO, Score::win_in(9)]
            .map(|score| Estimate { score, best: None });
        back_up(&mut estimates);
        let percent = estimates.map(|estimate| (200.0 * estimate.score.win_rate()).round() / 2.0);
        assert_eq!(percent, [90.5, 5.0, 100.0]);
    }
}
