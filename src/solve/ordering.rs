//! Move generation and ordering for VCT: the moves that each side tries, with the edge costs and
//! initial proof and disproof numbers of df-pn+. They come from the network's policy and value.
//!
//! Only the order of the search depends on the learned weights, never its answer.

use std::sync::Arc;

use super::proof_numbers::{ProofEdge, ProofNumbers};
use super::relevance_zone::along;
use crate::game::{Colour, Direction, Point};
use crate::lines::{Board, LineThreat, PointSet, Threat};
use crate::score::{Evaluator, PolicyMove, Score, Weights};

/// The initial proof number of a four.
const FOUR_PROOF: u32 = 20;
/// The initial proof number of an attack that is no four.
const THREAT_PROOF: u32 = 36;
/// The initial disproof number of a four or an open three.
const THREAT_DISPROOF: u32 = 10;
/// The initial disproof number of a quiet attack.
const QUIET_DISPROOF: u32 = 2;
/// The initial proof and disproof numbers of a defence.
const DEFENCE_PROOF: u32 = 30;
const DEFENCE_DISPROOF: u32 = 56;

/// The edge cost of each factor of e by which the policy finds a move unlikely.
const ATTACK_COST_PER_NAT: u32 = 14;
const DEFENCE_COST_PER_NAT: u32 = 8;
/// No move is taken to be less likely than this, for a puzzle is made of surprises.
const MOST_NATS: i32 = 8;
/// The least edge cost of an attack.
const ATTACK_COST: u32 = 14;
/// What a quiet attack adds to its edge cost.
const QUIET_COST: u32 = 18;
/// The cost of an attack that makes nothing. The best of poor moves is likely, but still poor.
const EMPTY_COST: u32 = 64;
/// The cost of each logit by which the attacker's score falls short of a clear lead.
const COST_PER_LOGIT: u32 = 3;
const CLEAR_LEAD: Score = Score(2 * Score::PER_LOGIT);
/// What each threat that the attacker has fewer than plenty adds to its initial proof numbers.
const PROOF_PER_MISSING_THREAT: u32 = 12;
const PLENTY_OF_THREATS: u32 = 14;
/// In sixteenths, the cost that is left to a killer move that won against other defences.
const KILLER_SHARE: u32 = 4;

/// What a line takes off [`EMPTY_COST`].
fn promise(made: LineThreat) -> u32 {
    match made {
        LineThreat::None => 0,
        LineThreat::Two => 4,
        LineThreat::OpenTwo => 10,
        LineThreat::Three => 12,
        LineThreat::OpenThree => 28,
        _ => 20,
    }
}

/// Which of the attacker's moves are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AttackBreadth {
    /// The moves that plainly add to its fours. This finds nearly every win, but rules none out.
    Likely,
    /// Every legal move.
    All,
}

/// The attacker's moves that won in similar positions, and so are tried first.
#[derive(Clone, Copy, Default)]
pub(super) struct KillerAttacks {
    /// The move that won where only counter-fours and their blocks were different.
    pub close: Option<Point>,
    /// The move that won after the same attack against other defences.
    pub loose: Option<Point>,
}

/// The edge of a move that stops a five.
pub(super) fn forced(point: Point) -> ProofEdge {
    let numbers = ProofNumbers::new(FOUR_PROOF, THREAT_DISPROOF);
    ProofEdge { point, cost: 0, is_counter: false, numbers }
}

/// Lists the moves of a VCT search on one board, with their costs and initial proof numbers.
pub(super) struct VctMoveOrderer {
    evaluator: Evaluator,
    policy: Vec<PolicyMove>,
}

impl VctMoveOrderer {
    /// An orderer for a board on which no move has been made.
    pub fn new(weights: Arc<Weights>) -> Self {
        let evaluator = Evaluator::new(weights);
        Self { evaluator, policy: Vec::new() }
    }

    /// Adds the attacker's candidates. Whether one is a threat is left until it is tried.
    pub fn attacks(
        &mut self,
        board: &mut Board,
        breadth: AttackBreadth,
        killers: KillerAttacks,
        edges: &mut Vec<ProofEdge>,
    ) {
        let attacker = board.to_move();
        let mut points = match breadth {
            AttackBreadth::Likely => likely_attacks(board, attacker),
            AttackBreadth::All => board.free().clone(),
        };
        if let Some(replies) = board.replies() {
            points.intersect(&replies);
        }
        let shortfall = (CLEAR_LEAD.0 - self.evaluator.value(board).0).max(0) as u32;
        let least_cost = ATTACK_COST + shortfall * COST_PER_LOGIT / Score::PER_LOGIT as u32;
        let threats = [Threat::OpenThree, Threat::DoubleThree, Threat::Four, Threat::FourThree];
        let threats = threats.map(|threat| board.points(attacker, threat).len() as u32);
        let doubt =
            PLENTY_OF_THREATS.saturating_sub(threats.iter().sum()) * PROOF_PER_MISSING_THREAT;

        for (point, unlikely) in self.costs(board, points, ATTACK_COST_PER_NAT) {
            let (proof, disproof, quiet) = match board.threat(point, attacker) {
                Threat::None => (THREAT_PROOF, QUIET_DISPROOF, QUIET_COST),
                Threat::OpenThree | Threat::DoubleThree => (THREAT_PROOF, THREAT_DISPROOF, 0),
                _ => (FOUR_PROOF, THREAT_DISPROOF, 0),
            };
            let made = Direction::ALL.map(|line| promise(board.line_threat(point, line, attacker)));
            let cost = least_cost + unlikely + quiet + EMPTY_COST.saturating_sub(made.iter().sum());
            let (cost, proof) = match Some(point) {
                point if point == killers.close => (0, 1),
                point if point == killers.loose => (cost * KILLER_SHARE / 16, proof),
                _ => (cost, proof + doubt),
            };
            let numbers = ProofNumbers::new(proof, disproof);
            edges.push(ProofEdge { point, cost: cost as u16, is_counter: false, numbers });
        }
    }

    /// Adds the defender's moves in the relevance `zone`, and its fours.
    pub fn defences(&mut self, board: &mut Board, mut zone: PointSet, edges: &mut Vec<ProofEdge>) {
        let defender = board.to_move();
        zone.extend(board.fours(defender));
        for (point, cost) in self.costs(board, zone, DEFENCE_COST_PER_NAT) {
            let is_counter = board.threat(point, defender) >= Threat::Four;
            let numbers = ProofNumbers::new(DEFENCE_PROOF, DEFENCE_DISPROOF);
            edges.push(ProofEdge { point, cost: cost as u16, is_counter, numbers });
        }
    }

    /// The legal ones of `points`, each with a cost that grows as its chance of being best falls.
    fn costs(
        &mut self,
        board: &mut Board,
        points: PointSet,
        per_nat: u32,
    ) -> impl Iterator<Item = (Point, u32)> + use<'_> {
        self.evaluator.policy(board, &points, &mut self.policy);
        self.policy.retain(|policy| !board.is_forbidden(policy.point(), board.to_move()));
        let all = PolicyMove::log_sum_exp(&self.policy);
        self.policy.iter().map(move |policy| {
            let surprise = (all - policy.logit()).clamp(0, MOST_NATS * PolicyMove::PER_NAT);
            (policy.point(), surprise as u32 * per_nat / PolicyMove::PER_NAT as u32)
        })
    }
}

/// The points that make a three, or that would if one of the attacker's fours were played.
fn likely_attacks(board: &Board, attacker: Colour) -> PointSet {
    let near = board.stones().surroundings::<0, 3>(board.free());
    let makes_three =
        |&point: &Point| board.lines_with(point, attacker, LineThreat::Three).next().is_some();
    let mut points: PointSet = near.iter().filter(makes_three).collect();
    for four in board.fours(attacker) {
        for line in board.lines_with(four, attacker, LineThreat::Two) {
            let made = |point| board.line_threat(point, line, attacker);
            if made(four) < LineThreat::Three {
                points
                    .extend(along(board, four, line).filter(|&near| made(near) >= LineThreat::Two));
            }
        }
    }
    points
}
