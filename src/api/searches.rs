//! The actions that search: playing, analysing, solving and reviewing.

use std::sync::atomic::AtomicBool;

use super::referee::RefereedGame;
use super::refusal::Refusal;
use super::reply::ApiReply;
use super::request::{ApiRequest, Swap2Pick, TurnStep};
use super::solution::Solution;
use crate::engine::swap2::Swap2Choice;
use crate::engine::{Engine, Goal, Level, Request, Settings};
use crate::game::{Move, OpeningTask, Position};
use crate::solve::{SolveRequest, WinKind};
use crate::study::{AnalysisReport, Review};

/// The most lines that one analysis follows.
const MAX_LINES: usize = 10;

/// What every kind of search works with.
pub struct SearchJob<'a, 'p> {
    pub game: &'a RefereedGame,
    pub request: &'a ApiRequest,
    pub stop: &'a AtomicBool,
    pub progress: Option<&'p mut dyn FnMut(ApiReply)>,
}

impl<'a> SearchJob<'a, '_> {
    /// Each turn has an engine of its own, so a weak level never profits from an analysis.
    pub fn play(&mut self, settings: &Settings, level: Option<Level>) -> Result<TurnStep, Refusal> {
        let level = level.unwrap_or(settings.level);
        let seed = settings.seed.or_else(|| Some(fastrand::u64(..)));
        let mut engine = Engine::new(Settings { level, seed, ..settings.clone() });
        let request = self.request.limits().into();
        let Some(opening) = self.game.opening()?.filter(|it| it.task().is_some()) else {
            let best = self.search(&mut engine, &request)?.lines[0].point;
            return Ok(TurnStep { choice: None, moves: vec![best.into()] });
        };
        Ok(match engine.swap2(&opening, &request, self.stop, &mut |_| {})?.choice {
            Swap2Choice::Place(stones) => {
                let defers = matches!(opening.task(), Some(OpeningTask::Swap(_)));
                let moves = stones.into_iter().map(Move::from).collect();
                TurnStep { choice: defers.then_some(Swap2Pick::More), moves }
            }
            Swap2Choice::Take(colour) => {
                let choice = Some([Swap2Pick::Black, Swap2Pick::White][colour]);
                TurnStep { choice, moves: Vec::new() }
            }
        })
    }

    pub fn analyze(
        &mut self,
        engine: &mut Engine,
        lines: Option<usize>,
    ) -> Result<AnalysisReport, Refusal> {
        let lines = lines.unwrap_or(1);
        if !(1..=MAX_LINES).contains(&lines) {
            return Err(Refusal::because(format!("an analysis has from 1 to {MAX_LINES} lines")));
        }
        self.search(engine, &Request { goal: Goal::Analyse, lines, ..self.request.limits().into() })
    }

    pub fn solve(
        &self,
        engine: &Engine,
        kind: WinKind,
        shortest: bool,
    ) -> Result<Solution, Refusal> {
        let request = SolveRequest { shortest, ..self.solve_request(kind)? };
        Ok(engine.solve(self.position()?, &request, self.stop).into())
    }

    pub fn defend(&self, engine: &Engine, kind: WinKind) -> Result<Solution, Refusal> {
        Ok(engine.solver().defences(self.position()?, &self.solve_request(kind)?, self.stop).into())
    }

    pub fn review(&mut self, engine: &mut Engine) -> Review {
        let opening_stones = self.game.opening_stones();
        let excused = |mut review: Review| {
            review.excuse_opening(opening_stones);
            review
        };
        excused(engine.review(&self.game.whole, self.request.limits(), self.stop, &mut |so_far| {
            if let Some(progress) = &mut self.progress {
                progress(
                    self.request.naming().translate(ApiReply::Review(excused(so_far.clone()))),
                );
            }
        }))
    }

    fn search(
        &mut self,
        engine: &mut Engine,
        request: &Request,
    ) -> Result<AnalysisReport, Refusal> {
        let position = self.position()?;
        Ok(match &mut self.progress {
            Some(progress) => engine.analyze(position, request, self.stop, &mut |so_far| {
                progress(self.request.naming().translate(ApiReply::Analysis(so_far.clone())));
            }),
            None => engine.analyze_quietly(position, request, self.stop),
        }?)
    }

    /// The position to search, unless the game has ended there.
    fn position(&self) -> Result<&'a Position, Refusal> {
        let shown = &self.game.shown;
        shown.outcome().is_none().then_some(shown.position()).ok_or(Refusal::Over)
    }

    fn solve_request(&self, kind: WinKind) -> Result<SolveRequest, Refusal> {
        if self.request.depth.is_some() {
            return Err(Refusal::because("the solver has no depths: limit its nodes or its time"));
        }
        let (time, nodes) = (self.request.time(), self.request.nodes);
        Ok(SolveRequest { kind, time, nodes, ..SolveRequest::default() })
    }
}
