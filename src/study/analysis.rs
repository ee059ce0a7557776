//! The best lines of a position, each with its reasons.

use std::sync::atomic::AtomicBool;

use serde::Serialize;

use super::ending::played_out;
use super::{Explainer, Reason, json};
use crate::engine::{Analysis, Appraisal, Engine, Line, NoLegalMove, Progress, Request, Score};
use crate::game::{Colour, Game, Point, Position};
use crate::record::{Diagram, svg};
use crate::solve::Solver;

/// A move worth considering.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Candidate {
    /// The move.
    #[serde(rename = "move", serialize_with = "json::text")]
    pub point: Point,
    /// Its value to the side that plays it.
    #[serde(flatten, serialize_with = "json::score")]
    pub score: Score,
    /// The play expected after it, from the opponent's reply on.
    #[serde(serialize_with = "json::points")]
    pub continuation: Vec<Point>,
    /// How much the mover wants the point, from 0 to 1.
    #[serde(serialize_with = "json::share")]
    pub offence: f64,
    /// How much the opponent wants it.
    #[serde(serialize_with = "json::share")]
    pub defence: f64,
    /// What it does.
    pub reasons: Vec<Reason>,
}

impl Candidate {
    pub(super) fn new(line: &Line, appraisals: &[Appraisal], explainer: &mut Explainer) -> Self {
        let point = line.moves[0];
        let appraisal = appraisals.iter().find(|appraisal| appraisal.point == point);
        Self {
            point,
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
pub struct Report {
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
    /// Best first. Never empty.
    pub lines: Vec<Candidate>,
}

/// As [`Engine::search`], with the result of each iteration explained.
pub fn analyze(
    engine: &mut Engine,
    position: &Position,
    request: &Request,
    stop: &AtomicBool,
    progress: &mut dyn FnMut(&Report),
) -> Result<Report, NoLegalMove> {
    let appraisals = engine.appraise(position);
    let outlook = engine.outlook(position);
    let (mut explainer, mut solver) = (Explainer::new(position), Solver::default());
    let mut explain = |analysis: &Analysis| Report {
        to_move: position.to_move(),
        depth: analysis.depth,
        nodes: analysis.nodes,
        seconds: analysis.elapsed.as_secs_f64(),
        draw: outlook.chances(analysis.score()).draw,
        lines: analysis
            .lines
            .iter()
            .map(|line| played_out(&mut solver, position, line, analysis.lines.len()))
            .map(|line| Candidate::new(&line, &appraisals, &mut explainer))
            .collect(),
    };
    let analysis = engine.search(position, request, stop, &mut |news| {
        if let Progress::Iteration(analysis) = news {
            progress(&explain(analysis));
        }
    })?;
    Ok(explain(&analysis))
}

impl Report {
    /// The board of `game`, with the candidates numbered.
    pub fn diagram<'a>(&self, game: &'a Game) -> Diagram<'a> {
        Diagram::new(game).ranking(self.lines.iter().map(|line| line.point))
    }
}

/// A picture of the offence and the defence of every point, side by side.
pub fn heat_maps(engine: &Engine, game: &Game, report: &Report) -> String {
    let appraisals = engine.appraise(game.position());
    let map = |colour, share: fn(&Appraisal) -> f32| {
        report.diagram(game).heat(colour, appraisals.iter().map(|each| (each.point, share(each))))
    };
    let mover = report.to_move;
    svg::document(&[
        (format!("Offence: what {mover}, to move, wants"), map("#d11f1f", |each| each.offence)),
        (format!("Defence: what {} wants", !mover), map("#1558c9", |each| each.defence)),
    ])
}
