//! `analyze` and `review`, run as people run them.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::SWINGS;
use crate::support::{command, refusal, run, run_json};

#[test]
fn the_three_ways_to_give_a_position_agree() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.sgf"), "(;B[aa])(;B[hh];W[hi];B[ig];W[aa])").unwrap();
    let lines = |position| run_json(&folder, &format!("analyze {position}"))["lines"].take();
    let expected = lines("h8h9i7");
    assert_eq!(expected.as_array().unwrap().len(), 3);
    for position in [
        "H8 h9,i7",
        "a.sgf --game 2 --move 3",
        "h8h9i7a1 --move 3",
        "--black h8,i7 --white h9",
        "--black h8 --to-move white h9i7",
    ] {
        assert_eq!(lines(position), expected, "{position}");
    }
}

#[test]
fn json_has_the_move_its_score_and_its_reasons() {
    let position = "--black g8h8i8j9j10 --white f8 --to-move black";
    let report = run_json(&TempDir::new().unwrap(), &format!("analyze {position} --lines 1"));
    let line = &report["lines"][0];
    assert_eq!((&report["to_move"], &line["move"]), (&json!("black"), &json!("j8")));
    assert_eq!((&line["forced"], &line["win_rate"]), (&json!(5), &json!(1.0)));
    assert_eq!(line["continuation"][0], "k8");
    assert!(line["offence"].as_f64() > line["defence"].as_f64());
    let reason = json!({"kind": "makes", "shape": "four_three", "text": "makes a four-three"});
    assert_eq!(line["reasons"], json!([reason]));
}

#[test]
fn text_has_the_board_and_the_picture_has_both_maps() {
    let folder = TempDir::new().unwrap();
    let text = run(&folder, "analyze h8g8i8a1j8a3k8 --lines 1 --svg heat.svg");
    assert!(text.contains(" O  X  X  X (X) 1 "), "{text}");
    assert!(text.contains("only defence to the four") && !text.contains('\u{1b}'));
    let svg = fs::read_to_string(folder.path().join("heat.svg")).unwrap();
    assert!(svg.contains("Offence: what White") && svg.contains("Defence: what Black"));
}

#[test]
fn one_review_writes_every_form() {
    let folder = TempDir::new().unwrap();
    let review = run_json(&folder, &format!("review {SWINGS} --sgf a.sgf --html a.html"));
    assert_eq!(review["moves"][6]["judgement"], "missed_win");
    assert_eq!(review["moves"][6]["better"]["forced"], 3);
    for file in ["a.sgf", "a.html"] {
        assert!(fs::read_to_string(folder.path().join(file)).unwrap().contains("missed win: a15"));
    }
    assert!(run(&folder, "review a.sgf").contains("    ^ missed win: a15"));
    assert!(run(&folder, "review a.sgf --sgf -").starts_with("(;FF[4]"));
}

#[test]
fn bad_input_names_its_cause() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.sgf"), "(;B[hh])").unwrap();
    for (line, cause) in [
        ("analyze h8h8", "move 2: h8 is taken"),
        ("analyze h8z", "\"z\" is not a point"),
        ("analyze t20", "t20 is off the board"),
        ("analyze b.sgf", "b.sgf: "),
        ("analyze a.sgf --move 2", "no move 2: the last is 1"),
        ("analyze a.sgf --black a1", "cannot be combined"),
        ("analyze --black h8 --white h8", "--white: h8 is taken"),
        ("analyze a1b1a2b2a3b3a4b4a5", "the game is over (Black wins) after 9 moves"),
        ("analyze --white a1a2a3a4a5", "White has a winning row"),
        ("analyze h8 --time soon", "--time"),
        ("review", "give a game"),
        ("review h8 --time unlimited", "needs a limit"),
        ("review a.sgf --sgf a.sgf", "a.sgf is the input"),
    ] {
        let message = refusal(&folder, line);
        assert!(message.contains(cause), "{line}: {message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_that_fills_up_does_not_cost_the_result() {
    let line = "review h8h9 --nodes 100 --html /dev/full";
    let done = command(&TempDir::new().unwrap(), line).output().unwrap();
    assert!(!done.status.success() && String::from_utf8_lossy(&done.stdout).contains("2 White h9"));
}
