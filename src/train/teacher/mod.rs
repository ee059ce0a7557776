//! A large network that labels positions for the engine's small ones. See docs/teacher.md.
//!
//! The network lives in the Python files of teacher/, and this is the tree search that feeds it. A
//! [`TeacherLane`] plays hundreds of games at once, each a future that sleeps while its position
//! is with the network.

mod batch;
mod chances;
mod distil;
mod features;
mod in_tree;
mod label;
mod lane;
mod node;
mod pipe;
mod player;
mod reinforce;
mod sample;
mod search;
mod start;
mod tactics;
#[cfg(test)]
mod tests;

pub use distil::distil;
pub use features::InputFrame;
pub use lane::TeacherLane;
pub use pipe::{NetworkPipe, TeacherError};
pub use player::play_match;
