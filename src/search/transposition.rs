//! The transposition table (TT, or hash table), which all threads share without locks.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::game::Point;
use crate::score::{Score, simd};

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Only the evaluation is known.
    None,
    Upper,
    Lower,
    Exact,
}

/// What is known of a position. A forced score counts from the position, not from the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    pub best: Option<Point>,
    pub score: Score,
    pub evaluation: Score,
    pub depth: i32,
    pub bound: Bound,
}

impl TtEntry {
    /// Depth is kept in steps of this much, rounded up so that it serves a search as deep.
    const GRAIN: i32 = 8;
    const NO_MOVE: u64 = Point::COUNT as u64 - 1;

    /// Whether the true score is known to lie on the stored score's side of `beta`.
    pub fn decides(&self, beta: Score) -> bool {
        let side = if self.score >= beta { Bound::Lower } else { Bound::Upper };
        self.bound == side || self.bound == Bound::Exact
    }

    fn pack(self, age: u8) -> u64 {
        u64::from(self.score.0 as u16)
            | u64::from(self.evaluation.0 as u16) << 16
            | self.best.map_or(Self::NO_MOVE, |point| point.index() as u64) << 32
            | (self.bound as u64) << 42
            | (((self.depth + Self::GRAIN - 1) / Self::GRAIN).clamp(0, 0xFFF) as u64) << 44
            | u64::from(age) << 56
    }

    fn unpack(data: u64) -> Self {
        let best = data >> 32 & Self::NO_MOVE;
        Self {
            score: Score((data as i16).into()),
            evaluation: Score(((data >> 16) as i16).into()),
            best: (best != Self::NO_MOVE).then(|| Point::from_index(best as usize)),
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact]
                [(data >> 42 & 3) as usize],
            depth: (data >> 44 & 0xFFF) as i32 * Self::GRAIN,
        }
    }
}

/// The key xor the data, and the data. A slot torn by two writers matches neither's key.
type Slot = [AtomicU64; 2];

/// The slots of one cache line.
const BUCKET: usize = 4;

/// Entries by key. Each search has an age, and entries older than `oldest` count as absent.
#[derive(Default)]
pub struct TranspositionTable {
    slots: Vec<Slot>,
    /// The first slot that starts a cache line. An aligned allocation would be zeroed by hand,
    /// which would delay the first move.
    first: usize,
    buckets: usize,
    age: u8,
    oldest: u8,
}

impl TranspositionTable {
    const BUCKET_BYTES: usize = BUCKET * size_of::<Slot>();

    /// Starts afresh with about `bytes`, unless the present size is `tolerable`.
    pub fn fit(&mut self, bytes: usize, tolerable: RangeInclusive<usize>) {
        let buckets = |bytes: usize| (bytes / Self::BUCKET_BYTES).max(1);
        if !(buckets(*tolerable.start())..=buckets(*tolerable.end())).contains(&self.buckets) {
            self.allocate(buckets(bytes));
        }
    }

    /// Takes fewer buckets if the system has no more memory.
    fn allocate(&mut self, buckets: usize) {
        *self = Self::default();
        match bytemuck::try_zeroed_vec::<Slot>((buckets + 1) * BUCKET) {
            Ok(slots) => {
                let first = slots.as_ptr().align_offset(Self::BUCKET_BYTES) % BUCKET;
                *self = Self { slots, first, buckets, age: 0, oldest: 1 };
            }
            Err(()) => self.allocate(buckets.div_ceil(2)),
        }
    }

    /// Ages the entries of all earlier searches.
    pub fn new_search(&mut self) {
        if self.age == u8::MAX - 1 {
            self.allocate(self.buckets);
        }
        self.age += 1;
    }

    /// Forgets everything so far, at no cost.
    pub fn clear(&mut self) {
        self.oldest = self.age + 1;
    }

    fn bucket(&self, key: u64) -> &[Slot] {
        let index = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        &self.slots[self.first + index * BUCKET..][..BUCKET]
    }

    pub fn prefetch(&self, key: u64) {
        let [first, _] = &self.bucket(key)[0];
        if cfg!(target_arch = "x86_64") {
            simd::prefetch(first);
        } else {
            // With no instruction for it, a load that nothing waits for is the next best.
            std::hint::black_box(first.load(Relaxed));
        }
    }

    /// A slot's key and data, unless it has been forgotten.
    fn read(&self, [check, data]: &Slot) -> Option<(u64, u64)> {
        let data = data.load(Relaxed);
        ((data >> 56) as u8 >= self.oldest).then(|| (check.load(Relaxed) ^ data, data))
    }

    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        let mut slots = self.bucket(key).iter().filter_map(|slot| self.read(slot));
        slots.find(|slot| slot.0 == key).map(|(_, data)| TtEntry::unpack(data))
    }

    /// Replaces the position's own slot, or else the one with the shallowest and oldest entry.
    pub fn store(&self, key: u64, entry: TtEntry) {
        let worth = |slot: &&Slot| match self.read(slot) {
            Some((found, _)) if found == key => i32::MIN,
            Some((_, data)) => {
                TtEntry::unpack(data).depth
                    - 4 * super::PLY * i32::from(self.age - (data >> 56) as u8)
            }
            None => i32::MIN + 1,
        };
        let [check, data] = self.bucket(key).iter().min_by_key(worth).expect("a bucket has slots");
        let packed = entry.pack(self.age);
        check.store(key ^ packed, Relaxed);
        data.store(packed, Relaxed);
    }
}
