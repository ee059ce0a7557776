//! Conversations with the real executable. In a transcript, ` | ` separates lines.

mod bad_input;
mod cases;
mod clients;
mod games;
mod memory;
mod options;
mod scripts;
mod stopping;
mod support;
mod swap2;
mod yixin;
