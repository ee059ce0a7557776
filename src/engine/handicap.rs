//! How the graded levels go wrong: as people do, by noticing few moves and looking a short way.

use std::sync::Arc;

use fastrand::Rng;

use crate::game::Point;
use crate::lines::{Board, PointSet, Threat, Verdict};
use crate::score::{Evaluator, PolicyMove, Weights};
use crate::search::{Limits, candidates};

/// The limits of one graded level.
pub struct Handicap {
    /// How many moves catch its eye.
    attention: usize,
    /// The temperature at which the policy is sampled for the moves that it notices.
    temperature: f32,
    /// How often it misses a threat short of a four, and goes on with its own plan.
    oversight: f32,
    /// How many nodes it searches among the moves that it notices.
    nodes: u64,
}

impl Handicap {
    const fn new(attention: usize, temperature: f32, oversight: f32, nodes: u64) -> Self {
        Self { attention, temperature, oversight, nodes }
    }

    pub const GRADES: [Self; 9] = [
        Self::new(1, 1.8, 0.35, 1),
        Self::new(1, 1.4, 0.12, 1),
        Self::new(1, 1.0, 0.04, 1),
        Self::new(2, 1.1, 0.02, 1),
        Self::new(3, 0.95, 0.01, 100),
        Self::new(4, 0.9, 0.0, 300),
        Self::new(5, 0.9, 0.0, 1_000),
        Self::new(7, 0.8, 0.0, 4_500),
        Self::new(12, 0.7, 0.0, 20_000),
    ];

    pub fn shorten(&self, limits: Limits) -> Limits {
        Limits {
            nodes: Some(limits.nodes.map_or(self.nodes, |nodes| nodes.min(self.nodes))),
            ..limits
        }
    }

    /// The moves, out of `allowed`, that it considers.
    pub fn notice(
        &self,
        board: &mut Board,
        allowed: &[Point],
        weights: &Arc<Weights>,
        rng: &mut Rng,
    ) -> Vec<Point> {
        let mover = board.to_move();
        let mut seen = match board.verdict() {
            Verdict::Win { point, plies: ..=3 } => [point].into_iter().collect(),
            Verdict::Forced(blocks) => blocks.into_iter().collect(),
            Verdict::Loss => board.points(!mover, Threat::Five).clone(),
            Verdict::Win { .. } | Verdict::Open => {
                let mut seen = candidates(board);
                match board.replies() {
                    Some(replies) if rng.f32() < self.oversight => seen.subtract(&replies),
                    Some(replies) => seen = replies,
                    None => {}
                }
                seen
            }
        };
        let allowed: PointSet = allowed.iter().copied().collect();
        seen.intersect(&allowed);

        let mut moves = Vec::new();
        let seen = if seen.is_empty() { &allowed } else { &seen };
        Evaluator::new(Arc::clone(weights)).policy(board, seen, &mut moves);
        // The best after adding Gumbel noise are a draw from the softmax, without repeats.
        let spread = self.temperature * PolicyMove::PER_NAT as f32;
        moves.sort_by_cached_key(|rated| {
            (spread * (-rng.f32().max(1e-9).ln()).ln()) as i32 - rated.logit()
        });
        moves.iter().take(self.attention).map(|rated| rated.point()).collect()
    }
}
