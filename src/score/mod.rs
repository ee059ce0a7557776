//! What points and positions are worth.

pub mod classic;
mod evaluator;
pub mod features;
mod rated;
pub mod simd;
mod value;
mod weights;

pub use evaluator::Evaluator;
pub use rated::Rated;
pub use value::Score;
pub use weights::{BadWeights, Weights};
