//! Studying with the engine: the reasons for a move, the best lines of a position, and the review
//! of a game. Every result serialises to the JSON that the command line prints.

mod analysis;
mod annotate;
mod ending;
mod examiner;
mod explain;
mod json;
mod page;
mod reason;
mod review;
mod tables;

pub use analysis::{Candidate, Report, analyze, heat_maps};
pub use explain::Explainer;
pub use reason::{Reason, Relation, Shape};
pub use review::{Judgement, Review, ReviewedMove, review};
