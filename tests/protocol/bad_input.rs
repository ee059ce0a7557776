//! A bad line gets one answer that names the cause, and changes nothing.

use crate::support::*;

/// Sends each of `inputs` in the middle of a game, which must then go on as if it had not come.
fn assert_refused<B: AsRef<[u8]>>(inputs: &[(B, &str)]) {
    let set_up = yxboard("h8h9i8");
    let usual = Brain::started(SHORT).ask(&format!("{set_up} | TURN 9,9"));
    let mut brain = Brain::started(SHORT);
    for (input, answer) in inputs {
        brain.send(&set_up);
        brain.write(input.as_ref());
        brain.send("");
        let line = brain.line();
        assert!(line.starts_with(answer) && line.len() < 200, "{line:?} is not {answer:?}");
        assert_eq!(brain.ask("TURN 9,9"), usual, "after {answer}");
    }
    brain.end();
}

#[test]
fn bad_lines() {
    assert_refused(&[
        ("TURN 15,0", "ERROR 15,0 is off the board"),
        ("TURN 0,-1", "ERROR 0,-1 is off the board"),
        ("TURN 4294967303,7", "ERROR 4294967303,7 is off the board"),
        ("TURN 7,7", "ERROR 7,7 is taken"),
        ("PLAY 7,8", "ERROR 7,8 is taken"),
        ("TAKEBACK 0,0", "ERROR 0,0 has no stone"),
        ("TURN 99999999999999999999,1", "ERROR a number is too large"),
        ("TURN", "ERROR TURN takes x,y"),
        ("TURN h8", "ERROR TURN takes x,y"),
        ("TURN 1,2,3", "ERROR TURN takes x,y"),
        ("START 4", "ERROR bad size"),
        ("START 27", "ERROR bad size"),
        ("START", "ERROR START takes"),
        ("RECTSTART 15,0", "ERROR bad size"),
        ("RESTART 15", "ERROR RESTART takes nothing"),
        ("DONE", "ERROR DONE without BOARD"),
        ("YXNBEST 0", "ERROR at least 1 line"),
        ("YXSWAP2STEP3", "ERROR this step of Swap2 needs 5 stones"),
        ("CASTLE 7,7", "UNKNOWN no such command: \"CASTLE\""),
        ("五子棋", "UNKNOWN"),
    ]);
}

#[test]
fn bad_blocks() {
    assert_refused(&[
        ("BOARD\n1,1,1\n1,1,2\n2,2,1\nDONE", "ERROR 1,1 is taken"),
        ("BOARD\n1,1,1\n15,1,2\n16,2,1\nDONE", "ERROR 15,1 is off the board"),
        ("BOARD\n1,1,4\nBEGIN\nDONE", "ERROR BOARD takes lines of x,y,1"),
        ("YXBOARD\n1,1\nDONE", "ERROR YXBOARD takes"),
        ("YXBLOCK\n9,7\n99,7\nDONE", "ERROR 99,7 is off the board"),
        ("SWAP2BOARD\n1,1\nDONE", "ERROR Swap2 has a choice at 0, 3 or 5 stones"),
        ("SWAP2BOARD\n1,1\n2,2\n1,1\nDONE", "ERROR 1,1 is taken"),
    ]);
}

#[test]
fn bytes_that_are_not_text() {
    let inputs = [&b"\xff\xfe\x80"[..], b"TURN 1,1\0", b"\x1b[A", b"BOARD\n1,\xff,1\nDONE"];
    assert_refused(&inputs.map(|bytes| (bytes, "ERROR the line is not text")));
}

#[test]
fn huge_input() {
    assert_refused(&[
        ("7".repeat(50_000_000), "ERROR the line is longer than 16384 bytes"),
        (format!("BOARD\n{}DONE", "1,1,1\n".repeat(200_000)), "ERROR the block is longer than"),
    ]);
}

#[test]
fn a_move_before_start() {
    let script = "BEGIN | TURN 7,7 | BOARD | 7,7,2 | DONE | RESTART | TAKEBACK 7,7 | PLAY 7,7";
    assert_eq!(output(SHORT, script), ["ERROR there is no board yet: send START first"; 6]);
}

#[test]
fn a_block_that_never_closes() {
    assert_eq!(output(SHORT, "START 15 | BOARD | 7,7,2"), ["OK", "ERROR BOARD has no DONE"]);
}

#[test]
fn info_is_never_answered() {
    let long = "x".repeat(100_000);
    let script = format!(
        "INFO | INFO rule | INFO rule 99 | INFO max_node 99999999999999999999 | INFO level 0 | \
         INFO timeout_turn soon | INFO colour blue | INFO folder {long} | START 15"
    );
    assert_eq!(output(SHORT, &script), ["OK"]);
}

#[test]
fn extreme_settings_still_get_a_move() {
    let times = ["timeout_turn", "timeout_match", "time_left", "time_increment"];
    for value in [i64::MIN, -1, 0, 1, i64::MAX] {
        let keys = times.iter().chain(&["max_memory", "max_depth", "rule", "show_detail"]);
        let infos: String = keys.map(|key| format!("INFO {key} {value} | ")).collect();
        point(&Brain::started(SHORT).ask(&format!("{infos}{}", board(QUIET))));
    }
}

/// The most memory that the process has held, in KiB.
#[cfg(target_os = "linux")]
fn peak_memory(brain: &Brain) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", brain.child.id())).unwrap();
    let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
    words.nth(1).unwrap().parse().unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn the_process_stays_under_the_least_memory() {
    let mut brain = Brain::started(&["--nodes", "100000"]);
    brain.send("INFO max_memory 33554432");
    for rule in wuzi::game::Rule::ALL {
        let flood = format!("INFO note {} | ", "x".repeat(10_000)).repeat(1000);
        point(&brain.ask(&format!("INFO rule {} | {} | {flood}", rule.code(), board(QUIET))));
    }
    assert!(brain.ask(&"x".repeat(50_000_000)).starts_with("ERROR"));
    assert!(peak_memory(&brain) < 32 << 10, "{} KiB", peak_memory(&brain));
}
