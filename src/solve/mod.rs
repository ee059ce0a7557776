//! Proofs of forced wins: victory by continuous fours (VCF), and by continuous threats (VCT).
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use wuzi::game::{Game, Rule, Size};
//! use wuzi::solve::{SolveAnswer, SolveRequest, Solver};
//!
//! let game = Game::from_pos(Rule::Freestyle, Size::default(), "h8a1i8o1g9a15g10o15")?;
//! let stop = AtomicBool::new(false);
//! let answer = Solver::default().solve(game.position(), &SolveRequest::default(), &stop);
//! let SolveAnswer::Win(win) = answer else { panic!("Black has a double three") };
//! assert_eq!(win.line.len(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod defences;
mod line;
mod ordering;
mod proof_numbers;
#[cfg(feature = "tools")]
mod puzzles;
mod relevance_zone;
mod request;
mod search;
mod solver;
mod stages;
mod table;
#[cfg(test)]
mod tests;
mod vcf;
mod vcf_cache;
mod vcf_tree;
mod vct;

pub use defences::Defences;
#[cfg(feature = "tools")]
pub use puzzles::{BadPuzzle, BadPuzzles, MAX_PUZZLES, Puzzle, parse_puzzles};
pub use request::{ProvedWin, SolveAnswer, SolveRequest, WinKind};
pub use solver::Solver;

// Short names that read well after the module's own, as in `solve::Request`.
#[doc(hidden)]
pub use request::{SolveAnswer as Answer, SolveRequest as Request, WinKind as Kind};
