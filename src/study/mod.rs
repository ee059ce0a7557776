//! Explaining a move, and reviewing a game.
