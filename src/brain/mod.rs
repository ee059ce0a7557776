//! The engine's side of the Gomocup protocol, over any reader and writer.
//!
//! One thread only reads, so that a search can be stopped. The caller's thread does the rest:
//! it carries out the commands in order, searches, and is the only one to write.

mod board;
mod config;
mod output;
mod queue;
mod session;
mod timekeeper;
mod weights;

use std::io::{self, Read, Write};

use crate::engine::{Limits, Settings};
use crate::game::Rule;
use queue::CommandQueue;
use session::ProtocolSession;

/// What holds until `INFO` says otherwise.
#[derive(Clone, Debug, Default)]
pub struct ProtocolOptions {
    /// How the engine plays.
    pub settings: Settings,
    /// The name of the file of each of [`Settings::weights`], for messages.
    pub weights_files: Vec<String>,
    /// The limits of each move.
    pub limits: Limits,
    /// The rule of the first game.
    pub rule: Rule,
    /// Whether to print replies only, and no word of the search.
    pub quiet: bool,
}

/// Answers the commands of `input` until `END` or its end. Only a failure to write is an error.
pub fn converse(
    input: impl Read + Send + 'static,
    output: impl Write,
    options: ProtocolOptions,
) -> io::Result<()> {
    let queue = CommandQueue::open(input)?;
    ProtocolSession::new(&queue, output, options).run()
}
