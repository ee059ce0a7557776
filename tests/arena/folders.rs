//! Resuming a match, and spreading one over shards.

use std::fs;
use std::process::{Command, Stdio};

use crate::{SavedGame, Scratch, assert_refused, json, output, wait_until};

fn usual(scratch: &Scratch, options: &str) -> Command {
    let options = format!("--size 7 --openings book.txt --turn 20s {options}");
    scratch.versus(&["nap=1", ""], &options)
}

/// The games of some folders, in order, without their times.
fn untimed(scratch: &Scratch, dirs: &[&str]) -> Vec<SavedGame> {
    let games = dirs.iter().flat_map(|dir| scratch.games(dir));
    let mut games: Vec<_> =
        games.map(|game| SavedGame { micros: Vec::new(), used_ms: [0; 2], ..game }).collect();
    games.sort_by_key(|game| game.number);
    games
}

fn lines(scratch: &Scratch, dir: &str) -> usize {
    fs::read_to_string(scratch.path(dir).join("games.jsonl")).map_or(0, |t| t.lines().count())
}

#[test]
fn a_killed_match_resumes_to_the_games_of_an_unbroken_one() {
    let scratch = Scratch::new();
    output(usual(&scratch, "--games 24 --out whole"));

    let mut running = usual(&scratch, "--games 24 --out cut");
    let mut running = running.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| lines(&scratch, "cut") >= 4);
    running.kill().unwrap();
    running.wait().unwrap();
    let saved = scratch.read("cut/games.jsonl");
    let torn = &saved[..saved.len() - 30];
    scratch.write("cut/games.jsonl", torn);

    assert_eq!(json(usual(&scratch, "--games 24 --out cut"))["games"], 24);
    assert_eq!(lines(&scratch, "cut"), 24);
    assert_eq!(untimed(&scratch, &["cut"]), untimed(&scratch, &["whole"]));
    assert!(scratch.read("cut/games.jsonl").starts_with(&torn[..torn.rfind('\n').unwrap()]));
}

#[test]
fn drawn_openings_and_our_own_engine_repeat_after_a_resume() {
    let scratch = Scratch::new();
    let run = |options| output(scratch.wuzi(&format!("match --size 9 --nodes 300 {options}")));
    run("--games 6 --concurrency 1 --out whole");
    run("--games 2 --out parts");
    scratch.write("parts/games.jsonl", scratch.read("parts/games.jsonl").lines().next().unwrap());
    run("--games 6 --out parts");
    assert_eq!(untimed(&scratch, &["parts"]), untimed(&scratch, &["whole"]));
}

#[test]
fn a_file_that_an_editor_saved_again_still_resumes() {
    let scratch = Scratch::new();
    output(usual(&scratch, "--games 2 --out out"));
    let before = scratch.games("out");
    let text = format!("\u{feff}{}", scratch.read("out/games.jsonl").replace('\n', "\r\n"));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    scratch.write("out/games.jsonl", bytes);
    assert_eq!(json(usual(&scratch, "--games 4 --out out"))["games"], 4);
    assert_eq!(scratch.games("out")[..2], before);
}

#[test]
fn other_settings_are_refused_and_nothing_is_overwritten() {
    let scratch = Scratch::new();
    output(usual(&scratch, "--games 2 --out out"));
    let files = || [scratch.read("out/match.json"), scratch.read("out/games.jsonl")];
    let before = files();
    assert_refused(usual(&scratch, "--out out --rule 1"), r#"rule was "freestyle", and is now"#);
    assert_refused(usual(&scratch, "--out out --nodes 2:5"), "engines #2 nodes was not set");
    scratch.write("book.txt", "a1b3");
    assert_refused(usual(&scratch, "--out out"), "openings are not the same");
    assert_eq!(files(), before);

    fs::remove_file(scratch.path("out/match.json")).unwrap();
    assert_refused(usual(&scratch, "--out out"), "no match.json");
    assert_eq!(scratch.read("out/games.jsonl"), before[1]);
}

#[test]
fn two_matches_cannot_share_a_folder() {
    let scratch = Scratch::new();
    let mut first = usual(&scratch, "--games 100000 --out out");
    let mut first = first.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| lines(&scratch, "out") > 0);
    let second = usual(&scratch, "--games 2 --out out").output().unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another match is running"));
}

#[test]
fn shards_make_up_the_whole_match_and_no_game_counts_twice() {
    let scratch = Scratch::new();
    let whole = json(usual(&scratch, "--games 14 --out whole"));
    for k in 1..=3 {
        output(usual(&scratch, &format!("--games 14 --shard {k}/3 --out {k}")));
    }
    assert_eq!(["1", "2", "3"].map(|dir| lines(&scratch, dir)), [6, 4, 4]);
    assert_eq!(untimed(&scratch, &["1", "2", "3"]), untimed(&scratch, &["whole"]));
    let merged = json(scratch.wuzi("report 3 1 2 1 whole"));
    assert_eq!((&merged["games"], &merged["pairings"]), (&whole["games"], &whole["pairings"]));
}

/// A limit on the size of files fails a write in the way that a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_match_and_loses_no_saved_game() {
    let scratch = Scratch::new();
    output(usual(&scratch, "--games 2 --out out"));
    let before = scratch.read("out/games.jsonl");
    let unlimited = usual(&scratch, "--games 40 --out out");
    let mut limited = Command::new("sh");
    limited.current_dir(scratch.path("")).args(["-c", r#"trap '' XFSZ; ulimit -f 4; exec "$@""#]);
    limited.arg("sh").arg(unlimited.get_program()).args(unlimited.get_args());
    assert_refused(limited, "The games saved so far are safe");
    assert!(scratch.read("out/games.jsonl").starts_with(&before));
    assert_eq!(json(unlimited)["games"], 40);
    assert_eq!(lines(&scratch, "out"), 40);
}
