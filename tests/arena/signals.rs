//! Signals: no engine outlives the match, and no engine is blamed for a match that stood still.

use std::fs;
use std::process::{Child, Command, Output, Stdio};

use crate::{Scratch, wait_until};

fn is_running(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

fn send(signal: &str, pid: &str) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {pid}")]).status().unwrap();
}

/// Starts `command` with the hang-up as `env` sets it by this option, whatever the tests inherited.
fn spawn(scratch: &Scratch, hang_up: &str, command: Command) -> Child {
    let mut env = Command::new("env");
    env.arg(hang_up).arg(command.get_program()).args(command.get_args());
    env.current_dir(scratch.path("")).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Signals a match while an engine and that engine's child hang. Returns the ids of those two.
fn signalled(signal: &str, engines_too: bool) -> (Output, Vec<String>) {
    let scratch = Scratch::new();
    let options = "--openings book.txt --turn 50s --concurrency 1 --out out";
    let running =
        spawn(&scratch, "--default-signal=HUP", scratch.versus(&["", "flaw=family"], options));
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

/// Starts two games, and returns once B thinks. It moves as soon as the file `gate` exists.
fn held_at_the_gate(scratch: &Scratch, options: &str) -> Child {
    let usual = "--size 7 --openings book.txt --games 2 --concurrency 1 --out out --quiet";
    let command = scratch.versus(&["", "flaw=gated"], &format!("{usual} {options}"));
    let running = spawn(scratch, "--ignore-signal=HUP", command);
    wait_until(|| scratch.path("waiting").exists());
    running
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let scratch = Scratch::new();
    let running = held_at_the_gate(&scratch, "--turn 50s");
    send("HUP", &running.id().to_string());
    scratch.write("gate", "");
    assert!(running.wait_with_output().unwrap().status.success());
    assert_eq!(scratch.games("out").len(), 2);
}

#[test]
fn a_game_that_ctrl_z_held_up_is_played_again() {
    // The first stop outlasts the clock, and the second would only have been charged to it.
    for (clock, stop) in [("--time 2s --tolerance 0", 2500), ("--time 50s", 1000)] {
        let scratch = Scratch::new();
        let running = held_at_the_gate(&scratch, clock);
        let pid = running.id().to_string();
        send("STOP", &pid);
        scratch.write("gate", "");
        std::thread::sleep(std::time::Duration::from_millis(stop));
        send("CONT", &pid);
        let said = String::from_utf8(running.wait_with_output().unwrap().stderr).unwrap();
        assert!(said.contains("game 1 is void and starts again: the host stalled"), "{said}");
        let games = scratch.games("out");
        assert_eq!(games.len(), 2);
        assert!(games.iter().all(|game| !game.ending.is_fault()), "{games:?}");
        assert!(games[0].micros.iter().all(|&micros| micros < 1000 * stop), "{games:?}");
    }
}

#[test]
fn even_a_kill_ends_the_engines() {
    let (_, pids) = signalled("KILL", false);
    wait_until(|| !is_running(&pids[0]));
    send("KILL", &pids[1]);
}
