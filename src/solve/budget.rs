//! How much a search may spend, and how far ahead it may look.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::Request;
use crate::lines::Board;

/// Counts the moves made on the board, and says when to give up. The default has no limit.
#[derive(Default)]
pub(super) struct Budget<'a> {
    stop: Option<&'a AtomicBool>,
    deadline: Option<Instant>,
    last_node: Option<u64>,
    nodes: u64,
    spent: bool,
}

impl<'a> Budget<'a> {
    const NODES_BETWEEN_CHECKS: u64 = 256;

    /// Starts the clock.
    pub fn new(request: &Request, stop: &'a AtomicBool) -> Self {
        let deadline = request.time.and_then(|time| Instant::now().checked_add(time));
        Self { stop: Some(stop), deadline, last_node: request.nodes, nodes: 0, spent: false }
    }

    /// Allows no more than `nodes` from now on, and returns the limit to restore afterwards.
    pub fn cap(&mut self, nodes: u64) -> Option<u64> {
        let capped = self.nodes.saturating_add(nodes);
        self.last_node.replace(self.last_node.map_or(capped, |last| last.min(capped)))
    }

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

    /// Once this holds, a search that finds nothing has shown nothing.
    pub fn is_spent(&self) -> bool {
        self.spent
    }
}

/// The ply of the board by which the five must be made, if there is one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Horizon(Option<usize>);

impl Horizon {
    pub fn within(plies: usize, board: &Board) -> Self {
        Self(Some(board.ply() + plies))
    }

    /// Whether there is room for so many more moves.
    pub fn allows(self, plies: usize, board: &Board) -> bool {
        self.0.is_none_or(|last| board.ply() + plies <= last)
    }

    /// Mixes into the key of a `position` the room that is left at its `ply`, and a number for
    /// whatever else shapes its search.
    pub fn key(self, position: u64, ply: usize, manner: u32) -> u64 {
        let room = self.0.map_or(0, |last| last.saturating_sub(ply) as u64 + 1);
        position ^ (room << 32 | u64::from(manner)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}
