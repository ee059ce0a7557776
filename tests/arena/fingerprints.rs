//! A folder knows which engines made it, and not how their paths were spelt.

use std::fs;
use std::process::Command;

use crate::{Scratch, WUZI, assert_refused, json, output, stand_in, warnings};

const USUAL: &str = "--size 7 --openings book.txt --turn 20s";

/// A scratch folder with a script `bin/bot` that runs a stand-in, and a file `nets/a.net`.
fn with_bot() -> Scratch {
    let scratch = Scratch::new();
    ["bin", "nets"].into_iter().for_each(|dir| fs::create_dir(scratch.path(dir)).unwrap());
    scratch.write("nets/a.net", "first weights");
    build(&scratch, "");
    scratch
}

/// Another process writes the script, since a handle of ours could leak into a test that forks.
fn build(scratch: &Scratch, prelude: &str) {
    scratch
        .write("source", format!("#!/bin/sh\n{prelude}\nexec {}\n", stand_in::command("name=Bot")));
    let mut install = Command::new("install");
    install.current_dir(scratch.path("")).args(["source", "bin/bot"]);
    output(install);
}

fn play(scratch: &Scratch, engine: &str, options: &str) -> Command {
    let mut command = scratch.wuzi(&format!("match {USUAL} --out out {options}"));
    command.args(["--engine", engine, "--engine", &stand_in::command("name=B")]);
    command
}

#[test]
fn a_rebuilt_engine_is_refused_by_name() {
    let scratch = with_bot();
    output(play(&scratch, "bin/bot", "--games 2"));
    build(&scratch, "# rebuilt");
    assert_refused(play(&scratch, "bin/bot", "--games 4"), "#1 uses bin/bot, which has changed");
    build(&scratch, "");
    assert_eq!(json(play(&scratch, "bin/bot", "--games 4"))["games"], 4);
}

#[test]
fn a_changed_file_is_refused_wherever_the_command_names_it() {
    for (engine, options) in [
        ("bin/bot --weights nets/a.net", ""),
        ("bin/bot --weights=nets/a.net", ""),
        ("sh -c 'exec bin/bot nets/a.net'", ""),
        ("bin/bot", "--info 1:weights=nets/a.net"),
        ("bin/bot a.net", "--dir 1:nets"),
    ] {
        let scratch = with_bot();
        let again = || play(&scratch, engine, &format!("--games 2 {options}"));
        output(again());
        scratch.write("nets/a.net", "other weights");
        assert_refused(again(), "a.net, which has changed");
        fs::remove_file(scratch.path("nets/a.net")).unwrap();
        assert_refused(again(), "a.net, which is gone");
    }
}

#[test]
fn files_that_end_in_their_own_checksum_are_told_apart() {
    let scratch = with_bot();
    let sealed = |bytes: &[u8]| [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat();
    scratch.write("nets/a.net", sealed(b"one"));
    output(play(&scratch, "bin/bot nets/a.net", "--games 2"));
    scratch.write("nets/a.net", sealed(b"two"));
    assert_refused(play(&scratch, "bin/bot nets/a.net", "--games 2"), "has changed");
}

#[test]
fn spelling_and_moving_do_not_matter() {
    let scratch = with_bot();
    output(play(&scratch, "bin/bot --net=a.net", "--games 2 --dir 1:nets"));
    let root = scratch.path("").display().to_string();
    let absolute = format!("'{root}bin/bot'  \"--net={root}nets/a.net\"");
    output(play(&scratch, &absolute, "--games 4 --dir 1:./nets/"));

    let moved = Scratch::new();
    for name in ["bin", "nets", "out"] {
        fs::rename(scratch.path(name), moved.path(name)).unwrap();
    }
    let options = format!("--games 6 --dir '1:{}'", moved.path("nets").display());
    assert_eq!(json(play(&moved, "./bin/../bin/bot --net=./a.net", &options))["games"], 6);
    assert_refused(play(&moved, "bin/bot --net=../nets/a.net", "--dir 1:bin"), "dir was");
    assert_refused(play(&moved, "bin/bot --book=a.net", "--dir 1:nets"), "command was");
}

#[test]
fn a_program_under_another_name_is_another_engine() {
    let scratch = with_bot();
    output(play(&scratch, "bin/bot", "--games 2"));
    std::os::unix::fs::symlink("bot", scratch.path("bin/bot-level3")).unwrap();
    assert_refused(play(&scratch, "bin/bot-level3", "--games 2"), "command was");
}

#[test]
fn an_engines_own_log_may_change() {
    let scratch = Scratch::new();
    scratch.write("own.log", "from an earlier match\n");
    let engine = format!("'{WUZI}' --level classic --log own.log");
    for games in [2, 4] {
        let result = json(play(&scratch, &engine, &format!("--games {games} --fresh")));
        assert_eq!(result["games"], games);
    }
}

#[test]
fn a_file_that_changes_during_the_match_stops_it_before_a_new_process_plays() {
    let scratch = with_bot();
    let engine = stand_in::command("name=Bot diary=nets/a.net");
    let options = "--games 4 --fresh --concurrency 1";
    assert_refused(play(&scratch, &engine, options), "nets/a.net has changed during the match");
    assert_eq!(scratch.games("out").len(), 1);
    let allowed = format!("{options} --engine-writes ./nets/a.net");
    assert_eq!(json(play(&scratch, &engine, &allowed))["games"], 4);
}

#[test]
fn a_report_joins_shards_by_contents_and_warns_of_two_builds() {
    let scratch = with_bot();
    let keep = |engine, name| {
        output(play(&scratch, engine, "--games 2"));
        fs::rename(scratch.path("out"), scratch.path(name)).unwrap();
    };
    keep("bin/bot", "first");
    keep("./bin/bot", "respelt");
    build(&scratch, "# rebuilt");
    keep("bin/bot", "rebuilt");
    assert_eq!(json(scratch.wuzi("report first respelt"))["games"], 2);
    let said = warnings(scratch.wuzi("report first rebuilt"));
    assert!(said.contains("\"Bot\" counts as one") && said.contains("bin/bot"), "{said}");
}

/// `earlier` was written by the release that had no fingerprints.
#[test]
fn a_folder_with_no_fingerprints_resumes_and_has_them_from_then_on() {
    let scratch = with_bot();
    let games = include_str!("earlier/games.jsonl");
    fs::create_dir(scratch.path("out")).unwrap();
    scratch.write("out/match.json", include_str!("earlier/match.json"));
    scratch.write("out/games.jsonl", games);
    let resume = |first: &str| {
        let engines = format!("--engine '{first} nets/a.net' --engine bin/bot");
        scratch.wuzi(&format!("match {USUAL} {engines} --games 8 --out out"))
    };
    assert_refused(resume("bin/bot --other"), "command was");
    assert!(warnings(resume("./bin/bot")).contains("had no fingerprints"));
    assert_eq!(scratch.games("out").len(), 8);
    assert!(scratch.read("out/games.jsonl").starts_with(games));
    scratch.write("nets/a.net", "other weights");
    assert_refused(resume("bin/bot"), "nets/a.net, which has changed");
}
