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
mod value;
mod weights;

pub use evaluator::{Chances, Evaluator, Outlook};
pub use policy::PolicyMove;
#[doc(hidden)]
pub use policy::PolicyMove as Rated; // TEMPORARY
pub use value::Score;
pub use weights::{BadWeights, Weights};

#[doc(hidden)] #[rustfmt::skip] impl Rated { pub fn rating(self) -> i32 { self.logit() } } // TEMPORARY
#[doc(hidden)] #[rustfmt::skip] impl Evaluator { pub fn rate_moves(&mut self, b: &crate::lines::Board, p: &crate::lines::PointSet, m: &mut Vec<Rated>) { self.policy(b, p, m) } } // TEMPORARY
