//! Fixed work for measuring speed, and a signature of its results.

use std::hint::black_box;
use std::time::Duration;

use web_time::Instant;

use super::{Engine, Goal, Limits, Request};
use crate::game::{Game, Position, Rule, Size};
use crate::lines::Board;
use crate::search::candidates;

/// Openings and middle games, none of them decided, with the side of each board.
const POSITIONS: [(Rule, i64, &str); 12] = [
    (Rule::Freestyle, 15, "c3e4d6f6"),
    (Rule::Freestyle, 15, "h8i9j8i8i7k9j9h10"),
    (Rule::Freestyle, 15, "m3k5l6j6i7k7k6l8"),
    (Rule::Freestyle, 20, "d4f5e7g7h6f8"),
    (Rule::Freestyle, 20, "q16o15p13n13m14o12"),
    (Rule::Standard, 15, "d12f11e9g9h10"),
    (Rule::Standard, 15, "h8h9j10g8i10h10h11"),
    (Rule::Renju, 15, "h8i9j10g9h9h10"),
    (Rule::Renju, 15, "h8h9h6i10g8i8i7"),
    (Rule::Caro, 15, "h8i9j8i8i7k9"),
    (Rule::Caro, 15, "e5f7g6h7d7"),
    (Rule::Caro6, 15, "h8h9j10g8i10"),
];

/// How much was done, and how long it took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    /// The nodes or the moves made.
    pub count: u64,
    /// The time that they took.
    pub elapsed: Duration,
}

impl Pace {
    /// The count for one second.
    pub fn per_second(self) -> u64 {
        (self.count as f64 / self.elapsed.as_secs_f64().max(1e-9)) as u64
    }
}

fn positions() -> impl Iterator<Item = Position> {
    POSITIONS.into_iter().map(|(rule, side, pos)| {
        let size = Size::square(side).expect("the size is valid");
        Game::from_pos(rule, size, pos).expect("the moves are legal").position().clone()
    })
}

/// Searches each position to `depth`. Returns the nodes, and a hash of every count, score and move,
/// which on one thread is the same on every machine.
pub fn search(engine: &mut Engine, depth: u32) -> (Pace, u32) {
    let (mut pace, mut signature) = (Pace::default(), crc32fast::Hasher::new());
    for position in positions() {
        // Building a rule's tables is not searching.
        engine.think(&position, Limits::depth(1)).expect("the board has room");
        let request = Request { goal: Goal::Analyse, ..Limits::depth(depth).into() };
        let analysis = engine.think(&position, request).expect("the board has room");
        pace.count += analysis.nodes;
        pace.elapsed += analysis.elapsed;
        signature.update(
            format!("{} {} {};", analysis.nodes, analysis.score(), analysis.best_move()).as_bytes(),
        );
    }
    (pace, signature.finalize())
}

/// Makes and undoes every candidate move, and every answer to it, `rounds` times over.
pub fn make_and_undo(rounds: u32) -> Pace {
    fn walk(board: &mut Board, plies: u32) -> u64 {
        let mut count = 0;
        for point in candidates(board).iter() {
            board.make(point);
            count += 1 + if plies > 1 { walk(board, plies - 1) } else { 0 };
            black_box(&mut *board).undo();
        }
        count
    }
    let mut boards: Vec<_> = positions().map(|position| Board::new(&position)).collect();
    let started = Instant::now();
    let count =
        boards.iter_mut().map(|board| (0..rounds).map(|_| walk(board, 2)).sum::<u64>()).sum();
    Pace { count, elapsed: started.elapsed() }
}
