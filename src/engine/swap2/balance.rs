//! Two stones that bring a position to a given score.

use std::sync::atomic::AtomicBool;

use web_time::Instant;

use crate::engine::{Analysis, Engine, Goal, Limits, Line, NoLegalMove, Progress, Request, Score};
use crate::game::{Point, Position};

/// How many first stones enter the successive halving, whose rounds each drop the worse half.
const CANDIDATES: usize = 8;
/// The first stone gives away this much, so that many second stones can restore the balance.
const SLACK: i32 = 60;
/// Keeps the rounds short when the search has no limit, and ends only on being stopped.
const MOST_NODES_A_ROUND: u64 = 1_000_000;
/// The rounds, and the listing of the candidates, each take one part in so many of the limits.
const PARTS: u32 = 8;

/// One of `parts` equal parts of what `request` allows, starting now.
pub(super) fn part(request: &Request, parts: u32) -> Request {
    let Limits { clock, nodes, depth } = request.limits;
    let timed = clock.budget().map(|budget| Limits::time(budget.usual / parts));
    let nodes = nodes.map(|nodes| nodes.div_ceil(parts.into()));
    let limits = Limits { nodes, depth, ..timed.unwrap_or_default() };
    Request { limits, started: Instant::now(), ..request.clone() }
}

/// What `request` still allows once `spent` nodes have been searched. Its clock has run on.
pub(super) fn remainder(request: &Request, spent: u64) -> Request {
    let nodes = request.limits.nodes.map(|nodes| nodes.saturating_sub(spent).max(1));
    Request { limits: Limits { nodes, ..request.limits }, ..request.clone() }
}

/// The limits of one candidate among `share` in a round of the halving.
fn trial(request: &Request, share: usize) -> Request {
    let mut trial = part(request, PARTS * share as u32);
    let most = MOST_NODES_A_ROUND / share as u64;
    trial.limits.nodes = Some(trial.limits.nodes.map_or(most, |nodes| nodes.min(most)));
    trial
}

impl Engine {
    /// Finds a move and a reply after which the side to move has a score near `target`. They are
    /// the first two moves of the one line. [`Goal::Balance`] finds a single such stone.
    pub fn balance_two(
        &mut self,
        position: &Position,
        target: Score,
        request: &Request,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Analysis, NoLegalMove> {
        let goal = Goal::Balance(target - SLACK);
        let listing = Request { goal, lines: CANDIDATES, ..trial(request, 1) };
        let listed = self.search(position, &listing, stop, &mut |_| {})?;
        let mut spent = listed.nodes;
        let mut firsts: Vec<Point> = listed.lines.iter().map(|line| line.moves[0]).collect();

        let request = Request { goal: Goal::Balance(-target), lines: 1, ..request.clone() };
        while firsts.len() > 1 {
            let share = firsts.len();
            firsts.sort_by_cached_key(|&first| {
                let trial = trial(&request, share);
                let pair = self.reply_to(position, first, &trial, stop, &mut |_| {});
                spent += pair.as_ref().map_or(0, |pair| pair.nodes);
                pair.map_or(u32::MAX, |pair| pair.score().0.abs_diff(target.0))
            });
            firsts.truncate(share / 2);
        }
        let pair =
            self.reply_to(position, firsts[0], &remainder(&request, spent), stop, progress)?;
        Ok(Analysis { nodes: spent + pair.nodes, ..pair })
    }

    /// Searches the position after `first`, and tells of it as seen from before that move.
    fn reply_to(
        &mut self,
        position: &Position,
        first: Point,
        request: &Request,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Analysis, NoLegalMove> {
        let mut after = position.clone();
        after.play(first).map_err(|_| NoLegalMove)?;
        let mut relay = |news: Progress<'_>| match news {
            Progress::Iteration(reply) => progress(Progress::Iteration(&led_by(first, reply))),
            other => progress(other),
        };
        self.search(&after, request, stop, &mut relay).map(|reply| led_by(first, &reply))
    }
}

/// The analysis of a position, as seen from before the move `first` that led to it.
pub(super) fn led_by(first: Point, analysis: &Analysis) -> Analysis {
    let lead = |line: &Line| Line { score: -line.score, moves: [&[first], &*line.moves].concat() };
    Analysis { lines: analysis.lines.iter().map(lead).collect(), ..*analysis }
}
