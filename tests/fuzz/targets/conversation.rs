//! Commands in any order, with any points and sizes, get only well-formed replies.

#![no_main]

use std::io::Cursor;

use wuzi::engine::{Limits, Settings};
use wuzi::fuzzing::{ProtocolOptions, converse};
use wuzi_protocol::{Command, Commands, Info, Reply};

/// Other settings could lift the limit that keeps each search short.
fn is_quick(command: &Command) -> bool {
    !matches!(command, Command::Info(info) if !matches!(info, Info::Rule(_)))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let commands = Commands::new(bytes).filter_map(|read| read.unwrap().ok()).filter(is_quick);
    let script: String = commands.map(|command| format!("{command}\n")).collect();
    let settings = Settings { hash_bytes: 1 << 16, ..Settings::default() };
    let options =
        ProtocolOptions { settings, limits: Limits::nodes(20), ..ProtocolOptions::default() };
    let mut replies = Vec::new();
    converse(Cursor::new(script), &mut replies, options).unwrap();
    for line in String::from_utf8(replies).unwrap().lines() {
        line.parse::<Reply>().unwrap();
    }
});
