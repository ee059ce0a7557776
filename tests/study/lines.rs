//! The lines of `analyze`: which moves get one, and when they are written.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{command, refusal, run, run_json};

fn lines(arguments: &str) -> Vec<Value> {
    let mut report = run_json(&TempDir::new().unwrap(), &format!("analyze {arguments}"));
    serde_json::from_value(report["lines"].take()).unwrap()
}

/// The move of each line with its twins, in the order of their names.
fn points(lines: &[Value]) -> Vec<Vec<&str>> {
    let mut all = Vec::new();
    for line in lines {
        let twins = line["twins"].as_array().unwrap().iter();
        let mut same: Vec<_> = twins.chain([&line["move"]]).filter_map(Value::as_str).collect();
        same.sort_unstable();
        all.push(same);
    }
    all
}

#[test]
fn mirror_images_share_a_line_and_lines_are_whole_and_in_order() {
    // One mirror leaves these stones in place: it swaps the columns g and i.
    let lines = lines("h8h9h7h6 --rule renju --lines 6");
    let points = points(&lines);
    for same in &points {
        match same[..] {
            [alone] => assert!(alone.starts_with('h')),
            [left, right] => {
                assert_eq!(left.as_bytes()[0] + right.as_bytes()[0], 2 * b'h');
                assert_eq!(left[1..], right[1..]);
            }
            _ => panic!("{same:?}"),
        }
    }
    assert!((0..6).all(|rank| !points[..rank].contains(&points[rank])));
    assert!(lines.is_sorted_by_key(|line| -line["score"].as_i64().unwrap()));
    assert!(lines.iter().all(|line| line["continuation"][0].is_string()));
}

#[test]
fn the_table_and_the_board_show_the_twins() {
    let text = run(&TempDir::new().unwrap(), "analyze h8 --only g7");
    assert!(text.contains("the same by symmetry: i7 g9 i9\n"), "{text}");
    assert_eq!(text.matches(" .  1  .  1  . ").count(), 2, "{text}");
}

#[test]
fn a_mirror_image_of_the_move_played_is_never_the_better_move() {
    let folder = TempDir::new().unwrap();
    for end in ["g8", "k8"] {
        let line = format!("review --black h8i8j8 --white i1i2 --to-move black --size 17x15 {end}");
        assert_eq!(run_json(&folder, &line)["moves"][0]["judgement"], Value::Null);
    }
    let line = "review --black h8i8j8 --white i1i2 --to-move black --size 17x15 a1";
    assert!(["g8 or k8", "k8 or g8"].iter().any(|both| run(&folder, line).contains(both)));
}

#[test]
fn only_and_exclude_choose_the_moves() {
    let only = lines("h8h9i7 --only a1,b2 --only c3,d4");
    let mut chosen = points(&only).concat();
    chosen.sort_unstable();
    assert_eq!(chosen, ["a1", "b2", "c3", "d4"]);
    assert_eq!(lines("h8 --only i9")[0]["move"], "i9");

    // Even a forced block can be left out, and then all else loses.
    assert_eq!(lines("h8g8i8a1j8a3k8 --exclude l8")[0]["forced"], json!(-2));
    assert_eq!(lines("h8 --hash 2048KB"), lines("h8 --hash 2"));
    let best = lines("h8 --lines 1");
    let rest = lines(&format!("h8 --exclude {} --hash 1", best[0]["twins"][0].as_str().unwrap()));
    assert!(rest.len() == 3 && !points(&rest).contains(&points(&best)[0]));

    let folder = TempDir::new().unwrap();
    for (options, cause) in [
        ("--only h8", "--only: h8 is taken"),
        ("--exclude t1", "--exclude: t1 is off the board"),
        ("--only g7 --exclude i9", "leaves no move"),
        ("--only=", "names no move"),
        ("--hash 0", "--hash"),
        ("--hash 2000GB", "from 1MB to 1024GB"),
        ("--hash 1XB", "with its unit"),
    ] {
        let message = refusal(&folder, &format!("analyze h8 {options}"));
        assert!(message.contains(cause), "{message}");
    }
}

/// What an endless analysis has left in its file, if it is killed once `wanted` is there.
fn left_by_a_kill(options: &str, wanted: &str) -> String {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("night");
    let mut analyze = command(&folder, &format!("analyze h8k11d12 --time unlimited {options}"));
    let mut child = analyze.stdout(File::create(&path).unwrap()).spawn().unwrap();
    let read = || fs::read_to_string(&path).unwrap();
    for _ in (0..6000).take_while(|_| !read().contains(wanted)) {
        thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    read()
}

#[test]
fn finished_depths_survive_a_kill() {
    let text = left_by_a_kill("--lines 2", "depth  4 ");
    assert!(text.starts_with("h8k11d12: freestyle 15x15"), "{text}");
    assert_eq!(text.lines().filter(|row| row.starts_with("depth  3 ")).count(), 2);

    let cut: Value =
        serde_json::from_str(&(left_by_a_kill("--json", "\"depth\":4") + "]}")).unwrap();
    assert_eq!((&cut["rule"], &cut["depths"][2]["depth"]), (&json!("freestyle"), &json!(3)));
    assert!(cut["depths"][2]["lines"][2]["move"].is_string());
}

#[test]
fn an_endless_analysis_ends_when_its_reader_leaves() {
    let folder = TempDir::new().unwrap();
    let mut analyze = command(&folder, "analyze h8k11d12 --time unlimited --svg heat");
    let mut child = analyze.stdout(Stdio::piped()).spawn().unwrap();
    let row = BufReader::new(child.stdout.take().unwrap()).lines().nth(1).unwrap().unwrap();
    assert!(row.starts_with("depth  1 "), "{row}");
    assert!(child.wait().unwrap().success() && folder.path().join("heat").exists());
}
