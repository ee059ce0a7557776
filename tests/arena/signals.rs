//! No engine outlives the match.

use std::fs;
use std::process::{Command, Output, Stdio};

use crate::{Scratch, wait_until};

fn is_running(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

fn send(signal: &str, pid: &str) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {pid}")]).status().unwrap();
}

/// Signals a match while an engine and that engine's child hang. Returns the ids of those two.
fn signalled(signal: &str, engines_too: bool) -> (Output, Vec<String>) {
    let scratch = Scratch::new();
    let options = "--openings book.txt --turn 50s --concurrency 1 --out out";
    let mut running = scratch.versus(&["", "flaw=family"], options);
    let running = running.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| fs::read_to_string(scratch.path("pids")).is_ok_and(|text| text.ends_with('\n')));
    let others = if engines_too { scratch.read("pids") } else { String::new() };
    send(signal, &format!("{} {others}", running.id()));
    let output = running.wait_with_output().unwrap();
    assert_eq!(scratch.games("out"), [], "a game that was cut short has no result");
    (output, scratch.read("pids").split_whitespace().map(String::from).collect())
}

#[test]
fn an_interruption_ends_the_engines_and_their_children() {
    for signal in ["INT", "TERM", "HUP"] {
        let (output, pids) = signalled(signal, false);
        assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"));
        assert!(String::from_utf8_lossy(&output.stdout).contains("Elo"));
        wait_until(|| !pids.iter().any(|pid| is_running(pid)));
    }
}

#[test]
fn a_signal_to_the_whole_job_is_no_crash() {
    let (output, _) = signalled("TERM", true);
    assert!(!String::from_utf8_lossy(&output.stdout).contains("crash"));
}

#[test]
fn even_a_kill_ends_the_engines() {
    let (_, pids) = signalled("KILL", false);
    wait_until(|| !is_running(&pids[0]));
    send("KILL", &pids[1]);
}
