//! The [`Engine`], which chooses moves, proves wins and reviews games. It does no I/O.
//!
//! ```
//! use wuzi::engine::{Engine, Goal, Limits, Request, Settings};
//! use wuzi::game::{Game, Rule, Size};
//!
//! let game = Game::from_pos(Rule::Renju, Size::default(), "h8i9j10")?;
//! let request = Request { goal: Goal::Analyse, lines: 3, ..Limits::nodes(5_000).into() };
//! let analysis = Engine::new(Settings::default()).think(game.position(), request)?;
//! assert_eq!(analysis.lines.len(), 3);
//! println!("{} scores {}", analysis.best_move(), analysis.score());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appraisal;
#[doc(hidden)]
pub mod bench;
mod handicap;
mod level;
mod mirrors;
pub mod opening;
mod solving;
pub mod swap2;

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use fastrand::Rng;

pub use appraisal::Appraisal;
pub use level::{Level, UnknownLevel};

use crate::game::{Point, Position, Rule};
use crate::lines::Board;
use crate::score::classic;
pub use crate::score::classic::ClassicWeights;
pub use crate::score::simd::Instructions;
pub use crate::score::{BadWeights, Chances, Outlook, Score, Weights};
pub use crate::search::{Analysis, Budget, Clock, Goal, Limits, Line, Progress, Request, Tuning};
use crate::search::{SearchTask, Searcher};

/// How the engine plays. Any of it may change between searches.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The strength.
    pub level: Level,
    /// Varies play among equal moves, and makes the graded levels repeatable.
    pub seed: Option<u64>,
    /// How many threads search, up to one for each core.
    pub threads: usize,
    /// The most memory that the transposition table may take.
    pub hash_bytes: usize,
    /// The weights of [`Level::Classic`].
    pub classic: ClassicWeights,
    /// Weights that take the place of the built-in ones for their rules.
    pub weights: Vec<Arc<Weights>>,
    /// The margins and reductions of the search.
    pub tuning: Tuning,
    /// The vector instructions to use.
    pub instructions: Instructions,
}

impl Settings {
    /// The weights that play under `rule`.
    pub fn weights_for(&self, rule: Rule) -> Arc<Weights> {
        let given = self.weights.iter().rfind(|weights| weights.rule() == rule);
        given.map_or_else(|| Weights::embedded(rule), Arc::clone)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            level: Level::Max,
            seed: None,
            threads: 1,
            hash_bytes: 64 << 20,
            classic: ClassicWeights::default(),
            weights: Vec::new(),
            tuning: Tuning::default(),
            instructions: Instructions::default(),
        }
    }
}

/// The side to move has nowhere to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no legal point is left")]
pub struct NoLegalMove;

/// A player. It is cheap to make, and remembers its searches until [`Engine::clear`].
pub struct Engine {
    /// How it plays.
    pub settings: Settings,
    searcher: Searcher,
}

impl Engine {
    /// An engine that has searched nothing yet.
    pub fn new(settings: Settings) -> Self {
        Self { settings, searcher: Searcher::default() }
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.searcher.clear();
    }

    /// Searches to the end of `request`, in silence.
    pub fn think(
        &mut self,
        position: &Position,
        request: impl Into<Request>,
    ) -> Result<Analysis, NoLegalMove> {
        self.search(position, &request.into(), &AtomicBool::new(false), &mut |_| {})
    }

    /// Searches to the end of `request`, or until `stop` is set. Either way it answers with a move.
    pub fn search(
        &mut self,
        position: &Position,
        request: &Request,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Analysis, NoLegalMove> {
        let Settings { level, seed, threads, hash_bytes, tuning, instructions, .. } = self.settings;
        let mut board = Board::new(position);
        let mut allowed = allowed_moves(&mut board, &request.excluded)?;
        let mut rng = seed.map_or_else(Rng::new, |seed| Rng::with_seed(seed ^ board.key()));
        if seed.is_some() {
            rng.shuffle(&mut allowed);
        }

        let plays = request.goal == Goal::Play;
        if plays && (level == Level::Classic || board.stones().is_empty() && request.lines <= 1) {
            let analysis = self.weigh(position, allowed, request);
            progress(Progress::Iteration(&analysis));
            return Ok(analysis);
        }
        let weights = &self.settings.weights_for(position.rule());
        let handicap = level.handicap().filter(|_| plays);
        if let Some(handicap) = handicap {
            allowed = handicap.notice(&mut board, &allowed, weights, &mut rng);
        }
        let task = SearchTask {
            board: &board,
            allowed: &allowed,
            request,
            weights,
            tuning,
            instructions,
            threads: usable_threads(threads),
            hash_bytes,
        };
        let Some(handicap) = handicap else {
            return Ok(self.searcher.search(&task, stop, progress));
        };
        let request = Request { limits: handicap.shorten(request.limits), ..request.clone() };
        let task = SearchTask { request: &request, threads: 1, ..task };
        let mut analysis = self.searcher.search(&task, stop, &mut |_| {});
        // A move that it has not noticed may well hold.
        analysis
            .lines
            .iter_mut()
            .for_each(|line| line.score = line.score.max(-Score::MAX_ESTIMATE));
        progress(Progress::Iteration(&analysis));
        Ok(analysis)
    }

    /// The choice of the classic scorer.
    fn weigh(&self, position: &Position, mut moves: Vec<Point>, request: &Request) -> Analysis {
        classic::rank(position, &self.settings.classic, &mut moves);
        let line = |&point| Line { score: Score::ZERO, moves: vec![point] };
        let lines = moves.iter().take(request.lines.max(1)).map(line).collect();
        Analysis { lines, depth: 0, nodes: 0, elapsed: request.started.elapsed() }
    }
}

/// More threads than cores only keep each other waiting, past the end of the turn. Where the cores
/// cannot be counted, as in a browser, there are no threads either.
fn usable_threads(wanted: usize) -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
    if wanted > 1 { wanted.min(*CORES) } else { 1 }
}

/// The legal moves that are not excluded, or all of them if that leaves none.
fn allowed_moves(board: &mut Board, excluded: &[Point]) -> Result<Vec<Point>, NoLegalMove> {
    let mut moves: Vec<Point> = board.free().iter().collect();
    moves.retain(|&point| !board.is_forbidden(point, board.to_move()));
    if moves.iter().any(|point| !excluded.contains(point)) {
        moves.retain(|point| !excluded.contains(point));
    }
    if moves.is_empty() { Err(NoLegalMove) } else { Ok(moves) }
}
