//! Counting games: the result of each engine, and of each two that met.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::BuildHasher;

use serde::{Serialize, Serializer};

use super::folder::VERSION;
use super::{Elo, Ending, Played, Sprt, SprtState, Tally};
use crate::game::Colour;

/// The result of a match. It prints as a summary, and serialises as the JSON of `report`.
#[derive(Clone, Debug, Serialize)]
pub struct Standings {
    version: u32,
    /// How many games count.
    pub games: u64,
    /// Each engine against all the others, in the order in which they were given.
    pub engines: Vec<Standing>,
    /// Each two engines that have met.
    pub pairings: Vec<Pairing>,
    /// All games from Black's view.
    #[serde(serialize_with = "by_games")]
    pub black: Tally,
    /// How many games ended in each way.
    pub endings: BTreeMap<Ending, u64>,
    /// How many games are an earlier one over again, with the same players and moves. They add no
    /// evidence, and so make the intervals look narrower than they are.
    pub identical_games: u64,
    /// The test of the first engine against the rest, if one was asked for.
    pub sprt: Option<SprtState>,
    /// How many pairs were left out for a fault, if that was asked for.
    pub faulty_pairs_left_out: Option<usize>,
    /// The first engine's half points in each pair that still lacks a game, by match and pair.
    #[serde(skip)]
    open_pairs: HashMap<(usize, usize), usize>,
    /// A hash of each game that was played out.
    #[serde(skip)]
    seen: HashSet<u64>,
}

/// One engine's result.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Standing {
    /// Its name.
    pub name: String,
    /// All of its games.
    #[serde(flatten, serialize_with = "with_elo")]
    pub tally: Tally,
    /// Its games with Black.
    #[serde(serialize_with = "by_games")]
    pub as_black: Tally,
    /// Its games with White.
    #[serde(serialize_with = "by_games")]
    pub as_white: Tally,
    /// How many moves it made.
    pub moves: u64,
    /// The milliseconds that a move really took, on average.
    pub mean_ms: f64,
    /// The milliseconds of its longest move.
    pub longest_ms: f64,
    /// The games that it lost by a fault.
    pub faults: BTreeMap<Ending, u64>,
}

/// The games between two engines.
#[derive(Clone, Debug, Serialize)]
pub struct Pairing {
    /// Their places in [`Standings::engines`], the lower first.
    pub engines: [usize; 2],
    /// The results of the first.
    #[serde(flatten, serialize_with = "with_elo")]
    pub tally: Tally,
}

impl Standings {
    pub(super) fn new(names: &[String], sprt: Option<Sprt>) -> Self {
        let standing = |name: &String| Standing { name: name.clone(), ..Standing::default() };
        Self {
            version: VERSION,
            games: 0,
            engines: names.iter().map(standing).collect(),
            pairings: Vec::new(),
            black: Tally::default(),
            endings: BTreeMap::new(),
            identical_games: 0,
            sprt: sprt.map(|sprt| sprt.state([0; 5])),
            faulty_pairs_left_out: None,
            open_pairs: HashMap::new(),
            seen: HashSet::new(),
        }
    }

    /// The results of one engine against another, by their places, if they have met.
    pub fn between(&self, one: usize, other: usize) -> Option<Tally> {
        let engines = [one.min(other), one.max(other)];
        let tally = self.pairings.iter().find(|pairing| pairing.engines == engines)?.tally;
        Some(if one < other { tally } else { tally.reversed() })
    }

    /// The places of the engines that played Black and White.
    pub(super) fn seats(&self, game: &Played) -> [usize; 2] {
        Colour::ALL.map(|colour| {
            let place = self.engines.iter().position(|engine| engine.name == game.name(colour));
            place.expect("games are between engines of their match")
        })
    }

    /// Counts a game of the match with the number `source`.
    pub(super) fn add(&mut self, source: usize, game: &Played) {
        let seats = self.seats(game);
        let halves = game.winning_colour().map_or([1, 1], |winner| [[2, 0], [0, 2]][winner]);
        self.games += 1;
        self.black.add_game(halves[Colour::Black]);
        *self.endings.entry(game.ending).or_default() += 1;
        if !game.ending.is_fault() {
            let hash = self.seen.hasher().hash_one((seats, &game.moves));
            self.identical_games += u64::from(!self.seen.insert(hash));
        }
        for colour in Colour::ALL {
            self.engines[seats[colour]].add(game, colour, halves[colour]);
        }

        let first = if seats[0] < seats[1] { Colour::Black } else { Colour::White };
        let engines = [seats[first], seats[!first]];
        let found = self.pairings.binary_search_by_key(&engines, |pairing| pairing.engines);
        let (Ok(place) | Err(place)) = found;
        if found.is_err() {
            self.pairings.insert(place, Pairing { engines, tally: Tally::default() });
        }
        self.pairings[place].tally.add_game(halves[first]);
        match self.open_pairs.remove(&(source, game.pair())) {
            None => _ = self.open_pairs.insert((source, game.pair()), halves[first]),
            Some(earlier) => {
                let outcome = earlier + halves[first];
                self.pairings[place].tally.pairs[outcome] += 1;
                self.engines[engines[0]].tally.pairs[outcome] += 1;
                self.engines[engines[1]].tally.pairs[4 - outcome] += 1;
            }
        }
    }

    /// Brings the test up to date with the games.
    pub(super) fn test(&mut self) {
        self.sprt = self.sprt.map(|state| state.test.state(self.engines[0].tally.pairs));
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|state| state.verdict.is_some())
    }
}

impl Standing {
    fn add(&mut self, game: &Played, colour: Colour, halves: usize) {
        self.tally.add_game(halves);
        [&mut self.as_black, &mut self.as_white][colour].add_game(halves);
        if halves == 0 && game.ending.is_fault() {
            *self.faults.entry(game.ending).or_default() += 1;
        }
        let mut total_ms = self.mean_ms * self.moves as f64;
        for ms in game.micros_of(colour).map(|micros| micros as f64 / 1000.0) {
            self.moves += 1;
            total_ms += ms;
            self.longest_ms = self.longest_ms.max(ms);
        }
        self.mean_ms = total_ms / self.moves.max(1) as f64;
    }
}

fn by_games<S: Serializer>(tally: &Tally, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map([("wins", tally.wins), ("draws", tally.draws), ("losses", tally.losses)])
}

fn with_elo<S: Serializer>(tally: &Tally, to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Rated<'a> {
        #[serde(flatten)]
        tally: &'a Tally,
        score: f64,
        elo: Elo,
    }
    Rated { tally, score: tally.score(), elo: tally.elo() }.serialize(to)
}
