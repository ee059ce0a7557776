//! What a search is asked, and what it answers.

use std::time::Duration;

use web_time::Instant;

use super::Clock;
use crate::game::Point;
use crate::score::Score;

/// When a search ends. With no limit it runs until it is stopped or the result is forced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The time allowed.
    pub clock: Clock,
    /// The most moves to make on the board.
    pub nodes: Option<u64>,
    /// The depth of the last iteration.
    pub depth: Option<u32>,
}

impl Limits {
    /// A limit on the time of this move alone.
    pub fn time(turn: Duration) -> Self {
        Self { clock: Clock { turn: Some(turn), ..Clock::default() }, ..Self::default() }
    }

    /// A limit on nodes alone, which makes one thread repeatable.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A limit on depth alone, which makes one thread repeatable.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }
}

/// What makes one move better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// A move to play. A forced move comes at once, with only a rough score.
    #[default]
    Play,
    /// The best lines with their scores, however obvious the move is.
    Analyse,
    /// The move whose score is nearest to this one.
    Balance(Score),
}

/// What one search is to find, and its limits.
#[derive(Clone, Debug)]
pub struct Request {
    /// When to answer.
    pub limits: Limits,
    /// When the clock started.
    pub started: Instant,
    /// What to look for.
    pub goal: Goal,
    /// How many of the best moves get a line of their own: the multi-PV.
    pub lines: usize,
    /// Moves to leave out, unless no other is legal.
    pub excluded: Vec<Point>,
}

impl From<Limits> for Request {
    /// Asks for one move to play, starting now.
    fn from(limits: Limits) -> Self {
        Self { limits, started: Instant::now(), goal: Goal::Play, lines: 1, excluded: Vec::new() }
    }
}

/// A move, its score, and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The value to the side that plays the first move.
    pub score: Score,
    /// The moves of both sides in turn. Never empty.
    pub moves: Vec<Point>,
}

/// What a search has found: bare lines and scores. `study` adds reasons and chances to them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The best lines, best first. Never empty.
    pub lines: Vec<Line>,
    /// The last iteration, or 0 if the move was chosen without looking ahead.
    pub depth: u32,
    /// Moves made on the board, by all threads.
    pub nodes: u64,
    /// Time since the clock started.
    pub elapsed: Duration,
}

impl Analysis {
    /// The move to play.
    pub fn best_move(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// The score of the best move.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// Nodes a second.
    pub fn speed(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// News from a running search.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// Work on a move of the root has begun.
    Trying(Point),
    /// Work on a move of the root has ended.
    Tried {
        /// The move.
        point: Point,
        /// Whether it loses by force.
        loses: bool,
    },
    /// An iteration has ended.
    Iteration(&'a Analysis),
}
