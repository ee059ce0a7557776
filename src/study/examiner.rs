//! What a review asks the search and the solver about one position.

use std::sync::atomic::AtomicBool;
use web_time::Instant;

use super::Judgement;
use super::forced_line::played_out;
use crate::engine::{Engine, Goal, Limits, Line, Request, Score};
use crate::game::{Game, Move, Point, Position};
use crate::solve::{SolveRequest, Solver};

/// The solver gets one part in so many of a position's time or nodes.
const SOLVER_PART: u32 = 4;
/// The solver's nodes when the only limit is a depth.
const SOLVER_NODES: u64 = 50_000;
const SOLVER_MEMORY: usize = 32 << 20;
/// How many rivals that turn out to lose are set aside, each at the cost of another search.
const RETRIES: usize = 3;

/// The engine and the solver of one review, with the limits for each position.
pub struct PositionExaminer<'a> {
    pub engine: &'a mut Engine,
    solver: Solver,
    limits: Limits,
    stop: &'a AtomicBool,
}

impl<'a> PositionExaminer<'a> {
    pub fn new(engine: &'a mut Engine, limits: Limits, stop: &'a AtomicBool) -> Self {
        let weights = engine.settings.weights.clone();
        Self {
            engine,
            solver: Solver::with_memory(SOLVER_MEMORY).with_weights(weights),
            limits,
            stop,
        }
    }

    /// The value of a game's last position to the side that would move next.
    pub fn last_value(&mut self, game: &Game) -> Score {
        let (position, started) = (game.position(), Instant::now());
        match game.outcome().map(|outcome| outcome.winner()) {
            Some(Some(winner)) if winner == position.to_move() => Score::win_in(0),
            Some(Some(_)) => Score::loss_in(0),
            Some(None) => Score::ZERO,
            None => self
                .proved_win(position)
                .or_else(|| self.best_line(position, &[], started))
                .map_or(Score::ZERO, |line| line.score),
        }
    }

    /// The score of the move `played`, which is `score` unless it is proved to win, and the best
    /// line that starts with another move, which is no mirror image of it either.
    pub fn examine(
        &mut self,
        position: &Position,
        played: Move,
        score: Score,
    ) -> (Score, Option<Line>) {
        let started = Instant::now();
        let with_twins = |point| position.twins(point).into_iter().chain([point]);
        let mut excluded: Vec<Point> = played.point().into_iter().flat_map(with_twins).collect();
        let win = if score.is_win() { None } else { self.proved_win(position) };
        let score = match win {
            Some(win) if !excluded.contains(&win.moves[0]) => return (score, Some(win)),
            Some(win) => win.score,
            None => score,
        };
        let mut rival = self.best_line(position, &excluded, started);
        // A move is not blamed for failing to be another that loses too.
        for _ in 0..RETRIES {
            let Some(line) = &rival else { break };
            if Judgement::of(score, line.score).is_none() || !self.is_refuted(position, line) {
                break;
            }
            excluded.extend(with_twins(line.moves[0]));
            rival = self.best_line(position, &excluded, Instant::now());
        }
        (score, rival)
    }

    fn is_refuted(&mut self, position: &Position, line: &Line) -> bool {
        let mut after = position.clone();
        !line.score.is_win()
            && after.play(line.moves[0]).is_ok()
            && self.proved_win(&after).is_some()
    }

    fn proved_win(&mut self, position: &Position) -> Option<Line> {
        let time = self.limits.clock.budget().map(|budget| budget.most / SOLVER_PART);
        let nodes = self.limits.nodes.map(|nodes| nodes / u64::from(SOLVER_PART));
        let nodes = nodes.or(time.is_none().then_some(SOLVER_NODES));
        let request = SolveRequest { shortest: true, time, nodes, ..SolveRequest::default() };
        let answer = self.solver.solve(position, &request, self.stop);
        answer.win().map(|win| Line { score: Score::win_in(win.plies), moves: win.line.clone() })
    }

    /// The best line whose move is not `excluded`, if there is a legal one.
    fn best_line(
        &mut self,
        position: &Position,
        excluded: &[Point],
        started: Instant,
    ) -> Option<Line> {
        let request = Request {
            goal: Goal::Analyse,
            excluded: excluded.to_vec(),
            started,
            ..self.limits.into()
        };
        let request = request.without_twins(position);
        let analysis = self.engine.search(position, &request, self.stop, &mut |_| {}).ok()?;
        let line = analysis.lines.iter().find(|line| !excluded.contains(&line.moves[0]))?;
        Some(played_out(&mut self.solver, position, line, 1))
    }
}
