//! Learning: playing games against itself, and fitting weights to them.

pub mod games;
pub mod teacher;
