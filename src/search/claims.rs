//! How threads divide a node's moves among them, as in ABDADA (Weill, 1996).
//!
//! All search the first move together. A thread claims each later move while it tests it, and the
//! others put that move off. If the move fails, the claim is replaced by the refutation, which the
//! others take on trust. The transposition table would not serve for that: each thread has its own history,
//! so each reduces a move a little differently, and half the entries would be just too shallow.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};

use super::PLY;
use crate::game::Point;
use crate::lines::Board;
use crate::score::Score;

/// A position in the tree: how many moves it is from the root, and its key.
pub type Place = (usize, u64);

/// Where a move leads.
pub fn place_after(board: &Board, point: Point) -> Place {
    (board.ply() + 1, board.key_after(point))
}

/// What one thread tells the others of a position. A lost claim only costs some repeated work.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Claim {
    /// Tells positions and iterations apart.
    check: [u8; 3],
    thread: u8,
    /// The depth of the test that has ended, or [`Claim::CLAIMED`].
    depth: i16,
    /// What the side to move was found to reach.
    score: i16,
}

impl Claim {
    const CLAIMED: i16 = i16::MIN;
}

/// The claims of one search. Each ply has a row, so that the many deep ones spare the few shallow.
pub struct ClaimTable(Vec<AtomicU64>);

impl ClaimTable {
    const ROWS: usize = 64;
    const COLUMNS: usize = 512;

    pub fn new(threads: usize) -> Self {
        Self(bytemuck::zeroed_vec(if threads > 1 { Self::ROWS * Self::COLUMNS } else { 0 }))
    }
}

/// One thread's use of the [`ClaimTable`].
pub struct Claims<'a> {
    slots: &'a [AtomicU64],
    least_depth: i32,
    thread: u8,
    /// Claims hold for one iteration only.
    pub iteration: u32,
}

impl<'a> Claims<'a> {
    /// A shallower test is over before another thread could profit from knowing of it.
    const LEAST_DEPTH: i32 = 3 * PLY;
    /// How far two threads' reductions of one move commonly differ.
    const LEEWAY: i32 = PLY / 2;

    pub fn new(ClaimTable(slots): &'a ClaimTable, thread: usize) -> Self {
        let least_depth = if slots.is_empty() { i32::MAX } else { Self::LEAST_DEPTH };
        Self { slots, least_depth, thread: thread as u8, iteration: 0 }
    }

    /// Whether the threads divide the moves of a node of `depth` among them.
    pub fn divide(&self, depth: i32) -> bool {
        depth >= self.least_depth
    }

    /// Whether another thread is testing the position.
    pub fn is_claimed(&self, place: Place) -> bool {
        self.read(place).is_some_and(|claim| claim.depth == Claim::CLAIMED)
    }

    /// The score that another thread has reached at `place`, in a test about as deep as `depth`.
    pub fn refutation(&self, place: Place, depth: i32) -> Option<Score> {
        let claim =
            self.read(place).filter(|claim| i32::from(claim.depth) >= depth - Self::LEEWAY)?;
        Some(Score(claim.score.into()))
    }

    pub fn claim(&self, place: Place) {
        self.write(place, Claim::CLAIMED, Score::ZERO);
    }

    /// Ends a claim. With no `refutation`, the others join in the search of the move.
    pub fn release(&self, place: Place, depth: i32, refutation: Option<Score>) {
        match refutation {
            Some(score) => self.write(place, depth as i16, score),
            None => self.slot(place).store(0, Relaxed),
        }
    }

    fn read(&self, place: Place) -> Option<Claim> {
        let claim: Claim = bytemuck::cast(self.slot(place).load(Relaxed));
        (claim.check == self.check(place) && claim.thread != self.thread).then_some(claim)
    }

    fn write(&self, place: Place, depth: i16, score: Score) {
        let (check, thread) = (self.check(place), self.thread);
        let claim = Claim { check, thread, depth, score: score.0 as i16 };
        self.slot(place).store(bytemuck::cast(claim), Relaxed);
    }

    fn check(&self, (_, key): Place) -> [u8; 3] {
        let [a, b, c, ..] = key.to_be_bytes();
        [a, b, c ^ self.iteration as u8]
    }

    fn slot(&self, (ply, key): Place) -> &AtomicU64 {
        &self.slots
            [ply % ClaimTable::ROWS * ClaimTable::COLUMNS + key as usize % ClaimTable::COLUMNS]
    }
}

/// The moves that a node has put off, best first.
pub struct Deferred<Move>(ArrayVec<Move, 16>);

impl<Move: Copy> Deferred<Move> {
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// The best move that is not claimed, or with none left, the best that is. `fresh` gives the
    /// moves in order, and is told how many are waiting here.
    #[inline(always)]
    pub fn next(
        &mut self,
        mut fresh: impl FnMut(usize) -> Option<Move>,
        is_claimed: impl Fn(Move) -> bool,
    ) -> Option<Move> {
        if let Some(released) = self.0.iter().position(|&waiting| !is_claimed(waiting)) {
            return Some(self.0.remove(released));
        }
        while let Some(next) = fresh(self.0.len()) {
            if !is_claimed(next) || self.0.try_push(next).is_err() {
                return Some(next);
            }
        }
        self.0.pop_at(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(point: u64) -> Place {
        (1, point.wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    #[test]
    fn a_claimed_move_waits_until_it_is_released_or_no_other_is_left() {
        let slots = ClaimTable::new(2);
        let (ours, theirs) = (Claims::new(&slots, 0), Claims::new(&slots, 1));
        theirs.claim(place(2));
        theirs.claim(place(3));
        let (mut moves, mut deferred) = (1..=5, Deferred::new());
        let mut next = || deferred.next(|_| moves.next(), |point| ours.is_claimed(place(point)));
        assert_eq!([next(), next()], [Some(1), Some(4)]);
        theirs.release(place(2), PLY, None);
        assert_eq!([next(), next(), next(), next()], [Some(2), Some(5), Some(3), None]);
    }

    #[test]
    fn a_refutation_serves_other_threads_in_one_iteration_at_about_its_depth() {
        let slots = ClaimTable::new(2);
        let (mut ours, theirs) = (Claims::new(&slots, 0), Claims::new(&slots, 1));
        let (here, depth) = (place(1), 4 * PLY);
        theirs.claim(here);
        assert_eq!(ours.refutation(here, -PLY), None);
        theirs.release(here, depth, Some(Score(-70)));
        assert!(!ours.is_claimed(here));
        assert_eq!(ours.refutation(here, depth + PLY / 2), Some(Score(-70)));
        assert_eq!(ours.refutation(here, depth + PLY), None);
        assert_eq!(ours.refutation(place(2), depth), None);
        assert_eq!(theirs.refutation(here, depth), None);
        ours.iteration += 1;
        assert_eq!(ours.refutation(here, depth), None);
    }
}
