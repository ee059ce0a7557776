//! `match`, `report` and `openings`, run as a user runs them, with stand-ins for the engines.
#![cfg(feature = "tools")]

mod endings;
mod evidence;
#[cfg(unix)]
mod fingerprints;
#[cfg(unix)]
mod first_move;
mod folders;
mod openings;
mod options;
mod outputs;
mod protocol;
mod report;
mod saved_game;
#[cfg(target_os = "linux")]
mod signals;
mod stand_in;
mod swap2;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use saved_game::SavedGame;
use serde_json::Value;
use tempfile::TempDir;

const WUZI: &str = env!("CARGO_BIN_EXE_pbrain-wuzi");

/// A scratch folder to run the program in. Its `book.txt` has eight openings for size 7 or more.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        scratch.write("book.txt", "a1b3\nb1c3\nc1d3\nd1a2\nb2d5\nc2e2\nd2a5\nc3d4e4\n");
        scratch
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn wuzi(&self, arguments: &str) -> Command {
        let mut command = Command::new(WUZI);
        command.current_dir(self.0.path()).args(shell_words::split(arguments).unwrap());
        command
    }

    /// A match between stand-ins with these scripts, named A, B and so on unless they say.
    fn versus(&self, scripts: &[&str], options: &str) -> Command {
        let mut command = self.wuzi(&format!("match {options}"));
        for (name, script) in ('A'..).zip(scripts) {
            command.args(["--engine", &stand_in::command(&format!("name={name} {script}"))]);
        }
        command
    }

    /// The games of a folder, in order.
    fn games(&self, dir: &str) -> Vec<SavedGame> {
        let text = self.read(&format!("{dir}/games.jsonl"));
        let parse = |line| serde_json::from_str(line).unwrap();
        let mut games: Vec<SavedGame> = text.lines().map(parse).collect();
        games.sort_by_key(|game| game.number);
        games
    }
}

/// The standard output of a command that succeeds.
fn output(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The standard error of a command that succeeds.
fn warnings(mut command: Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{errors}");
    errors
}

fn json(mut command: Command) -> Value {
    command.arg("--json");
    serde_json::from_str(&output(command)).unwrap()
}

/// Checks that a command fails, and names `cause`.
#[track_caller]
fn assert_refused(mut command: Command, cause: &str) {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)), "{}: {errors}", output.status);
    assert!(errors.contains(cause), "{errors}");
}

/// Polls until `condition` holds. The limit only keeps a broken build from hanging the tests.
#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let mut polls = (0..6000).map(|_| std::thread::sleep(std::time::Duration::from_millis(5)));
    assert!(polls.any(|()| condition()));
}
