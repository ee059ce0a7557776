//! SGF, as Gomoku and Go editors, renju sites and c-gomoku-cli write it.

mod board;
mod builder;
mod read;
mod split;
mod syntax;
mod values;
mod write;

pub(super) use read::parse;
pub(super) use split::{find_game, split};
pub(super) use write::write;
