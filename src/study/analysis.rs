//! The best lines of a position, each with its reasons.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Serialize;

use super::forced_line::played_out;
use super::{MoveExplainer, Reason, json};
use crate::engine::{
    Analysis, Appraisal, Engine, Line, NoLegalMove, Outlook, Progress, Request, Score, Weights,
};
use crate::game::{Colour, Game, Point, Position};
use crate::record::{Diagram, Record, svg};
use crate::solve::Solver;

/// Ample for the few nodes that finish a forced line.
const SOLVER_MEMORY: usize = 4 << 20;

/// A move worth considering.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Candidate {
    /// The move.
    #[serde(rename = "move", serialize_with = "json::text")]
    pub point: Point,
    /// The move's mirror images in a symmetrical position, which are the same move.
    #[serde(serialize_with = "json::points")]
    pub twins: Vec<Point>,
    /// The move's value to the side that plays it.
    #[serde(flatten, serialize_with = "json::score")]
    pub score: Score,
    /// The principal variation after the move, from the opponent's reply on.
    #[serde(serialize_with = "json::points")]
    pub continuation: Vec<Point>,
    /// How much the mover wants the point, from 0 to 1.
    #[serde(serialize_with = "json::share")]
    pub offence: f64,
    /// How much the opponent wants the point, from 0 to 1.
    #[serde(serialize_with = "json::share")]
    pub defence: f64,
    /// What the move does, the most urgent first.
    pub reasons: Vec<Reason>,
}

impl Candidate {
    pub(super) fn new(
        position: &Position,
        line: &Line,
        appraisals: &[Appraisal],
        explainer: &mut MoveExplainer,
    ) -> Self {
        let point = line.moves[0];
        let appraisal = appraisals.iter().find(|appraisal| appraisal.point == point);
        Self {
            point,
            twins: position.twins(point),
            score: line.score,
            continuation: line.moves[1..].to_vec(),
            offence: appraisal.map_or(0.0, |appraisal| appraisal.offence.into()),
            defence: appraisal.map_or(0.0, |appraisal| appraisal.defence.into()),
            reasons: explainer.reasons(point),
        }
    }

    /// The move and its continuation.
    pub fn moves(&self) -> impl Iterator<Item = Point> {
        std::iter::once(self.point).chain(self.continuation.iter().copied())
    }
}

/// What a search has found, explained. It prints as a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AnalysisReport {
    /// The side whose moves these are.
    #[serde(serialize_with = "json::colour")]
    pub to_move: Colour,
    /// The last iteration.
    pub depth: u32,
    /// Moves made on the board.
    pub nodes: u64,
    /// The time taken.
    #[serde(serialize_with = "json::share")]
    pub seconds: f64,
    /// The chance of a draw after the best move.
    #[serde(serialize_with = "json::share")]
    pub draw: f64,
    /// A line for each distinct move, best first. Never empty.
    pub lines: Vec<Candidate>,
}

impl Engine {
    /// Searches as [`Engine::search`] does, and explains the result. Mirror images share one line.
    /// `progress` sees each finished depth.
    pub fn analyze(
        &mut self,
        position: &Position,
        request: &Request,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(&AnalysisReport),
    ) -> Result<AnalysisReport, NoLegalMove> {
        let mut reporter = AnalysisReporter::new(self, position);
        let request = request.clone().without_twins(position);
        let analysis = self.search(position, &request, stop, &mut |news| {
            if let Progress::Iteration(analysis) = news {
                progress(&reporter.report(analysis));
            }
        })?;
        Ok(reporter.report(&analysis))
    }

    /// Does as [`Engine::analyze`], but explains only the result. In a short search, explaining
    /// each depth would take much of the time.
    pub fn analyze_quietly(
        &mut self,
        position: &Position,
        request: &Request,
        stop: &AtomicBool,
    ) -> Result<AnalysisReport, NoLegalMove> {
        let request = request.clone().without_twins(position);
        let analysis = self.search(position, &request, stop, &mut |_| {})?;
        Ok(AnalysisReporter::new(self, position).report(&analysis))
    }
}

/// Explains the searches of one position.
struct AnalysisReporter<'a> {
    position: &'a Position,
    appraisals: Vec<Appraisal>,
    outlook: Outlook,
    explainer: MoveExplainer,
    weights: Vec<Arc<Weights>>,
    /// Made for the first forced line, since most short searches have none.
    solver: Option<Solver>,
}

impl<'a> AnalysisReporter<'a> {
    fn new(engine: &Engine, position: &'a Position) -> Self {
        Self {
            position,
            appraisals: engine.appraise(position),
            outlook: engine.outlook(position),
            explainer: MoveExplainer::new(position),
            weights: engine.settings.weights.clone(),
            solver: None,
        }
    }

    fn report(&mut self, analysis: &Analysis) -> AnalysisReport {
        let count = analysis.lines.len();
        AnalysisReport {
            to_move: self.position.to_move(),
            depth: analysis.depth,
            nodes: analysis.nodes,
            seconds: analysis.elapsed.as_secs_f64(),
            draw: self.outlook.chances(analysis.score()).draw,
            lines: analysis.lines.iter().map(|line| self.candidate(line, count)).collect(),
        }
    }

    fn candidate(&mut self, line: &Line, lines: usize) -> Candidate {
        let whole = line.score.is_forced().then(|| {
            let new_solver =
                || Solver::with_memory(SOLVER_MEMORY).with_weights(self.weights.clone());
            played_out(self.solver.get_or_insert_with(new_solver), self.position, line, lines)
        });
        let line = whole.as_ref().unwrap_or(line);
        Candidate::new(self.position, line, &self.appraisals, &mut self.explainer)
    }
}

impl AnalysisReport {
    /// The board of `game`, with each candidate's rank on its point and on those of its twins.
    pub fn diagram<'a>(&self, game: &'a Game) -> Diagram<'a> {
        let labels = self.lines.iter().zip(1_usize..).flat_map(|(line, rank)| {
            line.twins.iter().chain([&line.point]).map(move |&point| (point, rank.to_string()))
        });
        Diagram::new(game).labelled(labels)
    }

    /// An SVG picture of the offence and the defence of every point, side by side, in the last
    /// position of `record`, which is the one that was analysed.
    pub fn heat_maps(&self, engine: &Engine, record: &Record) -> String {
        let (game, setting, mover) = (record.game(), record.setting(), self.to_move);
        let appraisals = engine.appraise(game.position());
        let map = |colour, share: fn(&Appraisal) -> f32| {
            self.diagram(&game)
                .rows(record.rows)
                .heat(colour, appraisals.iter().map(|each| (each.point, share(each))))
        };
        svg::document(&[
            (format!("Offence: what {mover}, to move, wants"), map("#d11f1f", |each| each.offence)),
            (
                format!("Defence: what {} wants, in {setting}", !mover),
                map("#1558c9", |each| each.defence),
            ),
        ])
    }
}
