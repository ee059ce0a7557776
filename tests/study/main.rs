//! `analyze` and `review`.

mod analysis;
mod command;
mod inputs;
mod lines;
mod outputs;
mod review;
mod reviewed_sgf;
mod support;
#[path = "../support/weights.rs"]
mod weights;

/// Black has an open three at move 5, which White ignores. Black lets the win go at move 7, and
/// White stops the three and later wins.
const SWINGS: &str = "h8 a1 i8 b1 j8 o15 a15 k8 o1 c1 o3 d1 o5 e1";
