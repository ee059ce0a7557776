//! The rules, and the fast board against the plain referee.

mod fast_against_plain;
mod outside_data;
mod rules;
