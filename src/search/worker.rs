//! What one thread searches with, and when it stops.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use super::claims::Claims;
use super::order::{History, MoveList};
use super::table::Table;
use super::{Fours, MAX_PLY, Tuning};
use crate::game::Point;
use crate::lines::Board;
use crate::score::Evaluator;

/// What all threads of one search share.
pub struct Shared<'a> {
    pub table: &'a Table,
    /// Set by the caller.
    pub stop: &'a AtomicBool,
    /// Set when any thread has the answer.
    pub done: AtomicBool,
    pub nodes: AtomicU64,
    pub node_limit: u64,
    pub deadline: Option<Instant>,
}

/// What a node keeps while its children are searched.
#[derive(Default)]
pub struct Frame {
    pub moves: MoveList,
    /// The best line from here, on the principal variation.
    pub line: Vec<Point>,
    /// The last move to cause a cut-off at this ply.
    pub killer: Option<Point>,
}

/// What a thread keeps between searches, so that a short one allocates little.
#[derive(Default)]
pub struct Memory {
    pub fours: Fours,
    pub history: History,
    pub frames: Vec<Frame>,
}

/// One thread's search.
pub struct Worker<'a> {
    pub board: Board,
    pub evaluator: Evaluator,
    pub tuning: Tuning,
    pub memory: &'a mut Memory,
    pub shared: &'a Shared<'a>,
    pub claims: Claims<'a>,
    /// Once this is set, scores mean nothing and the search unwinds.
    pub stopped: bool,
    /// The first iteration is short and always ends, so that there is a sound move to give.
    pub may_stop: bool,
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
        memory: &'a mut Memory,
        shared: &'a Shared<'a>,
        claims: Claims<'a>,
    ) -> Self {
        memory.fours.reset();
        memory.history = History::default();
        memory.frames.resize_with(MAX_PLY + 2, Frame::default);
        memory.frames.iter_mut().for_each(|frame| frame.killer = None);
        Self {
            board,
            evaluator,
            tuning,
            memory,
            shared,
            claims,
            stopped: false,
            may_stop: false,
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

    /// The moves that this thread has made on the board.
    pub fn nodes(&self) -> u64 {
        self.moves_made + self.memory.fours.nodes()
    }

    /// Adds this thread's new nodes to the count of all threads, and returns that.
    pub fn share_nodes(&mut self) -> u64 {
        let new = self.nodes() - self.nodes_shared;
        self.nodes_shared += new;
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    pub fn poll(&mut self) {
        let left = self.shared.node_limit.saturating_sub(self.share_nodes());
        self.next_poll = self.nodes() + left.min(Self::POLL_INTERVAL);
        let Shared { stop, done, deadline, .. } = self.shared;
        self.stopped = self.may_stop
            && (left == 0
                || stop.load(Relaxed)
                || done.load(Relaxed)
                || deadline.is_some_and(|deadline| Instant::now() >= deadline));
    }

    /// The frame of the position on the board.
    pub fn frame(&mut self) -> &mut Frame {
        &mut self.memory.frames[self.board.ply()]
    }

    /// Makes `point`, and the line just found after it, the best line from here.
    pub fn adopt_line(&mut self, point: Point) {
        let [here, child, ..] = &mut self.memory.frames[self.board.ply()..] else { unreachable!() };
        here.line.clear();
        here.line.push(point);
        here.line.extend_from_slice(&child.line);
    }
}
