//! Running the executable in a folder of its own.

use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub fn command(folder: &TempDir, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-wuzi"));
    command.args(line.split(' ')).current_dir(folder);
    command
}

pub fn printed(done: Output) -> String {
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

pub fn run(folder: &TempDir, line: &str) -> String {
    printed(command(folder, &format!("{line} --nodes 3000")).output().unwrap())
}

pub fn run_json(folder: &TempDir, line: &str) -> Value {
    serde_json::from_str(&run(folder, &format!("{line} --json"))).unwrap()
}

/// The error of a command that must fail before it has any result.
pub fn refusal(folder: &TempDir, line: &str) -> String {
    let done = command(folder, line).output().unwrap();
    assert!(!done.status.success() && done.stdout.is_empty(), "{line}");
    String::from_utf8(done.stderr).unwrap()
}
