//! Looking ahead.

mod clock;
mod fours;
mod request;

pub use clock::{Budget, Clock};
pub use fours::{Fours, Win};
pub use request::{Analysis, Goal, Limits, Line, Progress, Request};
