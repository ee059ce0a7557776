//! Looking ahead.

mod clock;
mod request;

pub use clock::{Budget, Clock};
pub use request::{Analysis, Goal, Limits, Line, Progress, Request};
