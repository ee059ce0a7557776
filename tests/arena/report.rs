//! `report`, on a stored folder of version 1.

use std::fs;

use serde_json::json;

use crate::{Scratch, assert_refused, json, output};

const HEADER: &str = include_str!("sample/match.json");
const GAMES: &str = include_str!("sample/games.jsonl");

fn folder(scratch: &Scratch, name: &str, header: &str, games: &str) {
    fs::create_dir_all(scratch.path(name)).unwrap();
    scratch.write(&format!("{name}/match.json"), header);
    scratch.write(&format!("{name}/games.jsonl"), games);
}

fn sample() -> Scratch {
    let scratch = Scratch::new();
    folder(&scratch, "sample", HEADER, GAMES);
    scratch
}

#[test]
fn the_summary_has_the_tables_and_the_endings() {
    let expected = include_str!("sample/summary.txt").replace('\r', "");
    assert_eq!(output(sample().wuzi("report sample")), expected);
}

#[test]
fn json_has_the_same_figures() {
    let result = json(sample().wuzi("report sample"));
    let first = &result["engines"][0];
    assert_eq!([&first["wins"], &first["draws"], &first["losses"]], [4, 1, 1]);
    assert_eq!(first["pairs"], json!([0, 0, 1, 1, 1]));
    assert_eq!(first["as_white"], json!({"wins": 1, "draws": 1, "losses": 1}));
    assert!((first["elo"]["value"].as_f64().unwrap() - 400.0 * 3_f64.log10()).abs() < 1e-9);
    assert_eq!([&first["mean_ms"], &result["engines"][1]["mean_ms"]], [2.0, 5.0]);
    assert_eq!(result["endings"], json!({"five": 4, "move_count": 1, "crash": 1}));
}

#[test]
fn pairs_with_a_fault_can_be_left_out() {
    let scratch = sample();
    let result = json(scratch.wuzi("report sample --skip-faults"));
    assert_eq!([&result["games"], &result["faulty_pairs_left_out"]], [4, 1]);
    assert!(output(scratch.wuzi("report sample --skip-faults")).contains("for a fault: 1"));
}

#[test]
fn another_seed_is_another_match_but_other_names_are_not() {
    let scratch = sample();
    folder(&scratch, "seeded", &HEADER.replace(r#""seed": 0"#, r#""seed": 1"#), GAMES);
    folder(&scratch, "renamed", &HEADER.replace("Old", "Aged"), &GAMES.replace("Old", "Aged"));
    let pairs = |dirs| json(scratch.wuzi(dirs))["pairings"][0]["pairs"].take();
    assert_eq!(pairs("report sample seeded"), json!([0, 0, 2, 2, 2]));
    assert_eq!(pairs("report sample renamed"), json!([0, 0, 1, 1, 1]));
}

#[test]
fn names_stay_text_in_the_page() {
    let scratch = Scratch::new();
    let name = "</script><img src=x>{data}";
    folder(&scratch, "odd", &HEADER.replace("Old", name), &GAMES.replace("Old", name));
    output(scratch.wuzi("report odd --html page.html"));
    let page = scratch.read("page.html");
    assert!(!page.contains("<img") && !page.contains("http"));
    let (_, data) = page.split_once(r#"type="application/json">"#).unwrap();
    let data: serde_json::Value = serde_json::from_str(data.split('<').next().unwrap()).unwrap();
    assert_eq!(data["names"], json!(["New", name]));
    assert_eq!(data["games"][0]["five"], "a1b1c1d1e1");
    assert_eq!(data["curves"][0]["points"].as_array().unwrap().len(), 3);
}

#[test]
fn a_bad_folder_gets_its_file_line_and_cause() {
    let scratch = sample();
    assert_refused(scratch.wuzi("report absent"), "absent: no such folder");
    assert_refused(scratch.wuzi("report ."), "no match.json");
    assert_refused(scratch.wuzi("report sample --html sample/games.jsonl"), "is the input");
    for (old, new, cause) in [
        (r#"{"version":1,"game":2"#, r#"{"version":2,"id":2"#, "line 2: the format has version 2"),
        (r#""game":3"#, r#""game":0"#, "line 3: games are counted from 1"),
        (r#""winner":null"#, r#""winner":"Nobody""#, "line 4: the winner is neither"),
        (r#""game":5,"#, "", "games.jsonl: line 5: missing field `game`"),
    ] {
        folder(&scratch, "bad", HEADER, &GAMES.replace(old, new));
        assert_refused(scratch.wuzi("report bad"), cause);
    }
}
