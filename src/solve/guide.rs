//! The moves that each side tries in a search by threats, and what the learned weights make of them.
//!
//! Only the order of the search depends on the weights, never its answer.

use super::numbers::{Edge, Numbers};
use super::zone::along;
use crate::game::{Colour, Point};
use crate::lines::{Board, LineThreat, PointSet, Threat};
use crate::score::{Evaluator, Rated, Score, Weights};

/// The first proof number of a four, and of any other attack.
const FOUR_PROOF: u32 = 16;
const THREAT_PROOF: u32 = 48;
/// The first disproof number of a four or an open three, and of a quiet move, which is seldom a threat.
const THREAT_DISPROOF: u32 = 16;
const QUIET_DISPROOF: u32 = 2;
/// The first numbers of a defence.
const DEFENCE_PROOF: u32 = 12;
const DEFENCE_DISPROOF: u32 = 16;
/// The cost of any attack, and of each factor of e by which a move is unlikely to be the best.
const ATTACK_COST: u32 = 6;
const ATTACK_COST_PER_NAT: u32 = 16;
const DEFENCE_COST_PER_NAT: u32 = 8;
/// No move is taken to be less likely than this, for a puzzle is made of surprises.
const MOST_NATS: u32 = 8;
/// What each logit by which the attacker's score falls short of a clear win adds to a proof number.
const PROOF_PER_LOGIT: u32 = 0;
const CLEAR_WIN: u32 = 1000;
/// In sixteenths, the cost that is left to a move that won against other defences.
const HINTED_SHARE: u32 = 4;

/// Which of the attacker's moves are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Breadth {
    /// Those that plainly add to its fours. This finds nearly every win, but rules none out.
    Likely,
    /// Every one.
    All,
}

/// The attacker's moves that won in like positions.
pub(super) struct Hints {
    /// Where only counter-fours and their blocks were different.
    pub close: Option<Point>,
    /// After the same attack against other defences.
    pub loose: Option<Point>,
}

/// The edge of a move that stops a five.
pub(super) fn forced(point: Point) -> Edge {
    let numbers = Numbers::new(FOUR_PROOF, THREAT_DISPROOF);
    Edge { point, cost: 0, is_counter: false, numbers }
}

/// Lists and rates moves, on one board.
pub(super) struct Guide {
    evaluator: Evaluator,
    rated: Vec<Rated>,
}

impl Guide {
    /// For a board on which no move has been made.
    pub fn new(board: &Board) -> Self {
        let mut evaluator = Evaluator::new(Weights::embedded(board.rule()));
        evaluator.value(board);
        Self { evaluator, rated: Vec::new() }
    }

    /// Says that the moves after `ply` are about to change.
    pub fn forget_beyond(&mut self, ply: usize) {
        self.evaluator.forget_beyond(ply);
    }

    /// Adds the attacker's candidates. Whether one is a threat is left until it is tried.
    pub fn attacks(
        &mut self,
        board: &mut Board,
        breadth: Breadth,
        hints: &Hints,
        edges: &mut Vec<Edge>,
    ) {
        let attacker = board.to_move();
        let mut points = match breadth {
            Breadth::Likely => likely_attacks(board, attacker),
            Breadth::All => board.free().clone(),
        };
        if let Some(replies) = board.replies() {
            points.intersect(&replies);
        }
        let shortfall = (CLEAR_WIN as i32 - self.evaluator.value(board).0).max(0);
        let doubt = shortfall as u32 * PROOF_PER_LOGIT / Score::PER_LOGIT as u32;
        for (point, cost) in self.costs(board, points, ATTACK_COST_PER_NAT) {
            let (proof, disproof) = match board.threat(point, attacker) {
                Threat::None => (THREAT_PROOF, QUIET_DISPROOF),
                Threat::OpenThree | Threat::DoubleThree => (THREAT_PROOF, THREAT_DISPROOF),
                _ => (FOUR_PROOF, THREAT_DISPROOF),
            };
            let (cost, proof) = match Some(point) {
                point if point == hints.close => (0, 1),
                point if point == hints.loose => ((ATTACK_COST + cost) * HINTED_SHARE / 16, proof),
                _ => (ATTACK_COST + cost, proof + doubt),
            };
            let numbers = Numbers::new(proof, disproof);
            edges.push(Edge { point, cost: cost as u16, is_counter: false, numbers });
        }
    }

    /// Adds the defender's moves in `zone`, and its fours.
    pub fn defences(&mut self, board: &mut Board, mut zone: PointSet, edges: &mut Vec<Edge>) {
        let defender = board.to_move();
        zone.extend(board.fours(defender));
        for (point, cost) in self.costs(board, zone, DEFENCE_COST_PER_NAT) {
            let is_counter = board.threat(point, defender) >= Threat::Four;
            let numbers = Numbers::new(DEFENCE_PROOF, DEFENCE_DISPROOF);
            edges.push(Edge { point, cost: cost as u16, is_counter, numbers });
        }
    }

    /// The legal ones of `points`, each with a cost that grows as its chance of being best falls.
    fn costs(
        &mut self,
        board: &mut Board,
        points: PointSet,
        per_nat: u32,
    ) -> impl Iterator<Item = (Point, u32)> + use<'_> {
        self.evaluator.rate_moves(board, &points, &mut self.rated);
        self.rated.retain(|rated| !board.is_forbidden(rated.point(), board.to_move()));
        let all = Rated::log_sum_exp(&self.rated);
        self.rated.iter().map(move |rated| {
            let surprise = (all - rated.rating()).clamp(0, MOST_NATS as i32 * Rated::PER_NAT);
            (rated.point(), surprise as u32 * per_nat / Rated::PER_NAT as u32)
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
