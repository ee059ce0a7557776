//! The Bradley-Terry fit of greatest likelihood, by Newton's method.

use crate::arena::elo::{ELO_PER_LOGIT, score_of};

/// A perfect score has no finite fit, so it is taken to fall short by this much.
const NEAR_MISS: f64 = 1e-9;
/// Newton's method gains about one logit a step on a perfect score, and is quick on all others.
const NEWTON_STEPS: usize = 200;

/// All the samples between two engines.
#[derive(Clone, Copy)]
pub struct Encounter {
    pub engines: [usize; 2],
    pub openings: f64,
    /// The first engine's mean score over the openings.
    pub score: f64,
    pub variance: f64,
}

impl Encounter {
    pub fn finite_score(&self) -> f64 {
        self.score.clamp(NEAR_MISS, 1.0 - NEAR_MISS)
    }

    /// How much the first engine's entry of `values` exceeds the second's.
    fn gap(&self, values: &[f64]) -> f64 {
        values[self.engines[0]] - values[self.engines[1]]
    }
}

/// The strengths at which each engine is expected to take just the points that it took.
pub struct RatingFit<'a> {
    pub encounters: &'a [Encounter],
    /// Which engines stay at zero. All others have a chain of games to one of them.
    pub is_fixed: &'a [bool],
    /// In logits.
    strengths: Vec<f64>,
}

impl<'a> RatingFit<'a> {
    pub fn new(encounters: &'a [Encounter], is_fixed: &'a [bool]) -> Self {
        let mut fit = Self { encounters, is_fixed, strengths: vec![0.0; is_fixed.len()] };
        for _ in 0..NEWTON_STEPS {
            if fit.newton_step() < 1e-12 {
                break;
            }
        }
        fit
    }

    pub fn elo(&self, engine: usize) -> f64 {
        ELO_PER_LOGIT * self.strengths[engine]
    }

    /// How many logits `engine` gains for each unit of each encounter's score.
    pub fn slopes(&self, engine: usize) -> Vec<f64> {
        let one_point = (0..self.strengths.len()).map(|other| f64::from(other == engine));
        let response = self.response_to(one_point.collect());
        self.encounters.iter().map(|it| it.openings * it.gap(&response)).collect()
    }

    fn expected_score(&self, encounter: &Encounter) -> f64 {
        score_of(ELO_PER_LOGIT * encounter.gap(&self.strengths))
    }

    /// Improves the fit, and returns the size of the step.
    fn newton_step(&mut self) -> f64 {
        let mut surplus = vec![0.0; self.strengths.len()];
        for encounter in self.encounters {
            let points = encounter.finite_score() - self.expected_score(encounter);
            surplus[encounter.engines[0]] += encounter.openings * points;
            surplus[encounter.engines[1]] -= encounter.openings * points;
        }
        let steps = self.response_to(surplus);
        let size = steps.iter().fold(0.0, |size, step| step.abs().max(size));
        // A long step can overshoot into the flat end of the logistic curve.
        let damping = (size / 2.0).max(1.0);
        self.strengths.iter_mut().zip(steps).for_each(|(logits, step)| *logits += step / damping);
        size
    }

    /// How the strengths move if each engine is given so many more `points`.
    ///
    /// The Fisher information is the Laplacian of the graph, so Gaussian elimination needs no
    /// subtraction. That keeps its precision beside the tiny weight of a perfect score.
    fn response_to(&self, mut points: Vec<f64>) -> Vec<f64> {
        let engines = points.len();
        let mut weights = vec![vec![0.0; engines]; engines];
        for encounter in self.encounters {
            let (expected, [a, b]) = (self.expected_score(encounter), encounter.engines);
            weights[a][b] =
                encounter.openings * (expected * (1.0 - expected)).max(NEAR_MISS.powi(2));
            weights[b][a] = weights[a][b];
        }
        let mut eliminated = Vec::new();
        for engine in (0..engines).filter(|&engine| !self.is_fixed[engine]) {
            let mut row = std::mem::take(&mut weights[engine]);
            row[engine] = 0.0;
            let total: f64 = row.iter().sum();
            for other in (0..engines).filter(|&other| row[other] > 0.0) {
                let share = row[other] / total;
                points[other] += share * points[engine];
                weights[other].iter_mut().zip(&row).for_each(|(to, from)| *to += share * from);
                weights[other][engine] = 0.0;
            }
            eliminated.push((engine, row, total));
        }
        let mut response = vec![0.0; engines];
        for (engine, row, total) in eliminated.into_iter().rev() {
            let pull: f64 = row.iter().zip(&response).map(|(weight, other)| weight * other).sum();
            response[engine] = (points[engine] + pull) / total;
        }
        response
    }
}
