//! How much a search may spend, and how far ahead it may look.

use std::sync::atomic::{AtomicBool, Ordering};

use web_time::Instant;

use super::request::SolveRequest;
use crate::lines::Board;

/// Counts the moves made on the board, and says when to give up. The default has no limit.
#[derive(Default)]
pub(super) struct SolveBudget<'a> {
    stop: Option<&'a AtomicBool>,
    deadline: Option<Instant>,
    last_node: Option<u64>,
    nodes: u64,
    spent: bool,
}

impl<'a> SolveBudget<'a> {
    const NODES_BETWEEN_CHECKS: u64 = 256;

    /// The limits of `request`, with its clock started now.
    pub fn new(request: &SolveRequest, stop: &'a AtomicBool) -> Self {
        let deadline = request.time.and_then(|time| Instant::now().checked_add(time));
        Self { stop: Some(stop), deadline, last_node: request.nodes, nodes: 0, spent: false }
    }

    /// Allows no more than `nodes` from now on, and returns the limit to restore afterwards.
    pub fn cap(&mut self, nodes: u64) -> Option<u64> {
        let capped = self.nodes.saturating_add(nodes);
        self.last_node.replace(self.last_node.map_or(capped, |last| last.min(capped)))
    }

    /// Lifts a [`SolveBudget::cap`], given the limit that it returned.
    pub fn restore(&mut self, last_node: Option<u64>) {
        self.last_node = last_node;
        self.check();
    }

    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::NODES_BETWEEN_CHECKS) {
            self.check();
        }
    }

    fn check(&mut self) {
        self.spent = self.last_node.is_some_and(|last| self.nodes >= last)
            || self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether a limit has been reached. From then on, a search that finds no win has shown nothing.
    pub fn is_spent(&self) -> bool {
        self.spent
    }
}

/// The depth limit of a search for a shorter win: the ply by which the five must be made, if any.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PlyHorizon(Option<usize>);

impl PlyHorizon {
    pub fn within(plies: usize, board: &Board) -> Self {
        Self(Some(board.ply() + plies))
    }

    /// Whether there is room for so many more moves.
    pub fn allows(self, plies: usize, board: &Board) -> bool {
        self.0.is_none_or(|last| board.ply() + plies <= last)
    }

    /// Mixes into the key of a `position` the room that is left at its `ply`, and a `variant` for
    /// whatever else shapes its search, so that unlike searches share no hash table entry.
    pub fn key(self, position: u64, ply: usize, variant: u32) -> u64 {
        let room = self.0.map_or(0, |last| last.saturating_sub(ply) as u64 + 1);
        position ^ (room << 32 | u64::from(variant)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}
