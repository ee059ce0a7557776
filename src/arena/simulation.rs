//! Seeded matches between made-up engines of known strength, to check that the intervals and the
//! SPRT keep their promises. `--nocapture` prints the figures.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::elo::{elo_of, score_of};
use super::{Sprt, SprtVerdict, Standings};

/// How much of a game's result is fixed by its opening. The rest is drawn anew in each game.
#[derive(Clone, Copy, Debug)]
enum Randomness {
    /// A replay is the same game again.
    Deterministic,
    /// Half of the games go as the opening dictates.
    Noisy,
    /// The opening makes no difference.
    Pure,
}

const ALL_RANDOMNESS: [Randomness; 3] =
    [Randomness::Deterministic, Randomness::Noisy, Randomness::Pure];

/// A match whose book is drawn from an endless supply, over which `ratings` are the truth.
struct SimulatedMatch<'a> {
    ratings: &'a [f64],
    randomness: Randomness,
    /// For each opening and colour, a number from 0 to 1 that is low where the opening suits the
    /// first engine of a pairing. All pairings share it, so that they err together.
    book: Vec<[f64; 2]>,
    standings: Standings,
}

impl<'a> SimulatedMatch<'a> {
    fn new(ratings: &'a [f64], randomness: Randomness, openings: usize, rng: &mut Rng) -> Self {
        // In a third of the openings one colour is so far ahead that the two games mirror each other.
        let opening = |_| match (rng.f64(), rng.u8(..3)) {
            (luck, 0) => [luck, 1.0 - luck],
            (luck, _) => [luck, rng.f64()],
        };
        let names = (0..ratings.len()).map(|place| place.to_string()).collect_vec();
        let book = (0..openings).map(opening).collect();
        Self { ratings, randomness, book, standings: Standings::new(&names) }
    }

    fn play_round(&mut self, round: usize, rng: &mut Rng) {
        let opening = round % self.book.len();
        for engines in (0..self.ratings.len()).array_combinations() {
            let score = score_of(self.ratings[engines[0]] - self.ratings[engines[1]]);
            let game = |fixed: f64| {
                let luck = match self.randomness {
                    Randomness::Deterministic => fixed,
                    Randomness::Noisy if rng.bool() => fixed,
                    _ => rng.f64(),
                };
                // Draws take 4% of the games, half from each side.
                usize::from(luck < score - 0.02) + usize::from(luck < score + 0.02)
            };
            let half_points = self.book[opening].map(game).into_iter().sum();
            self.standings.add_pair(engines, opening as u64, half_points);
        }
    }
}

/// The share of `trials` matches in which each engine's interval covers its true rating, at worst.
fn coverage(
    ratings: &[f64],
    randomness: Randomness,
    [book, rounds]: [usize; 2],
    trials: u32,
) -> f64 {
    let rng = &mut Rng::with_seed(1);
    let mut covered = vec![0; ratings.len()];
    for _ in 0..trials {
        let mut simulated = SimulatedMatch::new(ratings, randomness, book, rng);
        (0..rounds).for_each(|round| simulated.play_round(round, rng));
        let Standings { engines, anchor, .. } = simulated.standings.rated(None);
        let zero = ratings[anchor.name.parse::<usize>().unwrap()];
        for ((count, engine), rating) in covered.iter_mut().zip(engines).zip(ratings) {
            *count += u32::from((engine.elo.low..=engine.elo.high).contains(&(rating - zero)));
        }
    }
    f64::from(covered.into_iter().min().unwrap()) / f64::from(trials)
}

/// Lengths of a book, with the rounds that are played from it.
const BOOKS: [[usize; 2]; 6] = [[1, 24], [3, 24], [10, 50], [25, 60], [50, 50], [150, 200]];

#[test]
fn the_interval_of_two_engines_covers_the_truth() {
    for (randomness, book) in iproduct!(ALL_RANDOMNESS, BOOKS) {
        let shares =
            [0.0, 60.0, elo_of(0.9)].map(|lead| coverage(&[lead, 0.0], randomness, book, 1000));
        println!("{randomness:?}, book and rounds {book:?}: {shares:?}");
        assert!(shares.iter().all(|&share| share >= 0.93));
    }
}

#[test]
fn the_intervals_of_a_round_robin_cover_the_truth() {
    for (randomness, book) in iproduct!(ALL_RANDOMNESS, &BOOKS[..5]) {
        let share = coverage(&[0.0, 150.0, -30.0, -250.0], randomness, *book, 500);
        println!("{randomness:?}, book and rounds {book:?}: {share}");
        assert!(share >= 0.93);
    }
}

/// A test may stay undecided on a short book, but it must not err more often than it says.
#[test]
fn the_sprt_keeps_its_error_rates() {
    const TRIALS: usize = 500;
    let sprt: Sprt = "0,80".parse().unwrap();
    let truths = [(0.0, SprtVerdict::H1), (80.0, SprtVerdict::H0)];
    for (randomness, book, (lead, wrong)) in iproduct!(ALL_RANDOMNESS, [3, 25, 400], truths) {
        let (rng, ratings) = (&mut Rng::with_seed(2), [lead, 0.0]);
        let trial = |_| {
            let mut simulated = SimulatedMatch::new(&ratings, randomness, book, rng);
            (0..8 * book).find_map(|round| {
                simulated.play_round(round, rng);
                sprt.state(&simulated.standings.engines[0].tally).verdict
            })
        };
        let verdicts = (0..TRIALS).filter_map(trial).collect_vec();
        let errors = verdicts.iter().filter(|&&verdict| verdict == wrong).count();
        let decided = verdicts.len();
        println!("{randomness:?}, book {book}, lead {lead}: {decided} decided, {errors} wrongly");
        // 5% of the trials, and two standard deviations.
        assert!(errors <= 35);
        assert!(match book {
            3 => decided == 0,
            400 => decided == TRIALS,
            _ => decided > 0,
        });
    }
}
