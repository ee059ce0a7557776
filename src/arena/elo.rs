//! From results to a difference in rating, and how sure it is.
//!
//! The two games of an opening are not independent, so the unit of the statistics is the pair.

use std::fmt;

use serde::Serialize;

/// The share of the points that each outcome of a pair gives.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// The normal deviate that leaves 2.5% on each side.
const Z_95: f64 = 1.959_963_984_540_054;

/// Results from one side's view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// How many finished pairs gave 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
}

impl Tally {
    /// Counts a game that gave 0, 1 or 2 half points.
    pub(super) fn add_game(&mut self, halves: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][halves] += 1;
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1. With no game it is even.
    pub fn score(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (self.wins as f64 + self.draws as f64 / 2.0) / games as f64,
        }
    }

    /// The same results from the other side.
    pub fn reversed(&self) -> Self {
        let mut pairs = self.pairs;
        pairs.reverse();
        Self { wins: self.losses, draws: self.draws, losses: self.wins, pairs }
    }

    /// The lead in Elo, over the finished pairs.
    pub fn elo(&self) -> Elo {
        let count = self.pairs.iter().sum::<u64>() as f64;
        if count == 0.0 {
            return Elo { value: 0.0, low: f64::NEG_INFINITY, high: f64::INFINITY };
        }
        let mean = |of: &dyn Fn(f64) -> f64| {
            let terms = self.pairs.iter().zip(PAIR_SCORES).map(|(&n, score)| n as f64 * of(score));
            terms.sum::<f64>() / count
        };
        let score = mean(&|score| score);
        let variance = mean(&|other| (other - score).powi(2));
        let (low, high) = if variance > 0.0 {
            let margin = Z_95 * (variance / count).sqrt();
            (score - margin, score + margin)
        } else {
            // Pairs that are all alike do not prove that there are no others: this share of
            // others would go unseen one time in forty.
            let unseen = 1.0 - 0.025_f64.powf(1.0 / count);
            (score * (1.0 - unseen), score + (1.0 - score) * unseen)
        };
        Elo { value: elo_of(score), low: elo_of(low), high: elo_of(high) }
    }
}

/// A lead in logistic Elo. Any part may be infinite, which JSON shows as null.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    /// The estimate.
    pub value: f64,
    /// The bottom of the 95% interval.
    pub low: f64,
    /// Its top.
    pub high: f64,
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        let [value, low, high] = [self.value, self.low, self.high].map(|elo| elo.round() + 0.0);
        write!(f, "{value:+} [{low:+}, {high:+}]")
    }
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

/// The share of the points that a lead of `elo` is expected to take.
pub(super) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn elo(pairs: [u64; 5]) -> Elo {
        Tally { pairs, ..Tally::default() }.elo()
    }

    /// The values that fastchess publishes in app/tests/elo_test.cpp, at 74deac2.
    #[test]
    fn elo_and_its_margin_agree_with_fastchess() {
        for (pairs, value, margin) in [
            ([34, 54, 63, 64, 75], 55.58, 27.65),
            ([332, 433, 498, 333, 334], -8.64, 10.33),
            ([7895, 8757, 5685, 568, 9999], -21.04, 2.95),
        ] {
            let found = elo(pairs);
            assert!((found.value - value).abs() < 0.01, "{found:?}");
            assert!(((found.high - found.low) / 2.0 - margin).abs() < 0.01, "{found:?}");
        }
    }

    #[test]
    fn pairs_that_are_all_alike_still_leave_doubt() {
        assert_eq!(elo([0; 5]).to_string(), "+0 [-inf, +inf]");
        assert_eq!(elo([0, 0, 10, 0, 0]).to_string(), "+0 [-111, +111]");
        // The exact binomial bound for 40 of 40 is 91.19%.
        assert_eq!(elo([0, 0, 0, 0, 40]).to_string(), "+inf [+406, +inf]");
    }
}
