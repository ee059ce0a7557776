//! A move with the logit that the policy gives it. The policy, the network's guess at the best
//! move, comes from [`Evaluator::policy`](super::Evaluator::policy).

use crate::game::Point;

/// A move and its policy logit, in 64ths of a nat. Moves compare by logit, and then by point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PolicyMove(i32);

impl PolicyMove {
    /// How much higher a move's logit is than that of one that is e times less likely to be best.
    pub const PER_NAT: i32 = 64;
    const POINT_BITS: u32 = Point::COUNT.ilog2();

    /// Packs a point and its logit into one number, so that a list's best is a vector maximum.
    pub const fn new(point: Point, logit: i32) -> Self {
        Self(logit << Self::POINT_BITS | point.index() as i32)
    }

    /// The move.
    pub const fn point(self) -> Point {
        Point::from_index(self.0 as usize)
    }

    /// The move's policy logit.
    pub const fn logit(self) -> i32 {
        self.0 >> Self::POINT_BITS
    }

    #[inline(always)]
    fn best(moves: &[Self]) -> Option<Self> {
        let best = moves.iter().fold(i32::MIN, |best, other| best.max(other.0));
        (!moves.is_empty()).then_some(Self(best))
    }

    /// Takes the best move out of a list, whose order is lost.
    #[inline(always)]
    pub fn take_best(moves: &mut Vec<Self>) -> Option<Self> {
        let (best, last) = (Self::best(moves)?, moves.pop()?);
        // With no early exit, this is a few vector instructions and no wrong guess.
        for other in moves {
            *other = if *other == best { last } else { *other };
        }
        Some(best)
    }

    /// The logit of a move as likely as all of `moves` together. Less a move's own logit, it
    /// gives minus the logarithm of that move's chance, to within a tenth of a nat.
    #[inline(always)]
    pub fn log_sum_exp(moves: &[Self]) -> i32 {
        // A float's bits are its binary logarithm, near enough, and the same on every machine.
        const BITS_PER_LOGIT: i32 =
            ((1 << 23) as f64 * std::f64::consts::LOG2_E) as i32 / PolicyMove::PER_NAT;
        const TOP: i32 = ((1 << 20) as f32).to_bits() as i32;
        let Some(best) = Self::best(moves) else { return 0 };
        let weight = |other: &Self| {
            let gap = (best.logit() - other.logit()).min(14 * Self::PER_NAT);
            f32::from_bits((TOP - gap * BITS_PER_LOGIT) as u32) as i32
        };
        let mut total = 0;
        for other in moves {
            total += weight(other);
        }
        best.logit() + ((total as f32).to_bits() as i32 - TOP) / BITS_PER_LOGIT
    }
}
