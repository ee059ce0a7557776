//! The commands and replies of the Gomocup protocol, as types. This crate knows no rules.
