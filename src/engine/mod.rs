//! The facade that every front end uses: a position and limits in, progress and a move out. No I/O.

mod level;
pub mod opening;
pub mod swap2;

use std::sync::atomic::AtomicBool;

pub use level::{Level, UnknownLevel};

use crate::game::{Point, Position};
pub use crate::score::Score;
use crate::score::classic;
pub use crate::score::classic::ClassicWeights;
pub use crate::search::{Analysis, Budget, Clock, Goal, Limits, Line, Progress, Request};

/// How the engine plays. Any of it may change between searches.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The strength.
    pub level: Level,
    /// Varies play among equal moves, and makes the graded levels repeatable.
    pub seed: Option<u64>,
    /// How many threads search.
    pub threads: usize,
    /// The most memory that the hash table may take.
    pub hash_bytes: usize,
    /// The weights of [`Level::Classic`].
    pub classic: ClassicWeights,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            level: Level::Max,
            seed: None,
            threads: 1,
            hash_bytes: 64 << 20,
            classic: ClassicWeights::default(),
        }
    }
}

/// The side to move has nowhere to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no legal point is left")]
pub struct NoLegalMove;

/// What a free point is worth to the side to move, without looking ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal {
    /// The point.
    pub point: Point,
    /// How much the mover wants it, from 0 to 1.
    pub offence: f32,
    /// How much the opponent wants it, from 0 to 1.
    pub defence: f32,
}

/// A player. It is cheap to make, and remembers its searches until [`Engine::clear`].
pub struct Engine {
    /// How it plays.
    pub settings: Settings,
}

impl Engine {
    /// An engine that has searched nothing yet.
    pub fn new(settings: Settings) -> Self {
        Self { settings }
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {}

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
        _stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Analysis, NoLegalMove> {
        let mut moves: Vec<Point> = position.legal_moves().collect();
        if moves.is_empty() {
            return Err(NoLegalMove);
        }
        if moves.iter().any(|point| !request.excluded.contains(point)) {
            moves.retain(|point| !request.excluded.contains(point));
        }
        if let Some(seed) = self.settings.seed {
            fastrand::Rng::with_seed(seed).shuffle(&mut moves);
        }
        classic::rank(position, &self.settings.classic, &mut moves);
        let line = |&point| Line { score: Score::ZERO, moves: vec![point] };
        let lines = moves.iter().take(request.lines.max(1)).map(line).collect();
        let analysis = Analysis { lines, depth: 0, nodes: 0, elapsed: request.started.elapsed() };
        progress(Progress::Iteration(&analysis));
        Ok(analysis)
    }

    /// The offence and defence of every legal move, row by row.
    pub fn appraise(&self, position: &Position) -> Vec<Appraisal> {
        let [offence, defence] = classic::weigh(position, &self.settings.classic);
        let top = offence.iter().chain(&defence).fold(1, |top, &sum| sum.max(top));
        let heat = |sum: u64| (sum as f32).ln_1p() / (top as f32).ln_1p();
        let appraise = |point: Point| Appraisal {
            point,
            offence: heat(offence[point.index()]),
            defence: heat(defence[point.index()]),
        };
        position.legal_moves().map(appraise).collect()
    }
}
