//! Evaluation: the classic scorer, and an efficiently updatable network (NNUE) with a value head
//! and a policy head.

pub mod classic;
mod evaluator;
pub mod features;
mod layers;
mod network;
mod policy;
pub mod shape;
pub mod simd;
#[cfg(test)]
mod tests;
mod value;
mod vector;
mod weights;

pub use evaluator::{Chances, Evaluator, Outlook};
pub use policy::PolicyMove;
pub use value::Score;
pub use weights::{BadWeights, Weights};
