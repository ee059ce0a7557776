//! `solve`, run as people run it.

use std::process::{Command, Output};

use serde_json::{Value, json};

const PUZZLES: &str = "\u{feff}# rule size side | black | white | kind | source\r
freestyle 15 black | 4,7 5,7 6,7 7,5 7,6 | 3,7 | vcf | a \"four-three\"\r
freestyle 15 black | 5,7 6,7 7,5 7,6 | | vcf | a double three\r
";

/// The built-in weights at half their size, which rate moves differently.
fn other_renju_weights() -> Vec<u8> {
    crate::weights::changed_renju_weights(|weight| weight / 2)
}

fn solve(line: &str) -> Output {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join("puzzles.txt"), PUZZLES).unwrap();
    std::fs::write(folder.path().join("bad.txt"), format!("{PUZZLES}renju")).unwrap();
    std::fs::write(folder.path().join("renju.wuzi"), other_renju_weights()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-wuzi"));
    command.arg("solve").args(line.split_whitespace()).current_dir(&folder).output().unwrap()
}

fn printed(line: &str) -> String {
    let done = solve(line);
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

fn objects(line: &str) -> Vec<Value> {
    let text = printed(&format!("{line} --json"));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_file_gives_one_object_for_each_puzzle_in_order() {
    let [win, none] = &objects("--file puzzles.txt")[..] else { panic!("two puzzles") };
    assert_eq!(
        (&win["result"], &win["line"][0], &win["plies"]),
        (&json!("win"), &json!("h8"), &json!(5))
    );
    assert_eq!(win["source"], "a \"four-three\"");
    assert!(win["seconds"].is_f64());
    assert_eq!((&none["result"], &none["line"]), (&json!("none"), &json!([])));
    assert_eq!(objects("--file puzzles.txt --kind vct")[1]["result"], "win");
    assert!(printed("--file puzzles.txt").contains("\n1 win, 1 none, 0 unknown in "));
}

#[test]
fn the_three_answers_are_told_apart() {
    for (line, expected) in [
        (
            "h8a1i8a3j8o15 --shortest",
            "win: Black has a win by threats in 2 moves, and none shorter",
        ),
        ("h8h9 --kind vcf", "none: Black has no win by continuous fours"),
        ("h8h9i7g9i9i8 --nodes 1", "unknown: the search ended before it could tell"),
        ("--black f8g8h6h7m13 --white j10k11l12 --rule renju", "\ni9\nBlack's only block, h8, is"),
    ] {
        let text = printed(line);
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn the_rule_and_size_are_named_with_what_was_assumed() {
    assert!(printed("h8 --kind vcf").contains("freestyle 15x15 (rule and size assumed)\n"));
    assert!(printed("h8 --kind vcf --rule caro --size 20").contains("caro 20x20\n"));
    let object = &objects("h8 --kind vcf --rule renju")[0];
    assert_eq!(
        (&object["rule"], &object["size"], &object["assumed"]),
        (&json!("renju"), &json!("15"), &json!({ "rule": false, "size": true }))
    );
    assert!(printed("--file puzzles.txt").ends_with(" s (freestyle 15x15)\n"));
    assert_eq!(objects("--file puzzles.txt")[0]["assumed"]["rule"], false);
}

#[test]
fn weights_change_the_search_and_not_the_answer() {
    let line = "i10h8h7i8h9f8j9i7 --rule renju --nodes 2000000";
    let (usual, other) = (&objects(line)[0], &objects(&format!("{line} --weights renju.wuzi"))[0]);
    assert_eq!((&usual["result"], &other["result"]), (&json!("win"), &json!("win")));
    assert_ne!(usual["nodes"], other["nodes"]);
    assert_eq!((&usual["weights"], &other["weights"]), (&Value::Null, &json!("renju.wuzi")));
}

#[test]
fn defences_are_listed() {
    let line = "--black g8h8i8 --white a1b1c1 --to-move white --defences";
    let text = printed(line);
    assert!(
        text.contains("Defences: f8 j8\nFours that only delay it: d1 e1\nEvery other"),
        "{text}"
    );
    assert_eq!(objects(line)[0]["defences"], json!(["f8", "j8"]));
    assert!(printed("h8 --defences").contains("none: Black threatens no win by threats"));
}

#[test]
fn bad_input_is_refused_before_any_search() {
    for (line, expected) in [
        ("", "give a position"),
        ("h8h8", "h8 is taken"),
        ("h8 --kind mate", "use vcf or vct"),
        ("--file bad.txt", "bad.txt: line 4: expected rule size side"),
        ("h8 --weights renju.wuzi", "is for renju"),
        ("--file missing.txt", "missing.txt"),
        ("--file puzzles.txt --rule renju", "cannot be used with"),
    ] {
        let done = solve(line);
        let message = String::from_utf8_lossy(&done.stderr);
        assert!(
            !done.status.success() && done.stdout.is_empty() && message.contains(expected),
            "{message}"
        );
    }
}
