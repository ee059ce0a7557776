//! Counting games: the result of each engine, and of each two that met.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use serde::{Serialize, Serializer};

use super::folder::VERSION;
use super::ratings::{OpeningSample, ResultGraph};
use super::samples::OpeningResult;
use super::{
    Anchor, Conditions, Elo, PlayedGame, Sprt, SprtState, SprtVerdict, Tally, Termination,
};
use crate::game::{Colour, Game};

/// The result of a match. It prints as a summary, and serialises as the JSON of `report`.
#[derive(Clone, Debug, Serialize)]
pub struct Standings {
    version: u32,
    /// How many games count.
    pub games: u64,
    /// The engines, in the order in which they were given.
    pub engines: Vec<EngineStanding>,
    /// The engine from which the ratings are measured.
    pub anchor: Anchor,
    /// Each two engines that have met.
    pub pairings: Vec<Pairing>,
    /// All games from Black's view.
    #[serde(serialize_with = "by_games")]
    pub black: Tally,
    /// How many games ended in each way.
    pub endings: BTreeMap<Termination, u64>,
    /// How many games are an earlier one over again, with the same players and moves.
    pub identical_games: u64,
    /// The test of the first engine against the rest, if one was asked for.
    pub sprt: Option<SprtState>,
    /// How many pairs were left out for a fault, if that was asked for.
    pub faulty_pairs_left_out: Option<usize>,
    /// Whether the engines made any of the openings themselves.
    #[serde(skip)]
    pub(super) has_swap2: bool,
    #[serde(skip)]
    history: GameHistory,
}

/// What the standings remember of earlier games, to count each piece of evidence once.
#[derive(Clone, Debug, Default)]
struct GameHistory {
    /// The opening and the first engine's half points in each pair that still lacks a game, by
    /// match and pair.
    open_pairs: HashMap<(usize, usize), (u64, usize)>,
    /// The results of each opening, for the first engine of each pairing.
    of_pairings: BTreeMap<(u64, [usize; 2]), OpeningResult>,
    /// The results of each opening, for each engine against all its opponents.
    of_engines: HashMap<(u64, usize), OpeningResult>,
    /// A hash of each game that was played out.
    games: HashSet<u64>,
}

/// One engine's result.
#[derive(Clone, Debug, Default, Serialize)]
pub struct EngineStanding {
    /// The engine's name in the match.
    pub name: String,
    /// The engine's games against all its opponents together.
    #[serde(flatten, serialize_with = "by_pairs")]
    pub tally: Tally,
    /// The engine's rating, on the one scale that fits all pairings. Of two engines, the second
    /// stands at 0 unless [`Plan::anchor`](super::Plan::anchor) is set.
    pub elo: Elo,
    /// The engine's games with Black.
    #[serde(serialize_with = "by_games")]
    pub as_black: Tally,
    /// The engine's games with White.
    #[serde(serialize_with = "by_games")]
    pub as_white: Tally,
    /// How many moves the engine made.
    pub moves: u64,
    /// The milliseconds that a move really took, on average.
    pub mean_ms: f64,
    /// The milliseconds of the engine's longest move.
    pub longest_ms: f64,
    /// How many games the engine lost by each kind of fault.
    pub faults: BTreeMap<Termination, u64>,
    /// The number of the first game that the engine lost by a fault, and what it did.
    pub first_fault: Option<String>,
}

/// The games between two engines.
#[derive(Clone, Debug, Serialize)]
pub struct Pairing {
    /// The places of the two in [`Standings::engines`], the lower first.
    pub engines: [usize; 2],
    /// The results of the first of the two against the second.
    #[serde(flatten, serialize_with = "with_elo")]
    pub tally: Tally,
}

impl Standings {
    pub(super) fn new(names: &[String]) -> Self {
        let standing = |name: &String| EngineStanding { name: name.clone(), ..Default::default() };
        Self {
            version: VERSION,
            games: 0,
            engines: names.iter().map(standing).collect(),
            anchor: Anchor { name: String::new(), elo: 0.0 },
            pairings: Vec::new(),
            black: Tally::default(),
            endings: BTreeMap::new(),
            identical_games: 0,
            sprt: None,
            faulty_pairs_left_out: None,
            has_swap2: false,
            history: GameHistory::default(),
        }
    }

    /// The results of one engine against another, by their places, if they have met.
    pub fn between(&self, one: usize, other: usize) -> Option<Tally> {
        let engines = [one.min(other), one.max(other)];
        let tally = self.pairings.iter().find(|pairing| pairing.engines == engines)?.tally;
        Some(if one < other { tally } else { tally.reversed() })
    }

    /// The places of the engines that played Black and White.
    pub(super) fn seats(&self, game: &PlayedGame) -> [usize; 2] {
        let place = |colour| self.place_of(game.name(colour));
        Colour::ALL.map(|colour| place(colour).expect("games are between engines of their match"))
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.engines.iter().position(|engine| engine.name == name)
    }

    /// Counts a game of the match with the number `source`.
    pub(super) fn add(&mut self, source: usize, conditions: &Conditions, game: &PlayedGame) {
        let seats = self.seats(game);
        let half_points = game.winning_colour().map_or([1, 1], |winner| [[2, 0], [0, 2]][winner]);
        self.games += 1;
        self.has_swap2 |= game.opener.is_some();
        self.black.add_game(half_points[Colour::Black]);
        *self.endings.entry(game.ending).or_default() += 1;
        if !game.ending.is_fault() {
            let is_new = self.history.games.insert(hash((seats, &game.moves)));
            self.identical_games += u64::from(!is_new);
        }
        for colour in Colour::ALL {
            self.engines[seats[colour]].add(game, colour, half_points[colour]);
        }

        let first = if seats[0] < seats[1] { Colour::Black } else { Colour::White };
        let (engines, half_points) = ([seats[first], seats[!first]], half_points[first]);
        tally_of(&mut self.pairings, engines).add_game(half_points);
        let (pair, opening) = ((source, game.pair()), opening_of(conditions, game));
        match self.history.open_pairs.remove(&pair) {
            None => _ = self.history.open_pairs.insert(pair, (opening, half_points)),
            // Under Swap2 the two games of a pair have an opening each.
            Some((other, earlier)) => {
                let both = hash((opening.min(other), opening.max(other)));
                self.add_pair(engines, both, earlier + half_points);
            }
        }
    }

    /// Counts a pair of games that gave the first of `engines` 0 to 4 half points.
    pub(super) fn add_pair(&mut self, engines: [usize; 2], opening: u64, half_points: usize) {
        let result = self.history.of_pairings.entry((opening, engines)).or_default();
        tally_of(&mut self.pairings, engines).add_pair(result, half_points);
        for (engine, half_points) in engines.into_iter().zip([half_points, 4 - half_points]) {
            let result = self.history.of_engines.entry((opening, engine)).or_default();
            self.engines[engine].tally.add_pair(result, half_points);
        }
    }

    /// Brings the test of the first engine up to date with the games.
    pub(super) fn test(&mut self, sprt: Option<Sprt>) {
        self.sprt = sprt.map(|sprt| sprt.state(&self.engines[0].tally));
    }

    /// The hypothesis that the SPRT has accepted, if there is a test and it is decided.
    pub fn verdict(&self) -> Option<SprtVerdict> {
        self.sprt?.verdict
    }

    /// Fits the ratings to the games. `anchor` comes from [`Anchor::among`].
    pub(super) fn rated(mut self, anchor: Option<&Anchor>) -> Self {
        let samples = self.history.of_pairings.iter().map(|(&(opening, engines), result)| {
            OpeningSample { opening, engines, score: result.score() }
        });
        let graph = ResultGraph::new(self.engines.len(), samples.collect());
        let given = anchor.and_then(|anchor| Some((self.place_of(&anchor.name)?, anchor.elo)));
        let (place, base) = given.unwrap_or_else(|| (graph.usual_anchor(), 0.0));
        self.anchor = Anchor { name: self.engines[place].name.clone(), elo: base };
        for (engine, Elo { value, low, high }) in self.engines.iter_mut().zip(graph.leads(place)) {
            engine.elo = Elo { value: base + value, low: base + low, high: base + high };
        }
        self
    }
}

/// The tally of a pairing, which is added in its place if it is new.
fn tally_of(pairings: &mut Vec<Pairing>, engines: [usize; 2]) -> &mut Tally {
    let found = pairings.binary_search_by_key(&engines, |pairing| pairing.engines);
    let (Ok(place) | Err(place)) = found;
    if found.is_err() {
        pairings.insert(place, Pairing { engines, tally: Tally::default() });
    }
    &mut pairings[place].tally
}

/// A number that is the same for openings that differ only by symmetry or by the order of moves.
fn opening_of(conditions: &Conditions, game: &PlayedGame) -> u64 {
    let moves = &game.moves[..game.opening];
    let opening = Game::from_moves(conditions.rule, conditions.size, moves);
    opening.map_or_else(|_| hash(moves), |opening| hash(opening.position().key()))
}

/// A hash with no random key, so that sums over openings have the same order in every run.
fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl EngineStanding {
    fn add(&mut self, game: &PlayedGame, colour: Colour, half_points: usize) {
        self.tally.add_game(half_points);
        [&mut self.as_black, &mut self.as_white][colour].add_game(half_points);
        if half_points == 0 && game.ending.is_fault() {
            *self.faults.entry(game.ending).or_default() += 1;
            if let (None, Some(detail)) = (&self.first_fault, &game.detail) {
                self.first_fault = Some(format!("game {}, {detail}", game.number));
            }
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

/// A tally as the JSON of `report` shows it.
#[derive(Serialize)]
struct TallyFields {
    wins: u64,
    draws: u64,
    losses: u64,
    pairs: [u64; 5],
    openings: u64,
    score: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    elo: Option<Elo>,
}

impl TallyFields {
    fn new(tally: &Tally, elo: Option<Elo>) -> Self {
        let Tally { wins, draws, losses, pairs, .. } = *tally;
        Self { wins, draws, losses, pairs, openings: tally.openings(), score: tally.score(), elo }
    }
}

fn by_pairs<S: Serializer>(tally: &Tally, to: S) -> Result<S::Ok, S::Error> {
    TallyFields::new(tally, None).serialize(to)
}

fn with_elo<S: Serializer>(tally: &Tally, to: S) -> Result<S::Ok, S::Error> {
    TallyFields::new(tally, Some(tally.elo())).serialize(to)
}
