//! Games of the engine against itself, labelled by its own search.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Mutex;

use fastrand::Rng;
use rayon::prelude::*;

use super::games::{Ending, GamesError, Label, LabelledGame, Turn, Writer};
use crate::engine::{Engine, Goal, Level, Limits, Request, Settings, opening};
use crate::game::{Game, Point, Rule, Size};

/// A game that reaches this many stones is a draw. Later positions are dead, and teach little.
pub const DRAW_STONES: usize = 150;
/// One move in this many is a weak player's, since a search mostly meets positions after those.
const SLIP_ODDS: u32 = 16;

/// Which games to play.
#[derive(Clone, Debug)]
pub struct Run {
    /// The rule.
    pub rule: Rule,
    /// The boards, one of which is drawn for each game. There is at least one.
    pub sizes: Vec<Size>,
    /// The nodes of each move.
    pub nodes: u64,
    /// Decides the games.
    pub seed: u32,
    /// Their places in the whole run, of which this may be a share.
    pub indexes: Vec<u32>,
    /// The player.
    pub settings: Settings,
}

impl Run {
    /// Plays, on all threads, the games that the file at `path` does not hold yet. `progress` is
    /// told how many of the run's games it holds.
    pub fn play(&self, path: &Path, progress: &(dyn Fn(usize) + Sync)) -> Result<(), GamesError> {
        let (writer, earlier) = Writer::open(path)?;
        let earlier: HashSet<_> =
            earlier.into_iter().map(|game| (game.rule, game.size, game.number)).collect();
        let first = Rng::with_seed(self.seed.into()).u32(..);
        // Sizes in turn would line up with the shards.
        let size = |number: u32| {
            self.sizes[Rng::with_seed(number.into()).u32(..self.sizes.len() as u32) as usize]
        };
        let games = self
            .indexes
            .iter()
            .map(|&index| first.wrapping_add(index))
            .map(|number| (size(number), number));
        let missing: Vec<_> =
            games.filter(|&(size, number)| !earlier.contains(&(self.rule, size, number))).collect();

        let output = Mutex::new((writer, self.indexes.len() - missing.len()));
        progress(self.indexes.len() - missing.len());
        let engine = || Engine::new(Settings { threads: 1, ..self.settings.clone() });
        missing.into_par_iter().try_for_each_init(engine, |engine, (size, number)| {
            let game = self.play_game(engine, size, number);
            let (writer, written) = &mut *output.lock().expect("writing does not panic");
            writer.write(&game)?;
            *written += 1;
            progress(*written);
            Ok(())
        })
    }

    fn play_game(&self, engine: &mut Engine, size: Size, number: u32) -> LabelledGame {
        let mut rng = Rng::with_seed(!u64::from(number));
        let mut game = opening::balanced(engine, self.rule, size, rng.u64(..), self.nodes);
        let stones = game.stones();
        let (&last, opening) = stones.split_last().expect("an opening has stones");
        let (mut point, opening) = (last, opening.to_vec());
        let (mut turns, mut ending) = (Vec::new(), Ending { winner: None, from_turn: 0 });
        while game.outcome().is_none() && game.moves().len() < DRAW_STONES {
            let request = Request { goal: Goal::Analyse, ..Limits::nodes(self.nodes).into() };
            let analysis = engine.think(game.position(), request).expect("the game is not over");
            let (score, best) = (analysis.score(), analysis.best_move());
            let label = Label { score, draw: 0.0, moves: [(best, 1.0)].into_iter().collect() };
            turns.push(Turn { back: 0, point, label });
            if score.is_win() {
                ending.winner = Some(game.position().to_move());
                break;
            }
            point = if rng.u32(..SLIP_ODDS) == 0 { self.slip(&game, rng.u64(..)) } else { best };
            if point != best {
                ending.from_turn = turns.len() as u16;
            }
            game.play(point).expect("the engine plays legal moves");
        }
        LabelledGame { number, rule: self.rule, size, opening, turns, ending: Some(ending) }
    }

    fn slip(&self, game: &Game, seed: u64) -> Point {
        let mut novice = Engine::new(Settings {
            level: Level::Graded(3),
            seed: Some(seed),
            ..self.settings.clone()
        });
        novice.think(game.position(), Limits::depth(1)).expect("the game is not over").best_move()
    }
}
