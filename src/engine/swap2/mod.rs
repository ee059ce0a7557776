//! The engine's choices under [Swap2](crate::game::OpeningRule::SWAP2).

mod balance;
mod choose;

pub use choose::{Swap2Choice, Swap2Decision};
