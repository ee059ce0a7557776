//! The sequential probability ratio test, on the scores of openings and in logistic Elo.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::elo::{Tally, score_of};

/// A test of whether the first engine leads by `elo1` rather than by `elo0`.
///
/// It reads as `ELO0,ELO1`, with error rates of 5%, or as `ELO0,ELO1,ALPHA,BETA`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
}

/// Which hypothesis a test accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum SprtVerdict {
    /// The lead is nearer to `elo0`, or below.
    H0,
    /// The lead is nearer to `elo1`, or above.
    H1,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SprtState {
    /// The hypotheses and the error rates.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The ratios at which H0 and H1 are accepted.
    pub bounds: [f64; 2],
    /// The result, once there is one.
    pub verdict: Option<SprtVerdict>,
}

impl Sprt {
    /// Checks the two leads, and the rates of wrongly accepting H1 (`alpha`) and H0 (`beta`).
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Self, &'static str> {
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            Err("ELO0 must be less than ELO1, and both from -1000 to 1000")
        } else if ![alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            Err("ALPHA and BETA must lie between 0 and 0.5")
        } else {
            Ok(Self { elo0, elo1, alpha, beta })
        }
    }

    /// Where the test stands after the games of `tally`. Each opening is one sample.
    pub(super) fn state(self, tally: &Tally) -> SprtState {
        let mut bins = tally.opening_scores.bins();
        // A score that has not come up is rare, not impossible. Only the two extremes can matter.
        for end in [0, bins.len() - 1] {
            bins[end].1 = bins[end].1.max(1e-3);
        }
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| log_likelihood(&bins, score_of(elo)));
        let (llr, bounds) = (h1 - h0, self.bounds());
        let verdict = match llr {
            llr if llr <= bounds[0] => Some(SprtVerdict::H0),
            llr if llr >= bounds[1] => Some(SprtVerdict::H1),
            _ => None,
        };
        SprtState { test: self, llr, bounds, verdict }
    }

    /// The fewest openings that can decide the test, if one engine wins all of their games.
    pub(super) fn fewest_openings(self) -> usize {
        let ([h0, h1], [low, high]) = ([self.elo0, self.elo1].map(score_of), self.bounds());
        (high / (h1 / h0).ln()).min(low / ((1.0 - h1) / (1.0 - h0)).ln()).ceil() as usize
    }

    /// Wald's bounds on the log-likelihood ratio.
    fn bounds(self) -> [f64; 2] {
        let Self { alpha, beta, .. } = self;
        [(beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln()]
    }
}

/// The log-likelihood of scores with their counts, but for a constant, under the likeliest
/// distribution that has this `mean`. Each frequency is divided by `1 + slope * (score - mean)`,
/// with the one slope at which the mean comes out right.
fn log_likelihood(bins: &[(f64, f64)], mean: f64) -> f64 {
    let seen = bins.iter().filter(|&&(_, count)| count > 0.0);
    let gaps: Vec<_> = seen.map(|&(score, count)| (score - mean, count)).collect();
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let slope = f64::midpoint(low, high);
        let excess: f64 = gaps.iter().map(|(gap, count)| count * gap / (1.0 + slope * gap)).sum();
        *if excess > 0.0 { &mut low } else { &mut high } = slope;
    }
    gaps.iter().map(|(gap, count)| -count * (f64::midpoint(low, high) * gap).ln_1p()).sum()
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Option<Vec<f64>> = text.split(',').map(|n| n.trim().parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[elo0, elo1]) => Self::new(elo0, elo1, 0.05, 0.05),
            Some(&[elo0, elo1, alpha, beta]) => Self::new(elo0, elo1, alpha, beta),
            _ => Err("expected ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,10"),
        }
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elo0, elo1, alpha, beta } = self;
        write!(f, "{elo0},{elo1},{alpha},{beta}")
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { test: Sprt { elo0, elo1, .. }, llr, bounds: [low, high], verdict } = self;
        let verdict = match verdict {
            Some(SprtVerdict::H0) => "H0 accepted",
            Some(SprtVerdict::H1) => "H1 accepted",
            None => "undecided",
        };
        write!(f, "SPRT [{elo0}, {elo1}]: LLR {llr:.2} ({low:.2}, {high:.2}), {verdict}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::samples::OpeningScores;

    fn state(test: &str, pairs: [u64; 5]) -> SprtState {
        let tally = Tally { opening_scores: OpeningScores::of_pairs(pairs), ..Tally::default() };
        test.parse::<Sprt>().unwrap().state(&tally)
    }

    /// The logistic values that fastchess publishes in app/tests/sprt_test.cpp, at 74deac2.
    #[test]
    fn the_ratio_agrees_with_fastchess() {
        let first = state("0.5,2.5", [223, 9863, 21279, 10037, 246]);
        assert_eq!(first.to_string(), "SPRT [0.5, 2.5]: LLR -3.07 (-2.94, 2.94), H0 accepted");
        assert!((state("0,2", [871, 26175, 55983, 26678, 821]).llr + 4.98).abs() < 0.01);
    }

    #[test]
    fn a_few_won_pairs_decide_nothing() {
        assert_eq!(state("0,10", [0, 0, 0, 0, 20]).verdict, None);
        assert_eq!(state("0,10", [0, 0, 0, 0, 120]).verdict, Some(SprtVerdict::H1));
    }

    #[test]
    fn the_fewest_openings_are_just_enough() {
        let fewest = "0,10".parse::<Sprt>().unwrap().fewest_openings() as u64;
        assert_eq!(state("0,10", [fewest - 1, 0, 0, 0, 0]).verdict, None);
        assert_eq!(state("0,10", [fewest, 0, 0, 0, 0]).verdict, Some(SprtVerdict::H0));
    }

    #[test]
    fn it_errs_about_as_often_as_it_says() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut trial = || {
            let mut pairs = [0; 5];
            loop {
                pairs[2 * (random.usize(..2) + random.usize(..2))] += 1;
                if let Some(verdict) = state("0,60", pairs).verdict {
                    return verdict;
                }
            }
        };
        let wrong = (0..400).filter(|_| trial() == SprtVerdict::H1).count();
        assert!((8..=32).contains(&wrong), "{wrong} of 400");
    }

    #[test]
    fn senseless_tests_are_refused() {
        for bad in ["5", "5,5", "10,0", "0,nan", "0,inf", "0,5,0,0.05", "0,5,0.05"] {
            assert!(bad.parse::<Sprt>().is_err(), "{bad}");
        }
    }
}
