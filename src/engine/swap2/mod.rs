//! The Swap2 opening: its rules, and the engine's choices under them.
//!
//! The first player places three stones. The second takes a colour, or adds two stones and leaves
//! that choice to the first. Stones alternate from Black, so White always moves next.

mod balance;
mod choose;
mod stages;

pub use choose::Decision;
pub use stages::{BadChoice, Choice, Player, Stage, Swap2};
