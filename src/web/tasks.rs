//! What a search can be asked to do.

use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Sender;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::proof::Solution;
use super::refusal::{Event, Refusal};
use super::table::{Pick, Step, Table, names};
use crate::engine::swap2::Swap2Choice;
use crate::engine::{Engine, Goal, Level, Limits, NoLegalMove, Request, Settings};
use crate::game::{OpeningTask, Position};
use crate::solve::{self, Solver};
use crate::study::{self, Report, Review};

/// The most lines that one analysis follows.
const MAX_LINES: usize = 10;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Task {
    /// Whatever the turn calls for: a move, or a step of Swap2.
    Move {
        level: String,
    },
    Analyse {
        lines: usize,
    },
    Solve {
        method: String,
        shortest: bool,
    },
    /// The moves that stop a win which the opponent threatens.
    Defend {
        method: String,
    },
    /// The whole game, whichever place is shown. The time is for each position.
    Review,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Finding {
    Step(Step),
    Report(Report),
    Solution(Solution),
    Review(Review),
}

/// All that a task works with.
pub struct Job<'a> {
    pub table: Table,
    pub settings: &'a Settings,
    pub time: Duration,
    pub stop: &'a AtomicBool,
    pub news: Sender<String>,
}

impl Job<'_> {
    pub fn run(self, task: &Task) -> Result<Finding, Refusal> {
        Ok(match task {
            Task::Review => Finding::Review(self.review()),
            _ if self.table.shown.outcome().is_some() => return Err(Refusal::Over),
            Task::Move { level } => Finding::Step(self.step(level.parse()?)?),
            Task::Analyse { lines } => {
                let lines = (*lines).clamp(1, MAX_LINES);
                let request = Request { goal: Goal::Analyse, lines, ..self.request() };
                Finding::Report(self.analyze(&mut self.engine(Level::Max), &request)?)
            }
            Task::Solve { method, shortest } => {
                let request = solve::Request { shortest: *shortest, ..self.puzzle(method)? };
                Finding::Solution(
                    Solver::default().solve(self.position(), &request, self.stop).into(),
                )
            }
            Task::Defend { method } => {
                let request = self.puzzle(method)?;
                Finding::Solution(
                    Solver::default().defences(self.position(), &request, self.stop).into(),
                )
            }
        })
    }

    /// Each search has an engine of its own, so a weak level never profits from an analysis.
    fn engine(&self, level: Level) -> Engine {
        let seed = self.settings.seed.or_else(|| Some(fastrand::u64(..)));
        Engine::new(Settings { level, seed, ..self.settings.clone() })
    }

    fn position(&self) -> &Position {
        self.table.shown.position()
    }

    fn request(&self) -> Request {
        Limits::time(self.time).into()
    }

    fn puzzle(&self, method: &str) -> Result<solve::Request, Refusal> {
        let kind = method.parse().map_err(Refusal::because)?;
        Ok(solve::Request { kind, time: Some(self.time), ..solve::Request::default() })
    }

    fn tell(&self, news: impl Serialize) {
        // The receiver outlives the search.
        self.news.send(Event::Progress(news).to_json()).ok();
    }

    fn analyze(&self, engine: &mut Engine, request: &Request) -> Result<Report, NoLegalMove> {
        study::analyze(engine, self.position(), request, self.stop, &mut |report| self.tell(report))
    }

    fn step(&self, level: Level) -> Result<Step, Refusal> {
        let (mut engine, request) = (self.engine(level), self.request());
        let Some(opening) = self.table.opening()?.filter(|it| it.task().is_some()) else {
            let best = self.analyze(&mut engine, &request)?.lines[0].point;
            return Ok(Step { choice: None, moves: names([best]) });
        };
        Ok(match engine.swap2(&opening, &request, self.stop, &mut |_| {})?.choice {
            Swap2Choice::Place(stones) => {
                let defers = matches!(opening.task(), Some(OpeningTask::Swap(_)));
                Step { choice: defers.then_some(Pick::More), moves: names(stones) }
            }
            Swap2Choice::Take(colour) => {
                Step { choice: Some([Pick::Black, Pick::White][colour]), moves: Vec::new() }
            }
        })
    }

    fn review(&self) -> Review {
        let (mut engine, limits) = (self.engine(Level::Max), Limits::time(self.time));
        let mut review =
            study::review(&mut engine, &self.table.whole, limits, self.stop, &mut |so_far| {
                self.tell(so_far)
            });
        review.excuse_opening(self.table.opening_stones());
        review
    }
}
