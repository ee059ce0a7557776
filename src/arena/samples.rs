//! The samples of the statistics: one score for each opening, however often it was played.
//!
//! The two games of a pair share their opening, and so do all later passes through a book. With
//! engines that have no randomness those are the same games again, so they are no new evidence.

use super::elo::ScoreMoments;

/// Scores are kept on a grid of so many steps from 0 to 1. The five scores of a pair lie on it.
const STEPS: usize = 16;
/// The weight of one opening. Whole numbers make a histogram independent of the order of games.
const OPENING_WEIGHT: u64 = 1 << 20;

/// What one side took from all the pairs of games of one opening.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OpeningResult {
    pairs: u64,
    half_points: u64,
}

impl OpeningResult {
    /// The share of the points, from 0 to 1.
    pub fn score(self) -> f64 {
        self.half_points as f64 / (4 * self.pairs) as f64
    }

    /// The opening's weight, shared between the two nearest steps so that its score is kept.
    fn shares(self) -> impl Iterator<Item = (usize, u64)> {
        let place = (self.half_points * STEPS as u64 * OPENING_WEIGHT).checked_div(4 * self.pairs);
        let shares = place.into_iter().flat_map(|place| {
            let (step, above) = ((place / OPENING_WEIGHT) as usize, place % OPENING_WEIGHT);
            [(step, OPENING_WEIGHT - above), (step + 1, above)]
        });
        shares.filter(|&(_, weight)| weight > 0)
    }
}

/// A histogram of the scores of openings, in which each opening weighs the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct OpeningScores([u64; STEPS + 1]);

impl OpeningScores {
    /// Adds a pair that gave 0 to 4 half points to `opening`, and moves that opening's weight to
    /// its new score.
    pub fn add_pair(&mut self, opening: &mut OpeningResult, half_points: usize) {
        opening.shares().for_each(|(step, weight)| self.0[step] -= weight);
        opening.pairs += 1;
        opening.half_points += half_points as u64;
        opening.shares().for_each(|(step, weight)| self.0[step] += weight);
    }

    /// The number of distinct openings.
    pub fn count(&self) -> u64 {
        self.0.iter().sum::<u64>() / OPENING_WEIGHT
    }

    /// The opponent's scores in the same openings.
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// Each score from 0 to 1, with the number of openings that have it.
    pub fn bins(&self) -> [(f64, f64); STEPS + 1] {
        std::array::from_fn(|step| {
            (step as f64 / STEPS as f64, self.0[step] as f64 / OPENING_WEIGHT as f64)
        })
    }

    /// The mean and the variance of the scores, if there are any.
    pub fn moments(&self) -> Option<ScoreMoments> {
        let count = self.count() as f64;
        let mean_of = |term: &dyn Fn(f64) -> f64| {
            self.bins().iter().map(|&(score, openings)| openings * term(score)).sum::<f64>() / count
        };
        let mean = mean_of(&|score| score);
        let variance = mean_of(&|score| (score - mean).powi(2));
        (count > 0.0).then_some(ScoreMoments { count, mean, variance })
    }

    /// The scores of so many pairs with 0 to 4 half points, each from an opening of its own.
    #[cfg(test)]
    pub fn of_pairs(pairs: [u64; 5]) -> Self {
        let mut scores = Self::default();
        for (half_points, count) in pairs.into_iter().enumerate() {
            scores.0[half_points * STEPS / 4] = count * OPENING_WEIGHT;
        }
        scores
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opening_counts_once_with_the_mean_of_its_pairs() {
        let mut scores = OpeningScores::default();
        let (mut replayed, mut single) = Default::default();
        [4, 0, 0].into_iter().for_each(|half_points| scores.add_pair(&mut replayed, half_points));
        scores.add_pair(&mut single, 4);
        let ScoreMoments { count, mean, .. } = scores.moments().unwrap();
        assert_eq!(count, 2.0);
        assert!((mean - 2.0 / 3.0).abs() < 1e-6, "{mean}");
    }
}
