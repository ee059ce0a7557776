//! How a game is expected to end.

use crate::game::Colour;

/// Each colour's chance of winning. Only a proof reaches 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinChances([f32; 2]);

impl WinChances {
    pub const DRAW: Self = Self([0.0; 2]);

    /// A proven win.
    pub fn won_by(winner: Colour) -> Self {
        Self(Colour::ALL.map(|colour| f32::from(colour == winner)))
    }

    /// The network's guess, kept short of a proof.
    pub fn guessed(mover: Colour, win: f32, loss: f32) -> Self {
        Self(Colour::ALL.map(|colour| 0.9999 * if colour == mover { win } else { loss }))
    }

    /// The weighted mean of some chances, unless there is no weight.
    pub fn mean(parts: impl Iterator<Item = (Self, f32)>) -> Option<Self> {
        let (mut sum, mut total) = ([0.0; 2], 0.0);
        for (Self([black, white]), weight) in parts {
            sum = [sum[0] + black * weight, sum[1] + white * weight];
            total += weight;
        }
        (total > 0.0).then(|| Self(sum.map(|sum| sum / total)))
    }

    /// Moves `share` of the way to `other`. The result is never a proof.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self([0, 1].map(|i| (self.0[i] + share * (other.0[i] - self.0[i])).min(0.99999)))
    }

    pub fn win(self, colour: Colour) -> f32 {
        self.0[colour]
    }

    pub fn draw(self) -> f32 {
        (1.0 - self.0[0] - self.0[1]).max(0.0)
    }

    /// Who is proven to win.
    pub fn winner(self) -> Option<Colour> {
        Colour::ALL.into_iter().find(|&colour| self.win(colour) >= 1.0)
    }

    /// From 0 for an even game to 1 for a decided one.
    pub fn imbalance(self) -> f32 {
        (self.0[0] - self.0[1]).abs()
    }

    /// The logit of the expected points, which are first drawn in from 0 and 1 by `margin`.
    pub fn logit(self, colour: Colour, margin: f32) -> f32 {
        2.0 * ((self.win(colour) - self.win(!colour)) * (1.0 - 2.0 * margin)).atanh()
    }
}
