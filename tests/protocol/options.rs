//! The command line.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;

use crate::support::*;

fn message(args: &[&str], infos: &str) -> String {
    let lines = output(args, &format!("START 15 | {infos} | {}", board(QUIET)));
    lines[lines.len() - 2].clone()
}

#[test]
fn info_overrides_the_limits() {
    assert_eq!(count(&message(&["--depth", "3"], ""), "depth"), 3);
    assert_eq!(count(&message(&["--depth", "3"], "INFO max_depth 2"), "depth"), 2);
    assert!(count(&message(&["--nodes", "500"], ""), "n") < 2000);
    assert!(count(&message(&["--nodes", "500"], "INFO max_node 9000"), "n") > 2000);
    assert!(count(&message(ENDLESS, "INFO timeout_turn 0"), "depth") < 5);
    assert!(
        count(&message(&["--turn", "0"], "INFO timeout_turn 60000 | INFO max_depth 6"), "depth")
            == 6
    );
}

#[test]
fn info_overrides_the_rule() {
    let ask = format!("{} | YXSHOWFORBID", yxboard("h8h9i7i9h10i6i11i12"));
    let script = format!("START 15 | {ask} | INFO rule 0 | YXSHOWFORBID");
    assert_eq!(output(&["--rule", "renju"], &script), ["OK", "FORBID 0608.", "FORBID ."]);
}

#[test]
fn the_level_is_set_by_option_or_by_info() {
    assert_eq!(count(&message(&["--level", "classic"], ""), "n"), 0);
    assert_eq!(count(&message(SHORT, "INFO level classic"), "n"), 0);
    assert!(count(&message(&["--level", "classic", "--depth", "3"], "INFO level max"), "n") > 0);
}

#[cfg(unix)]
#[test]
fn the_level_is_set_by_the_executables_name() {
    use std::os::unix::process::CommandExt;

    let mut command = executable(SHORT);
    command.arg0("pbrain-wuzi-level-classic");
    let mut brain = Brain::run(command);
    brain.send(&format!("START 15 | {}", board(QUIET)));
    assert_eq!(count(&brain.finish()[1], "n"), 0);
}

#[test]
fn a_seed_varies_play_and_repeats_it() {
    let answer = |seed: u32| {
        Brain::started(&["--level", "classic", "--seed", &seed.to_string()]).ask("TURN 7,7")
    };
    assert_eq!(answer(1), answer(1));
    assert!((0..8).map(answer).collect::<BTreeSet<_>>().len() > 1);
}

#[test]
fn the_classic_weights_can_be_replaced() {
    let row = |option, weights| {
        let mut brain = Brain::started(&["--level", "classic", option, weights]);
        brain.ask_move(&board("f4f12g4g12h4h12")).y()
    };
    assert_eq!(row("--defence", "1,100,10000,1000000"), 3);
    assert_eq!(row("--defence", "1,100,900000,1000000"), 11);
    assert_eq!(row("--offence", "0,0,0,0"), 11);
}

#[test]
fn a_bad_option_is_named() {
    for [option, value] in [["--offence", "1,2,3"], ["--level", "11"], ["--turn", "soon"]] {
        let output = executable(&[option, value]).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8(output.stderr).unwrap().contains(option));
    }
}

#[test]
fn quiet_prints_replies_only() {
    let args = ["--quiet", "--force-utf8", "--depth", "2"];
    assert_eq!(output(&args, "INFO show_detail 3 | START 15 | YXDRAW | BEGIN"), ["OK", "7,7"]);
}

#[test]
fn diagnostics_go_to_the_log_file_and_nowhere_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wuzi.log");
    assert_eq!(output(&["--log", path.to_str().unwrap()], "INFO colour blue | START 15"), ["OK"]);
    let log = fs::read_to_string(path).unwrap();
    assert!(["ignored INFO colour blue", "> START 15", "< OK"].iter().all(|l| log.contains(l)));
}

#[test]
fn rust_log_turns_diagnostics_on() {
    let mut child = executable(&[]).env("RUST_LOG", "info").spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"INFO rule 99\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("ignored INFO rule 99"));
    assert!(output.stdout.is_empty());
}

#[test]
fn the_engine_says_which_weights_play_and_refuses_a_match_without_them() {
    let folder = tempfile::tempdir().unwrap();
    let weights = wuzi::engine::Weights::embedded(wuzi::game::Rule::Renju);
    fs::write(folder.path().join("name=w"), weights.to_bytes()).unwrap();
    let run = |options: &[&str], infos: &str| {
        let mut command = executable(&[&["--weights", "name=w", "--depth", "1"], options].concat());
        command.current_dir(&folder);
        let mut brain = Brain::run(command);
        brain.send(&format!("START 15 | {infos} | BEGIN | TURN 0,0"));
        brain.finish()
    };
    let used = run(&[], "INFO game_type 2 | INFO rule 4");
    assert_eq!((&*used[1], used.len()), ("MESSAGE renju weights: name?w", 6));

    let unused = "--weights name?w is for renju, but this game is freestyle";
    let warned = run(&["--quiet"], "INFO game_type 0");
    assert_eq!(warned[1], format!("MESSAGE warning: {unused}, so the built-in weights play"));
    assert_eq!((&*warned[2], warned.len()), ("7,7", 4));
    assert_eq!(run(&[], "INFO game_type 2")[1], format!("ERROR {unused}"));
}
