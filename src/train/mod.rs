//! Learning: playing games against itself, and fitting weights to them.

mod adam;
mod chances;
mod checkpoint;
mod corpus;
mod error;
mod files;
mod fit;
pub mod games;
pub mod job;
mod lanes;
pub mod learn;
mod lock;
mod loss;
mod model;
mod pass;
pub mod recipe;
mod samples;
pub mod selfplay;
pub mod teacher;
pub mod tune;

pub use error::TrainError;
pub use fit::{Loss, Schedule};
pub use samples::Targets;
