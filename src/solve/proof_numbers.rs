//! Proof and disproof numbers: how a node's follow from its children's, and which child is the
//! most proving. The attacker moves at OR nodes, and the defender at AND nodes.
//!
//! The textbook sums count too much here. One attack often beats several defences, one defence
//! often stops several attacks, and a counter-four mostly leads back to the same fight. So a sum
//! takes its largest term in full and only a share of the others, much as weak proof-number search
//! does.

use crate::game::Point;

/// In sixteenths, the share of each further attack in a disproof number.
const ATTACK_SHARE: u32 = 2;
/// In sixteenths, the share of each further quiet defence in a proof number.
const DEFENCE_SHARE: u32 = 8;
/// In sixteenths, the share of each counter-four in a proof number.
const COUNTER_SHARE: u32 = 1;
/// In sixteenths, the share of the square root of the work spent in a proof number.
const WORK_SHARE: u32 = 6;
/// The 1 + epsilon trick: how far the best child's number may pass the second's, in sixteenths and
/// outright. Without it the search would keep switching between the two.
const EPSILON_SHARE: u32 = 3;
const EPSILON: u32 = 56;

/// The estimated work to show that the attacker wins, and to show that it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ProofNumbers {
    pub proof: u32,
    pub disproof: u32,
    /// Once proved, the moves of both sides up to the five.
    pub plies: u16,
}

impl ProofNumbers {
    const INFINITE: u32 = u32::MAX / 4;
    pub const DISPROVED: Self = Self::new(Self::INFINITE, 0);
    /// A threshold that only a proved or disproved node reaches.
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

    pub fn reach(self, threshold: Self) -> bool {
        self.proof >= threshold.proof || self.disproof >= threshold.disproof
    }

    /// Caps the numbers of an open node. Transpositions count twice, so sums could otherwise grow
    /// until they looked infinite.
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
pub(super) struct ProofEdge {
    pub point: Point,
    /// What choosing this move adds to its mover's number. Unlikely moves cost more.
    pub cost: u16,
    /// Whether the move is a four that the defender is free to play or not.
    pub is_counter: bool,
    pub numbers: ProofNumbers,
}

/// The numbers of a node, and its most proving child with the threshold to search it to.
pub(super) struct SelectedChild {
    pub numbers: ProofNumbers,
    pub index: usize,
    pub threshold: ProofNumbers,
}

impl SelectedChild {
    fn settled(numbers: ProofNumbers) -> Self {
        Self { numbers, index: 0, threshold: numbers }
    }
}

/// Totals over children of a node: the two least of the mover's numbers, and the sum of the other side's.
struct ChildTotals {
    index: usize,
    least: u32,
    second: u32,
    most: u32,
    sum: u64,
}

impl ChildTotals {
    const NONE: Self = Self {
        index: 0,
        least: ProofNumbers::INFINITE,
        second: ProofNumbers::INFINITE,
        most: 0,
        sum: 0,
    };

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

    /// How far the least number may rise before another move has its turn, or the node reaches `threshold`.
    fn room(&self, threshold: u32) -> u32 {
        let epsilon = part(self.second.into(), EPSILON_SHARE) as u32 + EPSILON;
        threshold.min(self.second + epsilon).saturating_sub(self.least)
    }
}

fn part(number: u64, sixteenths: u32) -> u64 {
    number * u64::from(sixteenths) / 16
}

/// Selects at an OR node, where one of the attacker's moves has to win.
pub(super) fn select_at_or_node(edges: &[ProofEdge], threshold: ProofNumbers) -> SelectedChild {
    let mut moves = ChildTotals::NONE;
    for (index, &ProofEdge { numbers, cost, .. }) in edges.iter().enumerate() {
        if numbers.is_proved() {
            return SelectedChild::settled(ProofNumbers::proved(usize::from(numbers.plies) + 1));
        }
        moves.add(index, numbers.proof + u32::from(cost), numbers.disproof);
    }
    if moves.sum == 0 {
        return SelectedChild::settled(ProofNumbers::DISPROVED);
    }
    let numbers = ProofNumbers::unsettled(moves.least.into(), moves.total(ATTACK_SHARE));
    let spare = threshold.disproof.saturating_sub(numbers.disproof);
    let threshold = edges[moves.index].numbers.raised(moves.room(threshold.proof), spare);
    SelectedChild { numbers, index: moves.index, threshold }
}

/// Selects at an AND node, where every defence has to lose. Those not in `edges` do within `plies`.
///
/// Counter-fours wait until the quiet defences are beaten, whose proofs then guide theirs.
/// The `work` spent so far adds to the proof number, so that no attack holds the search for ever.
pub(super) fn select_at_and_node(
    edges: &[ProofEdge],
    mut plies: u16,
    work: u64,
    threshold: ProofNumbers,
) -> SelectedChild {
    let (mut quiet, mut counters) = (ChildTotals::NONE, ChildTotals::NONE);
    for (index, &ProofEdge { numbers, cost, is_counter, .. }) in edges.iter().enumerate() {
        if numbers.disproof == 0 {
            return SelectedChild::settled(ProofNumbers::DISPROVED);
        } else if numbers.is_proved() {
            plies = plies.max(numbers.plies + 1);
        } else {
            let moves = if is_counter { &mut counters } else { &mut quiet };
            moves.add(index, numbers.disproof + u32::from(cost), numbers.proof);
        }
    }
    let (moves, proof) = match (quiet.sum, counters.sum) {
        (0, 0) => return SelectedChild::settled(ProofNumbers::proved(plies.into())),
        (0, _) => (&counters, counters.total(COUNTER_SHARE)),
        _ => (&quiet, quiet.total(DEFENCE_SHARE) + part(counters.sum, COUNTER_SHARE)),
    };
    let proof = proof + part((work as f32).sqrt() as u64, WORK_SHARE);
    let numbers = ProofNumbers::unsettled(proof, moves.least.into());
    let spare = threshold.proof.saturating_sub(numbers.proof);
    let threshold = edges[moves.index].numbers.raised(spare, moves.room(threshold.disproof));
    SelectedChild { numbers, index: moves.index, threshold }
}
