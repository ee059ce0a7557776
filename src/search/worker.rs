//! What one thread searches with, and when it stops.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use web_time::Instant;

use super::claims::Claims;
use super::order::{History, MovePicker};
use super::transposition::TranspositionTable;
use super::{MAX_PLY, Tuning, VcfSearch};
use crate::game::Point;
use crate::lines::Board;
use crate::score::{Evaluator, Score};

/// What all threads of one search share.
pub struct SharedState<'a> {
    pub table: &'a TranspositionTable,
    /// Set by the caller to end the search.
    pub stop: &'a AtomicBool,
    /// Set when any thread has the answer.
    pub done: AtomicBool,
    pub nodes: AtomicU64,
    pub deadline: Option<Instant>,
}

impl<'a> SharedState<'a> {
    pub fn new(
        table: &'a TranspositionTable,
        stop: &'a AtomicBool,
        deadline: Option<Instant>,
    ) -> Self {
        Self { table, stop, done: AtomicBool::new(false), nodes: AtomicU64::new(0), deadline }
    }
}

/// A position that the search evaluated.
pub struct EvaluatedPosition {
    /// Every move on the board that led to it.
    pub moves: Vec<Point>,
    /// The position's static evaluation.
    pub evaluation: Score,
}

/// What a node keeps while its children are searched.
#[derive(Default)]
pub struct StackFrame {
    pub moves: MovePicker,
    /// The principal variation (PV) from this node.
    pub pv: Vec<Point>,
    /// The killer move: the last to cause a cut-off at this ply.
    pub killer: Option<Point>,
}

/// What a thread keeps between searches, so that a short one allocates little.
#[derive(Default)]
pub struct ThreadData {
    pub vcf: VcfSearch,
    pub history: History,
    pub stack: Vec<StackFrame>,
}

/// One thread's search.
pub struct Worker<'a> {
    pub board: Board,
    pub evaluator: Evaluator,
    pub tuning: Tuning,
    pub data: &'a mut ThreadData,
    pub shared: &'a SharedState<'a>,
    pub claims: Claims<'a>,
    /// Once this is set, scores mean nothing and the search unwinds.
    pub stopped: bool,
    /// The main thread's first iteration is short and always ends, so that there is a sound move to give.
    pub may_stop: bool,
    /// The search stops when all threads together have made this many moves.
    pub node_limit: u64,
    /// Each evaluated position whose key is below this goes into `sampled`. In play none does.
    pub sampled_keys: u64,
    pub sampled: Vec<EvaluatedPosition>,
    moves_made: u64,
    nodes_shared: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    const POLL_INTERVAL: u64 = 256;

    pub fn new(
        board: Board,
        evaluator: Evaluator,
        tuning: Tuning,
        data: &'a mut ThreadData,
        shared: &'a SharedState<'a>,
        claims: Claims<'a>,
    ) -> Self {
        data.vcf.reset();
        data.history = History::default();
        data.stack.resize_with(MAX_PLY + 2, StackFrame::default);
        data.stack.iter_mut().for_each(|frame| frame.killer = None);
        Self {
            board,
            evaluator,
            tuning,
            data,
            shared,
            claims,
            stopped: false,
            may_stop: false,
            node_limit: u64::MAX,
            sampled_keys: 0,
            sampled: Vec::new(),
            moves_made: 0,
            nodes_shared: 0,
            next_poll: 0,
        }
    }

    /// Plays a move for as long as `search` takes.
    #[inline]
    pub fn after<T>(&mut self, point: Point, search: impl FnOnce(&mut Self) -> T) -> T {
        self.shared.table.prefetch(self.board.key_after(point));
        self.board.make(point);
        self.moves_made += 1;
        if self.nodes() >= self.next_poll {
            self.poll();
        }
        let result = search(self);
        self.board.undo();
        result
    }

    /// The static evaluation of the position on the board.
    #[inline]
    pub fn evaluate(&mut self) -> Score {
        let evaluation = self.evaluator.value(&self.board);
        if self.board.key() < self.sampled_keys {
            self.sample(evaluation);
        }
        evaluation
    }

    #[cold]
    fn sample(&mut self, evaluation: Score) {
        let moves = self.board.steps().iter().filter_map(|step| step.point).collect();
        self.sampled.push(EvaluatedPosition { moves, evaluation });
    }

    /// The moves that this thread has made on the board.
    pub fn nodes(&self) -> u64 {
        self.moves_made + self.data.vcf.nodes()
    }

    /// Adds this thread's new nodes to the count of all threads, and returns that.
    pub fn share_nodes(&mut self) -> u64 {
        let new = self.nodes() - self.nodes_shared;
        self.nodes_shared += new;
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    pub fn poll(&mut self) {
        let left = self.node_limit.saturating_sub(self.share_nodes());
        self.next_poll = self.nodes() + left.min(Self::POLL_INTERVAL);
        let SharedState { stop, done, deadline, .. } = self.shared;
        self.stopped = self.may_stop
            && (left == 0
                || stop.load(Relaxed)
                || done.load(Relaxed)
                || deadline.is_some_and(|deadline| Instant::now() >= deadline));
    }

    /// The search stack's frame for the position on the board.
    pub fn frame(&mut self) -> &mut StackFrame {
        &mut self.data.stack[self.board.ply()]
    }

    /// Makes `point`, and the line just found after it, this node's principal variation.
    pub fn update_pv(&mut self, point: Point) {
        let [here, child, ..] = &mut self.data.stack[self.board.ply()..] else { unreachable!() };
        here.pv.clear();
        here.pv.push(point);
        here.pv.extend_from_slice(&child.pv);
    }
}
