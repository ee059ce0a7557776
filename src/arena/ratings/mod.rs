//! One Elo scale for all engines: who is the usual anchor, and how sure each rating is.

mod fit;

use fit::{Encounter, RatingFit};
use itertools::{Itertools, iproduct};

use super::elo::{Elo, ScoreMoments, elo_of};

/// Pairings that share openings may err together. It takes so many openings to show that one more
/// of them errs on its own.
const OPENINGS_PER_PAIRING: f64 = 10.0;
/// A fit that gives so large a gap has met a perfect score, and stands for infinity.
const UNBOUNDED_ELO: f64 = 2500.0;

/// The score of the first of two engines in one opening.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpeningSample {
    /// Equal for the samples of one opening, which stand next to each other.
    pub opening: u64,
    pub engines: [usize; 2],
    pub score: f64,
}

/// Who has met whom, and how it went.
pub(super) struct ResultGraph {
    samples: Vec<OpeningSample>,
    /// In the order of their engines.
    encounters: Vec<Encounter>,
    /// Whether one engine took a point off another, or off one that did, and so on. Unless each of
    /// two engines has that against the other, the gap between them is not finite.
    has_scored: Vec<Vec<bool>>,
}

impl ResultGraph {
    pub fn new(engines: usize, samples: Vec<OpeningSample>) -> Self {
        let scores = samples.iter().map(|sample| (sample.engines, sample.score)).into_group_map();
        let encounter = |(engines, scores): (_, Vec<f64>)| {
            let openings = scores.len() as f64;
            let score = scores.iter().sum::<f64>() / openings;
            let variance =
                scores.iter().map(|other| (other - score).powi(2)).sum::<f64>() / openings;
            Encounter { engines, openings, score, variance }
        };
        let encounters =
            scores.into_iter().map(encounter).sorted_by_key(|e| e.engines).collect_vec();
        let scorers =
            encounters.iter().flat_map(|&Encounter { engines: [a, b], score, .. }| {
                [(score > 0.0).then_some([a, b]), (score < 1.0).then_some([b, a])]
            });
        let has_scored = transitive_closure(engines, scorers.flatten());
        Self { samples, encounters, has_scored }
    }

    /// The second of two engines, so that the first shows its lead. Of more, the first of those
    /// that leave the most ratings finite.
    pub fn usual_anchor(&self) -> usize {
        let engines = 0..self.has_scored.len();
        let infinite_gaps = |&one: &usize| {
            let is_finite =
                |other: usize| self.has_scored[one][other] && self.has_scored[other][one];
            engines.clone().filter(|&other| !is_finite(other)).count()
        };
        if engines.len() == 2 { 1 } else { engines.clone().min_by_key(infinite_gaps).unwrap_or(0) }
    }

    /// The lead of each engine over `anchor`.
    pub fn leads(&self, anchor: usize) -> Vec<Elo> {
        let engines = self.has_scored.len();
        let links =
            self.encounters.iter().flat_map(|it| [it.engines, [it.engines[1], it.engines[0]]]);
        let is_linked = transitive_closure(engines, links).swap_remove(anchor);
        let is_fixed = (0..engines).map(|it| it == anchor || !is_linked[it]).collect_vec();
        let fit = &RatingFit::new(&self.encounters, &is_fixed);
        let lead = |engine: usize| {
            let has_scored = (self.has_scored[engine][anchor], self.has_scored[anchor][engine]);
            match has_scored {
                _ if engine == anchor => Elo { value: 0.0, low: 0.0, high: 0.0 },
                (true, true) => self.finite_lead(fit, engine),
                (true, false) => infinite_lead(fit, engine, 1.0),
                (false, true) => infinite_lead(fit, engine, -1.0),
                (false, false) => Elo::UNKNOWN,
            }
        };
        (0..engines).map(lead).collect()
    }

    /// Near the fit, a rating is a weighted sum of the encounters' scores, and takes its interval
    /// from that sum. An engine that met only the anchor gets just the interval of that pairing.
    fn finite_lead(&self, fit: &RatingFit, engine: usize) -> Elo {
        let (value, slopes) = (fit.elo(engine), fit.slopes(engine));
        let slope: f64 = slopes.iter().map(|part| part.abs()).sum();
        let blend = self.blend(&slopes.iter().map(|part| part / slope).collect_vec());
        let scale = slope * blend.mean * (1.0 - blend.mean);
        let [low, high] =
            blend.interval().map(|score| value + scale * (elo_of(score) - elo_of(blend.mean)));
        Elo { value, low, high }
    }

    /// The moments of a weighted mean of the encounters' scores. A negative weight takes the score
    /// of the second engine. All that one opening adds to the error counts as one term.
    fn blend(&self, weights: &[f64]) -> ScoreMoments {
        let sum = |term: &dyn Fn(&Encounter, f64) -> f64| -> f64 {
            self.encounters.iter().zip(weights).map(|(e, &weight)| term(e, weight)).sum()
        };
        let error_of = |sample: &OpeningSample| {
            let place = self.encounters.partition_point(|e| e.engines < sample.engines);
            let Encounter { score, openings, .. } = self.encounters[place];
            weights[place] * (sample.score - score) / openings
        };
        let by_opening = self.samples.chunk_by(|a, b| a.opening == b.opening);
        let squared_error: f64 =
            by_opening.map(|samples| samples.iter().map(error_of).sum::<f64>().powi(2)).sum();
        let openings = 1.0 / sum(&|e, weight| weight.abs() / e.openings);
        let if_independent = 1.0 / sum(&|e, weight| weight * weight / e.openings);
        let count = if_independent.min(openings * (openings / OPENINGS_PER_PAIRING).max(1.0));
        let mean = sum(&|e, weight| weight * e.finite_score() - weight.min(0.0));
        ScoreMoments { count, mean, variance: squared_error * count }
    }
}

/// The lead of an engine that is infinitely far above the anchor, or below it if `sign` is -1. Its
/// one finite bound is the rating that it would have with each encounter at the far end of its own
/// interval.
fn infinite_lead(fit: &RatingFit, engine: usize, sign: f64) -> Elo {
    let doubted = |(&encounter, slope): (&Encounter, f64)| {
        let Encounter { openings: count, score: mean, variance, .. } = encounter;
        let [low, high] = ScoreMoments { count, mean, variance }.interval();
        Encounter { score: if slope * sign > 0.0 { low } else { high }, ..encounter }
    };
    let encounters = fit.encounters.iter().zip(fit.slopes(engine)).map(doubted).collect_vec();
    let (value, bound) =
        (sign * f64::INFINITY, RatingFit::new(&encounters, fit.is_fixed).elo(engine));
    let bound = if sign * bound < -UNBOUNDED_ELO { -value } else { bound };
    Elo { value, low: bound.min(value), high: bound.max(value) }
}

/// Whether a chain of `links` leads from one node to another, by Warshall's algorithm.
fn transitive_closure(nodes: usize, links: impl Iterator<Item = [usize; 2]>) -> Vec<Vec<bool>> {
    let mut reaches = vec![vec![false; nodes]; nodes];
    links.chain((0..nodes).map(|node| [node; 2])).for_each(|[from, to]| reaches[from][to] = true);
    for (via, from, to) in iproduct!(0..nodes, 0..nodes, 0..nodes) {
        reaches[from][to] |= reaches[from][via] && reaches[via][to];
    }
    reaches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::Tally;
    use crate::arena::samples::OpeningScores;

    /// Each pairing has its counts of pairs by points, and no opening is shared.
    fn graph(engines: usize, pairings: &[([usize; 2], [u64; 5])]) -> ResultGraph {
        let mut samples = Vec::new();
        for (&(engines, pairs), outcome) in iproduct!(pairings, 0..5) {
            for _ in 0..pairs[outcome] {
                let (opening, score) = (samples.len() as u64, outcome as f64 / 4.0);
                samples.push(OpeningSample { opening, engines, score });
            }
        }
        ResultGraph::new(engines, samples)
    }

    fn printed(graph: &ResultGraph) -> Vec<String> {
        graph.leads(graph.usual_anchor()).iter().map(Elo::to_string).collect()
    }

    #[test]
    fn a_gauntlet_repeats_its_pairings() {
        let results = [[3, 2, 10, 4, 31], [20, 0, 9, 1, 5], [0, 0, 0, 0, 40], [0, 0, 7, 0, 0]];
        let pairings = (1..).zip(results).map(|(other, pairs)| ([0, other], pairs)).collect_vec();
        let alone = results.map(|pairs| {
            let opening_scores = OpeningScores::of_pairs(pairs);
            Tally { opening_scores, ..Tally::default() }.reversed().elo().to_string()
        });
        let fitted = printed(&graph(5, &pairings));
        assert_eq!((&*fitted[0], &fitted[1..]), ("+0 (anchor)", &alone[..]));
    }

    #[test]
    fn a_round_robin_finds_the_strengths_that_made_it() {
        // Odds of 3 to 1, twice over, are 9 to 1.
        let [near, far] = [[25, 0, 0, 0, 75], [10, 0, 0, 0, 90]];
        let leads = graph(3, &[([0, 1], near), ([0, 2], far), ([1, 2], near)]).leads(2);
        assert!((leads[0].value - 400.0 * 9_f64.log10()).abs() < 1e-6, "{leads:?}");
        assert!((leads[1].value - 400.0 * 3_f64.log10()).abs() < 1e-6, "{leads:?}");
        let alone = graph(2, &[([0, 1], far)]).leads(1)[0];
        assert!(leads[0].high - leads[0].low < alone.high - alone.low, "{leads:?} {alone}");
    }

    #[test]
    fn perfect_scores_and_strangers_leave_the_other_ratings_finite() {
        let [sweep, close] = [[0, 0, 0, 0, 50], [10, 0, 20, 0, 20]];
        let graph = graph(5, &[([0, 1], sweep), ([0, 2], sweep), ([1, 2], close), ([3, 4], close)]);
        let ratings = printed(&graph);
        assert!(ratings[0].starts_with("+inf [+") && ratings[0].ends_with("+inf]"), "{ratings:?}");
        assert_eq!(ratings[1], "+0 (anchor)");
        assert!(ratings[2].starts_with("-70 [-1") && !ratings[2].contains("inf"), "{ratings:?}");
        assert_eq!(ratings[3..], ["+0 [-inf, +inf]"; 2]);
    }
}
