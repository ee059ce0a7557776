//! Reasons, `analyze` and `review`.

mod reasons;
