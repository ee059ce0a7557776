//! Searches positions on all cores, and prints the best move and the score of each as it is found.
//! Each line of standard input is a game of freestyle in pos notation.
//!
//! ```sh
//! printf 'h8h9\nh8i9\n' | cargo run --release --example label 1000
//! ```

use std::error::Error;
use std::io::{self, BufRead, BufReader};
use std::sync::Mutex;
use std::{env, thread};

use wuzi::engine::{Engine, Goal, Limits, Request, Settings};
use wuzi::game::{Game, Rule, Size};

type Failure = Box<dyn Error + Send + Sync>;

fn main() -> Result<(), Failure> {
    let nodes = env::args().nth(1).ok_or("give the nodes for each position")?.parse()?;
    let lines = Mutex::new(BufReader::new(io::stdin()).lines());
    let next_line = || lines.lock().expect("reading does not panic").next();
    let work = || {
        let mut engine = Engine::new(Settings::default());
        while let Some(moves) = next_line().transpose()? {
            let game = Game::from_pos(Rule::Freestyle, Size::default(), &moves)?;
            let request = Request { goal: Goal::Analyse, ..Limits::nodes(nodes).into() };
            let analysis = engine.think(game.position(), request)?;
            println!("{moves} {} {}", analysis.best_move(), analysis.score().0);
        }
        Ok(())
    };
    let cores = thread::available_parallelism()?.get();
    thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("a search does not panic"))
    })
}
