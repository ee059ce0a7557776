//! Proofs of forced wins: by continuous fours (VCF), and by threats (VCT).
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use wuzi::game::{Game, Rule, Size};
//! use wuzi::solve::{Answer, Request, Solver};
//!
//! let game = Game::from_pos(Rule::Freestyle, Size::default(), "h8a1i8o1g9a15g10o15")?;
//! let stop = AtomicBool::new(false);
//! let answer = Solver::default().solve(game.position(), &Request::default(), &stop);
//! let Answer::Win(win) = answer else { panic!("Black has a double three") };
//! assert_eq!(win.line.len(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod defences;
mod fours;
mod graph;
mod guide;
mod line;
mod numbers;
#[cfg(feature = "tools")]
mod puzzles;
mod request;
mod search;
mod solver;
mod threats;
mod zone;

pub use defences::Defences;
#[cfg(feature = "tools")]
pub use puzzles::{BadPuzzle, BadPuzzles, MAX_PUZZLES, Puzzle, parse_puzzles};
pub use request::{Answer, Kind, Request, Win};
pub use solver::Solver;
