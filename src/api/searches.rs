//! The actions that search: playing, analysing, solving and reviewing.

use std::mem;
use std::sync::atomic::AtomicBool;

use super::referee::RefereedGame;
use super::refusal::Refusal;
use super::reply::ApiReply;
use super::request::{ApiRequest, Swap2Pick, TurnStep};
use super::solution::Solution;
use crate::engine::swap2::Swap2Choice;
use crate::engine::{Engine, Goal, Level, Limits, Request, Settings};
use crate::game::{Move, OpeningTask, Position};
use crate::solve::{Defences, ProvedWin, SolveAnswer, SolveRequest, WinKind};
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
    /// At full strength a turn builds on the earlier searches of `engine`. A weaker level has an
    /// engine of its own, so that it never profits from an analysis.
    pub fn play(&mut self, engine: &mut Engine, level: Option<Level>) -> Result<TurnStep, Refusal> {
        let level = level.unwrap_or(engine.settings.level);
        let seed = engine.settings.seed.or_else(|| Some(fastrand::u64(..)));
        let settings = Settings { level, seed, ..engine.settings.clone() };
        if level != Level::Max {
            return self.take_turn(&mut Engine::new(settings));
        }
        let usual = mem::replace(&mut engine.settings, settings);
        let step = self.take_turn(engine);
        engine.settings = usual;
        step
    }

    fn take_turn(&mut self, engine: &mut Engine) -> Result<TurnStep, Refusal> {
        let request = self.request.limits().into();
        let Some(opening) = self.game.opening()?.filter(|it| it.task().is_some()) else {
            let best = self.search(engine, &request)?.lines[0].point;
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
        &mut self,
        engine: &Engine,
        kind: WinKind,
        shortest: bool,
    ) -> Result<Solution, Refusal> {
        let request = SolveRequest { shortest, ..self.solve_request(kind)? };
        let (position, stop) = (self.position()?, self.stop);
        let progress = &mut |win: &ProvedWin| self.report(SolveAnswer::Win(win.clone()).into());
        Ok(engine.solver().solve_with_progress(position, &request, stop, progress).into())
    }

    pub fn defend(&mut self, engine: &Engine, kind: WinKind) -> Result<Solution, Refusal> {
        let (position, request, stop) = (self.position()?, self.solve_request(kind)?, self.stop);
        let progress = &mut |so_far: Defences| self.report(so_far.into());
        Ok(engine.solver().defences_with_progress(position, &request, stop, progress).into())
    }

    fn report(&mut self, so_far: Solution) {
        if let Some(progress) = &mut self.progress {
            progress(ApiReply::Solution(so_far));
        }
    }

    pub fn review(&mut self, engine: &mut Engine, given: Option<usize>) -> Review {
        let opening_stones = self.game.opening_stones().max(given.unwrap_or(0));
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
        let Limits { clock, nodes, .. } = self.request.limits();
        let time = clock.left.and(clock.budget()).map(|share| share.usual).or(clock.turn);
        Ok(SolveRequest { kind, time, nodes, ..SolveRequest::default() })
    }
}
