//! What points and positions are worth.

pub mod classic;
mod evaluator;
pub mod features;
mod layers;
mod network;
mod rated;
pub mod shape;
pub mod simd;
mod value;
mod weights;

pub use evaluator::{Chances, Evaluator, Outlook};
pub use rated::Rated;
pub use value::Score;
pub use weights::{BadWeights, Weights};
