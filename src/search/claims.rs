//! How threads divide a node's moves among them, as in ABDADA (Weill, 1996).
//!
//! All search the first move together. A thread claims each later move while it tests it, and the
//! others put that move off. When they come back to it, its result is in the table.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::PLY;

/// The keys of the positions that are being tested. A lost claim only costs some repeated work.
pub struct Claims {
    slots: Vec<AtomicU64>,
    least_depth: i32,
}

impl Claims {
    const SLOTS: usize = 1 << 12;
    /// A shallower test is over before another thread could profit from knowing of it.
    const LEAST_DEPTH: i32 = 3 * PLY;

    pub fn new(threads: usize) -> Self {
        match threads {
            ..=1 => Self { slots: Vec::new(), least_depth: i32::MAX },
            _ => Self { slots: bytemuck::zeroed_vec(Self::SLOTS), least_depth: Self::LEAST_DEPTH },
        }
    }

    /// Whether the moves of a node this deep are divided.
    pub fn divide(&self, depth: i32) -> bool {
        depth >= self.least_depth
    }

    pub fn holds(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    pub fn claim(&self, key: u64) -> Claim<'_> {
        let slot = self.slot(key);
        slot.store(key, Relaxed);
        Claim(slot)
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.slots[key as usize % Self::SLOTS]
    }
}

/// Lasts until it is dropped.
pub struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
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

    #[test]
    fn a_claimed_move_waits_until_it_is_released_or_no_other_is_left() {
        let claims = Claims::new(2);
        let (second, _third) = (claims.claim(2), claims.claim(3));
        let (mut moves, mut deferred) = (1..=5, Deferred::new());
        let mut next = || deferred.next(|_| moves.next(), |key| claims.holds(key));
        assert_eq!([next(), next()], [Some(1), Some(4)]);
        drop(second);
        assert_eq!([next(), next(), next(), next()], [Some(2), Some(5), Some(3), None]);
    }
}
