//! Self-play, training and the loop around them, through the executable.
#![cfg(feature = "tools")]

mod runs;

use std::path::Path;
use std::process::{Command, Output};

const WUZI: &str = env!("CARGO_BIN_EXE_pbrain-wuzi");

fn attempt(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(WUZI);
    command.args(arguments.split(' ')).current_dir(folder).output().unwrap()
}

/// Runs a command that must succeed, and returns all that it printed.
fn run(folder: &Path, arguments: &str) -> String {
    let Output { status, stdout, stderr } = attempt(folder, arguments);
    let text = String::from_utf8([stdout, stderr].concat()).unwrap();
    assert!(status.success(), "{arguments}: {text}");
    text
}

/// Runs a command that must fail, and returns its message.
fn refusal(folder: &Path, arguments: &str) -> String {
    let output = attempt(folder, arguments);
    assert_eq!(output.status.code(), Some(1), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}
