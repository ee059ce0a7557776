//! Proof and disproof numbers: how a node's follow from its moves', and which move to work on.
//!
//! The textbook sums count too much here. One attack often beats several defences, one defence
//! often stops several attacks, and a counter-four mostly leads back to the same fight. So a sum
//! takes its largest term in full and only a share of the others.

use crate::game::Point;

/// In sixteenths, the share of each further attack in a disproof number.
const ATTACK_SHARE: u32 = 2;
/// The share of each further quiet defence in a proof number.
const DEFENCE_SHARE: u32 = 8;
/// The share of each counter-four in a proof number.
const COUNTER_SHARE: u32 = 1;
/// The share of the square root of the work spent in a proof number.
const WORK_SHARE: u32 = 6;
/// How far the best move's number may pass the second's, in sixteenths and outright. Without this
/// the search would keep switching between the two.
const OVERRUN_SHARE: u32 = 3;
const OVERRUN: u32 = 56;

/// The estimated work to show that the attacker wins, and to show that it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Numbers {
    pub proof: u32,
    pub disproof: u32,
    /// Once proved, the moves of both sides up to the five.
    pub plies: u16,
}

impl Numbers {
    const INFINITE: u32 = u32::MAX / 4;
    pub const DISPROVED: Self = Self::new(Self::INFINITE, 0);
    /// As a limit, this is reached only by a settled node.
    pub const UNLIMITED: Self = Self::new(Self::INFINITE, Self::INFINITE);

    pub const fn new(proof: u32, disproof: u32) -> Self {
        Self { proof, disproof, plies: 0 }
    }

    pub const fn proved(plies: usize) -> Self {
        Self { proof: 0, disproof: Self::INFINITE, plies: plies as u16 }
    }

    pub fn is_proved(self) -> bool {
        self.proof == 0
    }

    pub fn is_settled(self) -> bool {
        self.proof == 0 || self.disproof == 0
    }

    pub fn reach(self, limit: Self) -> bool {
        self.proof >= limit.proof || self.disproof >= limit.disproof
    }

    /// Transpositions count twice, so sums could grow until they looked settled.
    fn unsettled(proof: u64, disproof: u64) -> Self {
        let finite = |number: u64| number.min(u64::from(Self::INFINITE) / 2) as u32;
        Self::new(finite(proof), finite(disproof))
    }

    fn raised(self, proof: u32, disproof: u32) -> Self {
        let raise = |number: u32, by: u32| (number + by).min(Self::INFINITE);
        Self::new(raise(self.proof, proof), raise(self.disproof, disproof))
    }
}

/// A move, and what is known of the position after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub point: Point,
    /// What choosing this move adds to its mover's number. Unlikely moves cost more.
    pub cost: u16,
    /// Whether it is a four that the defender is free to play or not.
    pub is_counter: bool,
    pub numbers: Numbers,
}

/// The numbers of a node, and the move to work on until it reaches `limit`.
pub(super) struct Choice {
    pub numbers: Numbers,
    pub index: usize,
    pub limit: Numbers,
}

impl Choice {
    fn settled(numbers: Numbers) -> Self {
        Self { numbers, index: 0, limit: numbers }
    }
}

/// Some moves of a node: the two least of the mover's numbers, and the sum of the other side's.
struct Moves {
    index: usize,
    least: u32,
    second: u32,
    most: u32,
    sum: u64,
}

impl Moves {
    const NONE: Self =
        Self { index: 0, least: Numbers::INFINITE, second: Numbers::INFINITE, most: 0, sum: 0 };

    fn add(&mut self, index: usize, movers: u32, others: u32) {
        self.second = self.second.min(movers.max(self.least));
        if movers < self.least {
            (self.least, self.index) = (movers, index);
        }
        self.most = self.most.max(others);
        self.sum += u64::from(others);
    }

    fn total(&self, share: u32) -> u64 {
        u64::from(self.most) + part(self.sum - u64::from(self.most), share)
    }

    /// How far the least may rise before another move has its turn, or the node reaches `limit`.
    fn room(&self, limit: u32) -> u32 {
        let overrun = part(self.second.into(), OVERRUN_SHARE) as u32 + OVERRUN;
        limit.min(self.second + overrun).saturating_sub(self.least)
    }
}

fn part(number: u64, sixteenths: u32) -> u64 {
    number * u64::from(sixteenths) / 16
}

/// At the attacker's turn, one move has to win.
pub(super) fn choose_attack(edges: &[Edge], limit: Numbers) -> Choice {
    let mut moves = Moves::NONE;
    for (index, &Edge { numbers, cost, .. }) in edges.iter().enumerate() {
        if numbers.is_proved() {
            return Choice::settled(Numbers::proved(usize::from(numbers.plies) + 1));
        }
        moves.add(index, numbers.proof + u32::from(cost), numbers.disproof);
    }
    if moves.sum == 0 {
        return Choice::settled(Numbers::DISPROVED);
    }
    let numbers = Numbers::unsettled(moves.least.into(), moves.total(ATTACK_SHARE));
    let spare = limit.disproof.saturating_sub(numbers.disproof);
    let limit = edges[moves.index].numbers.raised(moves.room(limit.proof), spare);
    Choice { numbers, index: moves.index, limit }
}

/// At the defender's turn, every move has to lose. Those not in `edges` lose within `plies`.
///
/// Counter-fours wait until the quiet defences are beaten, whose proofs then guide theirs.
/// The `work` spent so far adds to the proof number, so that no attack holds the search for ever.
pub(super) fn choose_defence(edges: &[Edge], mut plies: u16, work: u64, limit: Numbers) -> Choice {
    let (mut quiet, mut counters) = (Moves::NONE, Moves::NONE);
    for (index, &Edge { numbers, cost, is_counter, .. }) in edges.iter().enumerate() {
        if numbers.disproof == 0 {
            return Choice::settled(Numbers::DISPROVED);
        } else if numbers.is_proved() {
            plies = plies.max(numbers.plies + 1);
        } else {
            let moves = if is_counter { &mut counters } else { &mut quiet };
            moves.add(index, numbers.disproof + u32::from(cost), numbers.proof);
        }
    }
    let (moves, proof) = match (quiet.sum, counters.sum) {
        (0, 0) => return Choice::settled(Numbers::proved(plies.into())),
        (0, _) => (&counters, counters.total(COUNTER_SHARE)),
        _ => (&quiet, quiet.total(DEFENCE_SHARE) + part(counters.sum, COUNTER_SHARE)),
    };
    let proof = proof + part((work as f32).sqrt() as u64, WORK_SHARE);
    let numbers = Numbers::unsettled(proof, moves.least.into());
    let spare = limit.proof.saturating_sub(numbers.proof);
    let limit = edges[moves.index].numbers.raised(spare, moves.room(limit.disproof));
    Choice { numbers, index: moves.index, limit }
}
