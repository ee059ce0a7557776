//! Learning: playing games against itself, and fitting weights to them.

mod adam;
mod error;
pub mod files;
pub mod fit;
pub mod games;
mod lanes;
mod loss;
mod model;
mod pass;
pub mod rounds;
mod samples;
pub mod selfplay;
pub mod teacher;
pub mod tune;

pub use error::Error;
