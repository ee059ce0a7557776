//! The quiescence search: a quick look for a victory by continuous fours (VCF) at the leaves.
//!
//! A win that it finds is certain. It may miss one, since it tries only fours that lead somewhere.

use arrayvec::ArrayVec;

use crate::game::{Colour, Point};
use crate::lines::{Board, LineThreat, Verdict};

/// A forced win by fours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VcfWin {
    /// The first move of the win.
    pub point: Point,
    /// The moves of both sides up to the five.
    pub plies: usize,
}

/// The VCF search, and its cache of positions where it failed.
pub struct VcfSearch {
    failures: Box<[u64; Self::SLOTS]>,
    /// Mixed into every key, so that changing it forgets all failures at no cost.
    salt: u64,
    nodes: u64,
    last_node: u64,
}

impl Default for VcfSearch {
    fn default() -> Self {
        Self { failures: bytemuck::zeroed_box(), salt: 0, nodes: 0, last_node: 0 }
    }
}

impl VcfSearch {
    const SLOTS: usize = 1 << 12;
    const WIDEST: usize = 32;

    /// Forgets the failures, and counts nodes from zero.
    pub fn reset(&mut self) {
        self.salt = self.salt.wrapping_add(0x9E37_79B9_7F4A_7C15);
        self.nodes = 0;
    }

    /// The moves made on the board since the last reset.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Looks for a win for the side to move, in about `budget` moves on the board. The board's
    /// verdict must be [`Verdict::Open`], and it is left as it was.
    #[inline]
    pub fn find(&mut self, board: &mut Board, budget: u64) -> Option<VcfWin> {
        if !board.can_make_four(board.to_move()) {
            return None;
        }
        self.last_node = self.nodes + budget;
        self.attack(board, None)
    }

    /// Tries the fours that lead somewhere and use the stone played `last`.
    fn attack(&mut self, board: &mut Board, last: Option<Point>) -> Option<VcfWin> {
        let attacker = board.to_move();
        let fours: ArrayVec<Point, { Self::WIDEST }> = board
            .fours(attacker)
            .filter(|&four| last.is_none_or(|last| share_a_window(four, last)))
            .filter(|&four| leads_somewhere(board, four, attacker))
            .take(Self::WIDEST)
            .collect();
        // The top of the search tries more fours, so its failures are kept apart.
        let key = board.key() ^ self.salt ^ u64::from(last.is_none());
        let slot = (board.key() >> 32) as usize % Self::SLOTS;
        if fours.is_empty() || self.nodes >= self.last_node || self.failures[slot] == key {
            return None;
        }
        for four in fours {
            if !board.is_forbidden(four, attacker)
                && let Some(win) = self.play_four(board, four)
            {
                return Some(win);
            }
        }
        self.failures[slot] = key;
        None
    }

    fn play_four(&mut self, board: &mut Board, four: Point) -> Option<VcfWin> {
        self.nodes += 1;
        board.make(four);
        let plies = match board.verdict() {
            Verdict::Loss => Some(3),
            Verdict::Forced(blocks) => blocks.into_iter().try_fold(0, |longest, block| {
                self.nodes += 1;
                board.make(block);
                let rest = self.go_on(board, four);
                board.undo();
                Some(longest.max(2 + rest?))
            }),
            Verdict::Win { .. } | Verdict::Open => None,
        };
        board.undo();
        plies.map(|plies| VcfWin { point: four, plies })
    }

    /// The length of the attacker's win after a block.
    fn go_on(&mut self, board: &mut Board, last: Point) -> Option<usize> {
        let win = match board.verdict() {
            Verdict::Win { plies, .. } => return Some(plies),
            Verdict::Loss => None,
            Verdict::Open => self.attack(board, Some(last)),
            // The block made a four, so the attack goes on only if stopping that makes one too.
            Verdict::Forced(blocks) => blocks.into_iter().find_map(|block| {
                let is_four =
                    board.lines_with(block, board.to_move(), LineThreat::Four).count() > 0;
                is_four.then(|| self.play_four(board, block))?
            }),
        };
        win.map(|win| win.plies)
    }
}

fn share_a_window(a: Point, b: Point) -> bool {
    let (across, down) = (a.x().abs_diff(b.x()), a.y().abs_diff(b.y()));
    (across.max(down) <= 4) & ((across == 0) | (down == 0) | (across == down))
}

/// Whether a four also builds on a second line, or may force a forbidden block.
fn leads_somewhere(board: &Board, four: Point, attacker: Colour) -> bool {
    board.lines_with(four, attacker, LineThreat::OpenTwo).count() >= 2
        || board.rule().restricts(!attacker)
            && board
                .blocks_after(four, attacker)
                .any(|block| !board.is_surely_allowed(block, !attacker))
}
