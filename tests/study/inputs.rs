//! What `analyze` and `review` are given: files and moves, the rule and size, and weights.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;
use wuzi::engine::Weights;
use wuzi::game::Rule;

use crate::support::{command, refusal, run, run_json};

fn folder_of_games() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.sgf"), "(;SZ[15];B[hh];W[hi];B[ig];W[aa])").unwrap();
    fs::write(folder.path().join("b.sgf"), "(;SZ[13]RU[4];B[gg];W[hh])").unwrap();
    folder
}

#[test]
fn moves_are_played_after_a_files() {
    let folder = folder_of_games();
    let lines = |position| run_json(&folder, &format!("analyze {position}"))["lines"].take();
    assert_eq!(lines("a.sgf --move 2 g7 i9"), lines("h8h9g7i9"));
    assert_eq!(lines("a.sgf g7"), lines("h8h9i7a1g7"));
    assert_eq!(run_json(&folder, "review a.sgf --move 1 g7")["moves"][1]["move"], "g7");
    assert!(refusal(&folder, "analyze a.sgf h9").contains("after a.sgf: move 5: h9 is taken"));
    assert!(refusal(&folder, "analyze g7 a.sgf").contains("moves go after a.sgf"));
}

#[test]
fn several_files_are_several_inputs() {
    let folder = folder_of_games();
    for (tool, key) in [("analyze", "lines"), ("review", "moves")] {
        let both = run(&folder, &format!("{tool} a.sgf g7 b.sgf --json"));
        assert_eq!(both.lines().count(), 2);
        for (line, source) in both.lines().zip(["a.sgf g7", "b.sgf"]) {
            let result: Value = serde_json::from_str(line).unwrap();
            assert_eq!(result["source"], source);
            assert_eq!(result[key], run_json(&folder, &format!("{tool} {source}"))[key]);
        }
    }
    assert_eq!(run(&folder, "review a.sgf b.sgf --sgf -").matches("Reviewed by").count(), 2);
    for (line, cause) in [
        ("review a.sgf b.sgf --sgf b.sgf", "b.sgf is the input"),
        ("review a.sgf b.sgf --html x", "one input"),
        ("analyze a.sgf b.sgf --svg x", "one input"),
        ("analyze a.sgf b.sgf --move 3", "b.sgf: no move 3"),
    ] {
        assert!(refusal(&folder, line).contains(cause), "{line}");
    }
}

#[test]
fn every_output_names_the_rule_and_size_and_what_was_assumed() {
    let folder = folder_of_games();
    for (input, setting, fields) in [
        ("h8", "freestyle 15x15 (rule and size assumed)", ("freestyle", "15", true, true)),
        ("a.sgf", "freestyle 15x15 (rule assumed)", ("freestyle", "15", true, false)),
        ("h8 --rule renju", "renju 15x15 (size assumed)", ("renju", "15", false, true)),
        ("b.sgf", "renju 13x13", ("renju", "13", false, false)),
    ] {
        for output in ["analyze", "analyze --svg -", "review", "review --sgf -"] {
            let text = run(&folder, &format!("{output} {input}"));
            assert!(text.contains(setting), "{output} {input}");
            assert_eq!(text.contains("assumed"), setting.contains("assumed"));
        }
        for tool in ["analyze", "review"] {
            let result = run_json(&folder, &format!("{tool} {input}"));
            assert_eq!([&result["rule"], &result["size"]], [fields.0, fields.1]);
            assert_eq!(result["assumed"], json!({"rule": fields.2, "size": fields.3}));
        }
    }
}

#[test]
fn weights_are_used_and_named_or_else_refused() {
    let folder = folder_of_games();
    fs::write(folder.path().join("w"), crate::weights::changed_renju_weights(|_| 0)).unwrap();
    fs::write(folder.path().join("c"), Weights::embedded(Rule::Caro).to_bytes()).unwrap();
    for (tool, key) in [("analyze", "lines"), ("review", "moves")] {
        let message = refusal(&folder, &format!("{tool} a.sgf --weights w"));
        assert!(message.contains("w is for renju, but the rule here is freestyle"), "{message}");
        let usual = run_json(&folder, &format!("{tool} b.sgf"));
        let given = run_json(&folder, &format!("{tool} b.sgf --weights w"));
        assert_eq!([&usual["weights"], &given["weights"]], [&Value::Null, &json!("w")]);
        assert_ne!(usual[key], given[key]);
    }
    let done =
        command(&folder, "analyze b.sgf --weights w --weights c --depth 1").output().unwrap();
    let notes = String::from_utf8(done.stderr).unwrap();
    assert_eq!(notes, "renju weights: w\nwarning: c is not used: no game is caro\n");
    assert!(refusal(&folder, "--weights w --weights ./w").contains("both weights for renju"));
    assert!(refusal(&folder, "--weights w --level classic").contains("cannot use --weights"));
}
