//! Looking ahead: a selective alpha-beta search, steered by the network's policy.

mod balance;
mod claims;
mod clock;
mod continuation;
#[cfg(feature = "tools")]
mod labeller;
mod node;
mod order;
mod pruning;
mod quiescence;
mod request;
mod root;
mod threads;
mod transposition;
mod tuning;
mod worker;

pub use clock::{Budget, Clock};
#[cfg(feature = "tools")]
pub use labeller::{Estimate, Labeller};
pub use order::candidates;
pub use quiescence::{VcfSearch, VcfWin};
pub use request::{Analysis, Goal, Limits, Line, Progress, Request};
pub use threads::{SearchTask, Searcher};
pub use tuning::Tuning;
#[cfg(feature = "tools")]
pub use worker::EvaluatedPosition;

/// One ply of depth. Depths are fractional, so that small reductions add up.
const PLY: i32 = 64;

/// No line is searched beyond this many moves.
const MAX_PLY: usize = 250;
