//! The value of a position.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// A position's value to the side to move: an estimate, or a forced result and its distance.
///
/// An estimate is the logit of the expected points, times [`Score::PER_LOGIT`]. A forced result
/// prints as `+M7` or `-M6`, counting the moves of both sides up to the five.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub i32);

impl Score {
    /// An even position, or a draw.
    pub const ZERO: Self = Self(0);
    /// How much the score rises when the odds of winning grow by a factor of e.
    pub const PER_LOGIT: i32 = 200;
    /// No estimate is higher.
    pub const MAX_ESTIMATE: Self = Self(6_000);
    /// Above every score.
    pub const INFINITE: Self = Self(30_001);
    const WON: i32 = 30_000;
    const SLOWEST_WIN: i32 = Self::WON - 2_000;

    /// A win whose five is made by move number `plies` from now.
    pub const fn win_in(plies: usize) -> Self {
        Self(Self::WON - plies as i32)
    }

    /// A loss whose five is made by move number `plies` from now.
    pub const fn loss_in(plies: usize) -> Self {
        Self(plies as i32 - Self::WON)
    }

    /// Whether this is a forced win.
    pub const fn is_win(self) -> bool {
        self.0 >= Self::SLOWEST_WIN
    }

    /// Whether this is a forced loss.
    pub const fn is_loss(self) -> bool {
        self.0 <= -Self::SLOWEST_WIN
    }

    /// Whether this is a forced win or loss.
    pub const fn is_forced(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// How many moves a forced win or loss takes.
    pub fn plies_to_end(self) -> Option<usize> {
        self.is_forced().then(|| (Self::WON - self.0.abs()).max(0) as usize)
    }

    /// This score as seen from `plies` moves earlier.
    pub const fn delayed(self, plies: i32) -> Self {
        if self.is_forced() { Self(self.0 - self.0.signum() * plies) } else { self }
    }

    /// The expected points, from 0 to 1. A draw counts half.
    pub fn win_rate(self) -> f64 {
        1.0 / (1.0 + (-f64::from(self.0) / f64::from(Self::PER_LOGIT)).exp())
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies_to_end() {
            Some(plies) => f.pad(&format!("{}M{plies}", if self.is_win() { '+' } else { '-' })),
            None => self.0.fmt(f),
        }
    }
}
