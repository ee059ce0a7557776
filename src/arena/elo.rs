//! From results to a difference in rating, and its confidence interval.

use std::f64::consts::LN_10;
use std::fmt;

use serde::Serialize;

use super::samples::{OpeningResult, OpeningScores};

/// The normal deviate that leaves 2.5% on each side.
const Z_95: f64 = 1.959_963_984_540_054;
/// The Elo of a lead that multiplies the odds by e.
pub(super) const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// Results from one side's view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// How many finished pairs gave 0, ½, 1, 1½ and 2 points: the pentanomial counts.
    pub pairs: [u64; 5],
    pub(super) opening_scores: OpeningScores,
}

impl Tally {
    /// Counts a game that gave 0, 1 or 2 half points.
    pub(super) fn add_game(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }

    /// Counts a pair that gave 0 to 4 half points. `opening` holds the earlier pairs of its opening.
    pub(super) fn add_pair(&mut self, opening: &mut OpeningResult, half_points: usize) {
        self.pairs[half_points] += 1;
        self.opening_scores.add_pair(opening, half_points);
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// How many openings the finished pairs came from, counting mirror images as one.
    pub fn openings(&self) -> u64 {
        self.opening_scores.count()
    }

    /// The share of the points, from 0 to 1. With no game it is even.
    pub fn score(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (self.wins as f64 + self.draws as f64 / 2.0) / games as f64,
        }
    }

    /// The tally of the opponent in these games.
    pub fn reversed(&self) -> Self {
        let mut pairs = self.pairs;
        pairs.reverse();
        let opening_scores = self.opening_scores.reversed();
        Self { wins: self.losses, draws: self.draws, losses: self.wins, pairs, opening_scores }
    }

    /// The lead in Elo over the finished pairs. Each opening is one sample, however often it was
    /// played.
    pub fn elo(&self) -> Elo {
        let Some(moments) = self.opening_scores.moments() else { return Elo::UNKNOWN };
        let [low, high] = moments.interval().map(elo_of);
        Elo { value: elo_of(moments.mean), low, high }
    }
}

/// What a confidence interval needs to know of a sample of scores from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScoreMoments {
    pub count: f64,
    pub mean: f64,
    pub variance: f64,
}

impl ScoreMoments {
    /// The 95% confidence interval of the mean.
    pub fn interval(self) -> [f64; 2] {
        // However alike the samples are, this share of wholly other scores would go unseen one
        // time in forty.
        let unseen = 1.0 - 0.025_f64.powf(1.0 / self.count);
        let [low, high] = [self.mean * (1.0 - unseen), self.mean + (1.0 - self.mean) * unseen];
        let (centre, margin) = self.agresti_coull();
        [low.min(centre - margin).max(0.0), high.max(centre + margin).min(1.0)]
    }

    /// The centre and the margin of the normal interval, after adding about two won and two lost
    /// samples. A small sample understates its variance, and these make up for it.
    fn agresti_coull(self) -> (f64, f64) {
        let Self { count, mean, variance } = self;
        let added = Z_95 * Z_95 / 2.0;
        let total = count + 2.0 * added;
        let centre = (count * mean + added) / total;
        let variance = (count * (variance + mean * mean) + added) / total - centre * centre;
        // The first term of the series that leads from the normal deviate to Student's t.
        let student = Z_95 + (Z_95.powi(3) + Z_95) / (4.0 * count);
        (centre, student * (variance / total).sqrt())
    }
}

/// A lead or a rating in logistic Elo. Any part may be infinite, which JSON shows as null.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    /// The estimate.
    pub value: f64,
    /// The bottom of the 95% confidence interval.
    pub low: f64,
    /// The top of the 95% confidence interval.
    pub high: f64,
}

impl Elo {
    /// The Elo of an engine about which the games say nothing.
    pub(super) const UNKNOWN: Self =
        Self { value: 0.0, low: f64::NEG_INFINITY, high: f64::INFINITY };
}

impl Default for Elo {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        let [value, low, high] = [self.value, self.low, self.high].map(|elo| elo.round() + 0.0);
        match self.low == self.high {
            true => write!(f, "{value:+} (anchor)"),
            false => write!(f, "{value:+} [{low:+}, {high:+}]"),
        }
    }
}

/// The lead in Elo that is expected to take this share of the points.
pub(super) fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

/// The share of the points that a lead of `elo` is expected to take.
pub(super) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn elo(pairs: [u64; 5]) -> Elo {
        Tally { opening_scores: OpeningScores::of_pairs(pairs), ..Tally::default() }.elo()
    }

    /// The values that fastchess publishes in app/tests/elo_test.cpp, at 74deac2. Its margin makes
    /// no allowance for a small sample, so the two meet as the sample grows.
    #[test]
    fn elo_and_its_margin_agree_with_fastchess() {
        for (pairs, value, margin, allowance) in [
            ([34, 54, 63, 64, 75], 55.58, 27.65, 0.2),
            ([332, 433, 498, 333, 334], -8.64, 10.33, 0.02),
            ([7895, 8757, 5685, 568, 9999], -21.04, 2.95, 0.01),
        ] {
            let found = elo(pairs);
            assert!((found.value - value).abs() < 0.01, "{found:?}");
            assert!(((found.high - found.low) / 2.0 - margin).abs() < allowance, "{found:?}");
        }
    }

    #[test]
    fn pairs_that_are_all_alike_still_leave_doubt() {
        assert_eq!(elo([0; 5]).to_string(), "+0 [-inf, +inf]");
        assert_eq!(elo([0, 0, 10, 0, 0]).to_string(), "+0 [-112, +112]");
        // The exact binomial bound for 40 of 40 is 91.19%, or +406.
        assert_eq!(elo([0, 0, 0, 0, 40]).to_string(), "+inf [+370, +inf]");
    }

    #[test]
    fn a_better_result_never_lowers_a_bound() {
        for outcomes in (1..=10).flat_map(|count| (0..5).combinations_with_replacement(count)) {
            let mut pairs = [0; 5];
            outcomes.iter().for_each(|&outcome| pairs[outcome] += 1);
            for worse in (0..4).filter(|&outcome| pairs[outcome] > 0) {
                let mut better = pairs;
                better[worse] -= 1;
                better[worse + 1] += 1;
                let (before, after) = (elo(pairs), elo(better));
                assert!(before.low <= after.low && before.high <= after.high, "{pairs:?} {worse}");
            }
        }
    }

    #[test]
    fn no_result_of_three_openings_shows_a_lead() {
        for outcomes in itertools::iproduct!(0..5, 0..5, 0..5) {
            let mut pairs = [0; 5];
            <[usize; 3]>::from(outcomes).into_iter().for_each(|outcome| pairs[outcome] += 1);
            let Elo { low, high, .. } = elo(pairs);
            assert!(low < 0.0 && high > 0.0, "{pairs:?}");
        }
    }
}
