//! The opening of each round of a match, and books of drawn openings.

use std::collections::HashSet;
use std::sync::OnceLock;

use itertools::Itertools;
use rayon::prelude::*;

use super::{Conditions, Openings, Plan, PlayedGame};
use crate::engine::{Engine, opening};
use crate::game::{Game, Point, Rule, Size};

/// The openings of a match, each worked out when its first game is due.
pub(super) struct OpeningSchedule<'a> {
    conditions: &'a Conditions,
    rounds: Vec<OnceLock<Vec<Point>>>,
}

impl<'a> OpeningSchedule<'a> {
    /// A round that has begun keeps its opening, even if this build would draw another.
    pub fn new(plan: &'a Plan, played: &[PlayedGame]) -> Self {
        let conditions = &plan.conditions;
        let rounds = vec![OnceLock::new(); plan.games.div_ceil(2)];
        let games_a_round = 2 * conditions.pairings().len();
        for game in played.iter().filter(|_| conditions.openings == Openings::Drawn) {
            let moves = &game.moves[..game.opening];
            if let Some(round) = rounds.get((game.number - 1) / games_a_round)
                && Game::from_moves(conditions.rule, conditions.size, moves).is_ok()
            {
                round.get_or_init(|| moves.to_vec());
            }
        }
        Self { conditions, rounds }
    }

    /// The start of the games of `round`, which is counted from 0.
    pub fn opening(&self, round: usize) -> Game {
        let Conditions { rule, size, seed, .. } = *self.conditions;
        let moves = self.rounds[round].get_or_init(|| match &self.conditions.openings {
            Openings::Swap2 => Vec::new(),
            Openings::Book(book) => {
                let symmetries: Vec<_> = size.symmetries().collect();
                let symmetry = symmetries[round / book.len() % symmetries.len()];
                book[round % book.len()].iter().map(|&point| symmetry.apply(point)).collect()
            }
            Openings::Drawn => {
                let (seed, nodes) = (seed_of(seed, round), opening::USUAL_NODES);
                opening::balanced(&mut opening::engine(), rule, size, seed, nodes).stones()
            }
        });
        Game::from_moves(rule, size, moves).expect("openings are checked before the match")
    }
}

/// A warning, if the plan's SPRT needs more distinct openings than its book has.
pub(super) fn shortage(plan: &Plan) -> Option<String> {
    let Conditions { rule, size, openings: Openings::Book(book), .. } = &plan.conditions else {
        return None;
    };
    let needed = plan.sprt?.fewest_openings();
    let games = book.iter().filter_map(|moves| Game::from_moves(*rule, *size, moves).ok());
    let distinct = games.map(|game| game.position().key()).unique().take(needed).count();
    (distinct < needed).then(|| {
        format!(
            "the book is too short to decide this SPRT, which takes at least {needed} distinct \
             openings: it has {distinct}"
        )
    })
}

/// The seed of one opening. Neighbouring seeds of a match share none.
fn seed_of(seed: u64, index: usize) -> u64 {
    let scramble = |seed| fastrand::Rng::with_seed(seed).u64(..);
    scramble(scramble(seed).wrapping_add(index as u64))
}

/// Balanced openings, no two of them alike under symmetry, drawn on all threads. They end when new
/// ones grow too rare.
pub fn distinct_openings(
    rule: Rule,
    size: Size,
    seed: u64,
    nodes: u64,
) -> impl Iterator<Item = Game> {
    const MOST_REPEATS: usize = 200;
    let draw = move |engine: &mut Engine, index| {
        opening::balanced(engine, rule, size, seed_of(seed, index), nodes)
    };
    let at_once = 8 * rayon::current_num_threads();
    let mut drawn = (0..).step_by(at_once).flat_map(move |first| {
        (first..first + at_once).into_par_iter().map_init(opening::engine, draw).collect::<Vec<_>>()
    });
    let mut seen = HashSet::new();
    std::iter::from_fn(move || {
        let mut tries = drawn.by_ref().take(MOST_REPEATS);
        tries.find(|game| seen.insert(game.position().key()))
    })
}
