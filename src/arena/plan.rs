//! What a match is to be, and which games make it up.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::folder::as_text;
use super::{Anchor, Entrant, MatchError, Sprt};
use crate::game::{Game, Point, Rule, Size};

/// Where the games start.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Openings {
    /// From balanced openings, drawn from the seed.
    Drawn,
    /// From the openings of a list, in turn. Each pass through it uses another symmetry of the board.
    Book(#[serde(with = "as_text::book")] Vec<Vec<Point>>),
    /// From what the engines choose under Swap2. Each opens one game of a pair.
    Swap2,
}

/// All that decides how each game is played. A match resumes only under the same conditions.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Conditions {
    /// The rule of every game.
    #[serde(with = "as_text")]
    pub rule: Rule,
    /// The size of the board.
    #[serde(with = "as_text")]
    pub size: Size,
    /// A game is drawn at so many stones.
    pub draw_after: Option<usize>,
    /// Whether only the first engine meets the others, rather than each meeting each.
    pub gauntlet: bool,
    /// Chooses the drawn openings, or the order of a shuffled book.
    pub seed: u64,
    /// Two or more engines.
    pub engines: Vec<Entrant>,
    /// Where the games start.
    pub openings: Openings,
}

/// A match: its conditions, and how much of it to play here.
#[derive(Clone, Debug)]
pub struct Plan {
    /// How each game is played.
    pub conditions: Conditions,
    /// How many games each two engines play. An odd number is rounded up.
    pub games: usize,
    /// The share of the games to play.
    pub shard: Shard,
    /// Ends the match as soon as this test is decided.
    pub sprt: Option<Sprt>,
    /// The engine from which the ratings are measured. Without one it is the second of two, or
    /// the first of more, at 0.
    pub anchor: Option<Anchor>,
    /// Whether the first crash, illegal move or loss on time stops the match.
    pub strict: bool,
    /// How many games run at once, instead of as many as the cores allow.
    pub concurrency: Option<NonZeroUsize>,
    /// The folder that keeps the games, and from which the match resumes.
    pub out: Option<PathBuf>,
    /// The folder that gets each game's conversation with the engines.
    pub log: Option<PathBuf>,
    /// Files that an engine's command names and that the engine writes in play. A change to any
    /// other such file stops the match, and keeps it from resuming.
    pub engine_outputs: Vec<PathBuf>,
}

impl Plan {
    /// The most games in one match.
    pub const MAX_GAMES: usize = 1_000_000;
    /// The most games at once.
    pub const MAX_CONCURRENCY: usize = 1024;

    /// A hundred games of freestyle between each two of `engines`, from drawn openings.
    pub fn new(engines: Vec<Entrant>) -> Self {
        Self {
            conditions: Conditions {
                rule: Rule::default(),
                size: Size::default(),
                draw_after: None,
                gauntlet: false,
                seed: 0,
                engines,
                openings: Openings::Drawn,
            },
            games: 100,
            shard: Shard::default(),
            sprt: None,
            anchor: None,
            strict: false,
            concurrency: None,
            out: None,
            log: None,
            engine_outputs: Vec::new(),
        }
    }

    /// How many games run at once.
    pub fn workers(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.concurrency.map_or((cores / self.threads()).max(1), usize::from)
    }

    /// The most threads that an engine is asked to use.
    pub(super) fn threads(&self) -> usize {
        self.conditions.engines.iter().filter_map(|engine| engine.threads).fold(1, u16::max).into()
    }

    pub(super) fn check(&self) -> Result<(), MatchError> {
        let refuse = |cause: String| Err(MatchError::BadPlan(cause));
        let engines = &self.conditions.engines;
        let games = self.games.saturating_mul(self.conditions.pairings().len());
        if engines.len() < 2 {
            return refuse("a match takes two engines or more".into());
        } else if !(1..=Self::MAX_GAMES).contains(&games) {
            return refuse(format!("a match has from 1 to {} games in all", Self::MAX_GAMES));
        } else if self.concurrency.is_some_and(|games| games.get() > Self::MAX_CONCURRENCY) {
            return refuse(format!("at most {} games run at once", Self::MAX_CONCURRENCY));
        } else if self.sprt.is_some() && engines.len() > 2 {
            return refuse("an SPRT compares exactly two engines".into());
        } else if self.sprt.is_some() && self.shard.count > 1 {
            return refuse("one shard cannot decide an SPRT: test them all with report".into());
        }
        if let Some(name) = engines.iter().filter_map(|e| e.name.as_ref()).duplicates().next() {
            return refuse(format!("two engines are named {name:?}"));
        }
        match (1..).zip(engines).find_map(|(number, engine)| Some((number, engine.flaw()?))) {
            Some((number, flaw)) => refuse(format!("engine {number}: {flaw}")),
            None => self.conditions.check_book().map_err(MatchError::BadPlan),
        }
    }

    /// This shard's games, in order. Every pairing plays an opening before any plays the next, so
    /// a longer match begins with the games of a shorter one.
    pub(super) fn fixtures(&self) -> Vec<Fixture> {
        let pairs = (0..self.games.div_ceil(2)).cartesian_product(self.conditions.pairings());
        pairs
            .enumerate()
            .filter(|&(pair, _)| self.shard.holds(pair))
            .flat_map(|(pair, (round, [one, other]))| {
                let fixture = |game, engines| Fixture { number: 2 * pair + game, round, engines };
                [fixture(1, [one, other]), fixture(2, [other, one])]
            })
            .collect()
    }
}

impl Conditions {
    /// The engines that meet, by their places.
    pub(super) fn pairings(&self) -> Vec<[usize; 2]> {
        let all = (0..self.engines.len()).array_combinations();
        all.filter(|&[first, _]| first == 0 || !self.gauntlet).collect()
    }

    fn check_book(&self) -> Result<(), String> {
        let Openings::Book(book) = &self.openings else { return Ok(()) };
        for (number, moves) in (1..).zip(book) {
            match Game::from_moves(self.rule, self.size, moves) {
                Ok(game) if game.outcome().is_none() => {}
                Ok(_) => return Err(format!("opening {number} ends the game")),
                Err(cause) => return Err(format!("opening {number}: {cause}")),
            }
        }
        if book.is_empty() { Err("the book has no opening".into()) } else { Ok(()) }
    }
}

/// A game that is to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    /// The number of the game, from 1. Games 1 and 2 are a pair, and so on.
    pub number: usize,
    /// Which opening the game starts from.
    pub round: usize,
    /// Black and White, or the first and the second player of Swap2.
    pub engines: [usize; 2],
}

/// A fixed share of the pairs of games. It reads as `K/N`, with K from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// Whether the piece of work with this index, from 0, falls to this shard.
    pub fn holds(self, index: usize) -> bool {
        index % self.count == self.index
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split('/').map(|number| number.trim().parse::<usize>().ok());
        match numbers.collect_array() {
            Some([Some(k), Some(count)]) if (1..=count).contains(&k) => {
                Ok(Self { index: k - 1, count })
            }
            _ => Err("expected K/N with K from 1 to N, such as 2/8"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(engines: usize, games: usize) -> Plan {
        Plan { games, ..Plan::new(vec![Entrant::new("engine"); engines]) }
    }

    #[test]
    fn a_gauntlet_keeps_only_the_pairings_of_the_first_engine() {
        let mut conditions = plan(3, 2).conditions;
        assert_eq!(conditions.pairings(), [[0, 1], [0, 2], [1, 2]]);
        conditions.gauntlet = true;
        assert_eq!(conditions.pairings(), [[0, 1], [0, 2]]);
    }

    #[test]
    fn a_longer_match_begins_with_the_shorter_one() {
        let short = plan(4, 5).fixtures();
        assert_eq!(short.len(), 6 * 6);
        assert!(plan(4, 20).fixtures().starts_with(&short));
    }

    #[test]
    fn shards_share_out_whole_pairs() {
        let whole = plan(3, 14);
        let shard = |k| Plan { shard: format!("{k}/4").parse().unwrap(), ..whole.clone() };
        let shards: Vec<_> = (1..=4).map(|k| shard(k).fixtures()).collect();
        for (first, second) in shards.iter().flatten().tuples() {
            assert_eq!((first.round, first.number + 1), (second.round, second.number));
        }
        let all = shards.into_iter().flatten().sorted_by_key(|fixture| fixture.number);
        assert_eq!(all.collect_vec(), whole.fixtures());
        for bad in ["0/4", "5/4", "1/0", "1", "1/2/3", "a/b"] {
            assert!(bad.parse::<Shard>().is_err(), "{bad}");
        }
    }
}
