//! An engine that never gets as far as a move: an SPRT stops, and its author learns why.

use std::process::Command;

use crate::{Scratch, assert_refused, json, output, warnings};

const USUAL: &str = "--size 7 --openings book.txt --concurrency 1 --turn 1h --out out";
const SHORT_FUSE: &str = "--turn 2:1s --tolerance 2:0 --startup 2:2s";

/// A match against a shell script that does `on_start` for START and `on_board` for BOARD.
fn against_bot(scratch: &Scratch, [on_start, on_board]: [&str; 2], options: &str) -> Command {
    let cases = format!("START) {on_start};; DONE) {on_board};; END) exit;;");
    scratch.write("bot.sh", format!("while read word _; do case $word in {cases} esac; done\n"));
    let mut command = scratch.versus(&[""], &format!("{USUAL} {options}"));
    command.args(["--engine", "sh bot.sh"]);
    command
}

/// The error of a match that must stop with no result.
fn error_against(actions: [&str; 2], options: &str) -> String {
    let scratch = Scratch::new();
    let done = against_bot(&scratch, actions, &format!("--sprt 0,10 {options}")).output().unwrap();
    let errors = String::from_utf8(done.stderr).unwrap();
    assert!(done.status.code() == Some(1) && done.stdout.is_empty(), "{errors}");
    assert!(!scratch.path("out").exists() || scratch.games("out").is_empty());
    errors
}

#[test]
fn a_fault_before_any_move_stops_an_sprt_with_the_engines_words() {
    for on_board in ["echo ERROR wrong weights", "echo wrong weights >&2; exit 3"] {
        let error = error_against(["echo OK", on_board], "");
        assert!(error.contains("sh has never made a move"), "{error}");
        assert!(error.contains("wrong weights"), "{error}");
    }
}

#[test]
fn the_mended_engine_may_use_the_same_folder() {
    let scratch = Scratch::new();
    let options = "--games 2 --draw-after 4 --sprt 0,10";
    assert_refused(against_bot(&scratch, ["echo OK", "echo ERROR no"], options), "never made");
    output(against_bot(&scratch, ["echo OK", "echo 6,6"], options));
    assert_eq!(scratch.games("out").len(), 2);
}

#[test]
fn an_engine_that_moved_in_an_earlier_run_only_loses_its_games() {
    let scratch = Scratch::new();
    let actions = ["echo OK", "if [ -e tired ]; then exit 3; else echo 6,6; fi"];
    output(against_bot(&scratch, actions, "--games 2 --draw-after 4"));
    scratch.write("tired", "");
    let resumed = json(against_bot(&scratch, actions, "--games 4 --draw-after 4 --sprt 0,10"));
    assert_eq!(resumed["engines"][1]["faults"]["crash"], 2);
}

#[test]
fn a_result_with_no_legal_move_carries_a_warning() {
    let scratch = Scratch::new();
    let played = warnings(against_bot(&scratch, ["echo OK", "echo 9,9"], "--games 2"));
    for said in [played, warnings(scratch.wuzi("report out"))] {
        assert!(said.contains("sh made no legal move"), "{said}");
    }
}

#[test]
fn a_beginners_answer_is_quoted_at_once_with_the_right_spelling() {
    for answer in ["My move: 3,3", "112", "None", "x=3 y=3"] {
        let error = error_against(["echo OK", &format!("echo '{answer}'")], "");
        assert!(error.contains(&format!("\"{answer}\", but a move is written x,y")), "{error}");
    }
}

#[test]
fn stray_lines_among_messages_are_no_answer() {
    let scratch = Scratch::new();
    let on_board = "echo MESSAGE hello; echo 112; sleep 0.6; echo 6,6";
    let result = json(against_bot(&scratch, ["echo OK", on_board], "--games 2 --draw-after 4"));
    assert_eq!(result["endings"]["move_count"], 2);
}

#[test]
fn each_kind_of_silence_gets_its_own_hint() {
    for (actions, hint) in [
        (["echo OK", "echo 3,3 >&2; echo done >&2"], "wrote \"3,3\" to standard error"),
        (["echo OK >&2", ":"], "wrote \"OK\" to standard error"),
        (["echo OK", "echo the centre"], "said \"the centre\", but a move is written x,y"),
        (["echo Ready", ":"], "with OK within 2s: it said \"Ready\""),
        (["echo OK", ":"], "Does it handle BOARD, and flush"),
        ([":", ":"], "Does it handle START 7, and flush"),
    ] {
        let error = error_against(actions, SHORT_FUSE);
        assert!(error.contains(hint), "{error}");
        assert_eq!(error.contains("flush"), hint.contains("flush"), "{error}");
    }
}

#[test]
fn a_file_that_does_not_run_gets_the_command_that_would() {
    let scratch = Scratch::new();
    ["bot.py", "bot"].into_iter().for_each(|name| scratch.write(name, ""));
    for (engine, hint) in [
        ("bot.py", "--engine \"python3 bot.py\""),
        ("'./bot.py fast'", "--engine \"python3 ./bot.py fast\""),
        ("bot", "is written ./bot"),
        ("./bot", "chmod +x"),
    ] {
        assert_refused(scratch.versus(&[""], &format!("--engine {engine}")), hint);
    }
}
