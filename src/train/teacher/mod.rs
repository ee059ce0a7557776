//! A large network that labels games for the small one to learn from. See docs/teacher.md.
//!
//! The network lives in the Python files of teacher/, and this is the tree search that feeds
//! it. A [`Lane`] plays hundreds of games at once, each a future that sleeps while its position is
//! with the network.

mod batch;
mod chances;
mod features;
mod label;
mod lane;
mod node;
mod practice;
mod search;
mod start;
#[cfg(test)]
mod tests;

pub use features::InputFrame;
pub use lane::{Lane, LaneError};
