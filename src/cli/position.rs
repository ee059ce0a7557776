//! The arguments that give a position.
