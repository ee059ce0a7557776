//! SGF, as Gomoku and Go editors and c-gomoku-cli write it.

mod read;
mod syntax;
mod write;

pub use read::MAX_NESTING;
pub(super) use read::parse;
pub(super) use syntax::find_game;
pub(super) use write::write;
