//! What points and positions are worth.

pub mod classic;
mod value;

pub use value::Score;
