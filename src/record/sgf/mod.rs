//! SGF, as Gomoku and Go editors and c-gomoku-cli write it.

mod builder;
mod read;
mod syntax;
mod values;
mod write;

pub(super) use read::parse;
pub(super) use syntax::find_game;
pub(super) use write::write;
