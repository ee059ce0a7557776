//! The engine's side of the Gomocup protocol, over any reader and writer.
//!
//! One thread only reads, so that a search can be stopped. The caller's thread does the rest:
//! it carries out the commands in order, searches, and is the only one to write.

mod board;
mod config;
mod inbox;
mod session;
mod timekeeper;
mod voice;

use std::io::{self, Read, Write};

use crate::engine::{Limits, Settings};
use crate::game::Rule;
use inbox::Inbox;
use session::Session;

/// What holds until `INFO` says otherwise.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How the engine plays.
    pub settings: Settings,
    /// The limits of each move.
    pub limits: Limits,
    /// The rule.
    pub rule: Rule,
    /// Whether to print replies only, and no word of the search.
    pub quiet: bool,
}

/// Answers the commands of `input` until `END` or its end. Only a failure to write is an error.
pub fn converse(
    input: impl Read + Send + 'static,
    output: impl Write,
    options: Options,
) -> io::Result<()> {
    let inbox = Inbox::open(input)?;
    Session::new(&inbox, output, options).run()
}
