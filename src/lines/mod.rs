//! The fast board: what a stone would make on every free point, kept up to date move by move.
//!
//! Each point holds a [`Code`] for each of its four lines. A code is a state of a small automaton,
//! derived from the rule, so a move costs one table lookup for each point that can see it.

mod board;
mod fouls;
mod grid;
mod point_set;
mod step;
mod table;
mod tactics;
#[cfg(test)]
mod tests;
mod threat;
mod view;

pub use board::Board;
pub use point_set::{Bits, PointSet};
pub use step::Delta;
pub use table::{Code, Codes, LineTable};
pub use tactics::{Blocks, Verdict};
pub use threat::{LineThreat, Threat};
pub use view::{LineView, Offsets};
