//! Looking ahead: a selective alpha-beta search, steered by the learned move ratings.

mod balance;
mod claims;
mod clock;
mod fours;
mod node;
mod order;
mod request;
mod root;
mod select;
mod table;
mod team;
mod tuning;
mod worker;

pub use clock::{Budget, Clock};
pub use fours::{Fours, Win};
pub use order::candidates;
pub use request::{Analysis, Goal, Limits, Line, Progress, Request};
pub use team::{Searcher, Task};
pub use tuning::{Knob, Tuning};

/// One ply of depth. Depths are fractional, so that small reductions add up.
const PLY: i32 = 64;

/// No line is searched beyond this many moves.
const MAX_PLY: usize = 250;
