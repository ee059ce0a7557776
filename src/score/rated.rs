//! A move with its learned rating.

use crate::game::Point;

/// A move and how good it looks: its logit, in 64ths. They compare by rating, and then by point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rated(i32);

impl Rated {
    /// How much higher a move is rated than one that is e times less likely to be best.
    pub const PER_NAT: i32 = 64;
    const POINT_BITS: u32 = Point::COUNT.ilog2();

    /// Packs the two into one number, so that a list's best is a vector maximum.
    pub const fn new(point: Point, rating: i32) -> Self {
        Self(rating << Self::POINT_BITS | point.index() as i32)
    }

    /// The move.
    pub const fn point(self) -> Point {
        Point::from_index(self.0 as usize)
    }

    /// Its rating.
    pub const fn rating(self) -> i32 {
        self.0 >> Self::POINT_BITS
    }

    #[inline(always)]
    fn best(moves: &[Self]) -> Option<Self> {
        let best = moves.iter().fold(i32::MIN, |best, rated| best.max(rated.0));
        (!moves.is_empty()).then_some(Self(best))
    }

    /// Takes the best move out of a list, whose order is lost.
    #[inline(always)]
    pub fn take_best(moves: &mut Vec<Self>) -> Option<Self> {
        let (best, last) = (Self::best(moves)?, moves.pop()?);
        // With no early exit, this is a few vector instructions and no wrong guess.
        for rated in moves {
            *rated = if *rated == best { last } else { *rated };
        }
        Some(best)
    }

    /// The rating of a move as likely as all of `moves` together. Less a move's own rating, it
    /// gives minus the logarithm of that move's chance, to within a tenth of a nat.
    #[inline(always)]
    pub fn log_sum_exp(moves: &[Self]) -> i32 {
        // A float's bits are its binary logarithm, near enough, and the same on every machine.
        const BITS_PER_RATING: i32 =
            ((1 << 23) as f64 * std::f64::consts::LOG2_E) as i32 / Rated::PER_NAT;
        const TOP: i32 = ((1 << 20) as f32).to_bits() as i32;
        let Some(best) = Self::best(moves) else { return 0 };
        let weight = |rated: &Self| {
            let gap = (best.rating() - rated.rating()).min(14 * Self::PER_NAT);
            f32::from_bits((TOP - gap * BITS_PER_RATING) as u32) as i32
        };
        let mut total = 0;
        for rated in moves {
            total += weight(rated);
        }
        best.rating() + ((total as f32).to_bits() as i32 - TOP) / BITS_PER_RATING
    }
}
