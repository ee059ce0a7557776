//! The opening is the sample, and all engines stand on one scale.

use serde_json::{Value, json};

use crate::{Scratch, assert_refused, json, output, warnings};

const USUAL: &str = "--size 7 --openings book.txt --turn 20s";

#[test]
fn replays_and_mirror_images_narrow_nothing() {
    let scratch = Scratch::new();
    // The last two are the first again: mirrored, and as it is.
    scratch.write("book.txt", "a1b3\nb1c3\nc1d3\ng1f3\na1b3\n");
    let play = |games| {
        scratch.versus(&["", "flaw=outside"], &format!("{USUAL} --games {games} --sprt 0,100"))
    };
    let (once, often) = (json(play(6)), json(play(60)));
    assert_eq!(often["pairings"][0]["pairs"], json!([0, 0, 0, 0, 30]));
    assert_eq!(often["pairings"][0]["openings"], 3);
    assert_eq!(often["engines"][0]["elo"], once["engines"][0]["elo"]);
    assert!(often["engines"][0]["elo"]["low"].as_f64().unwrap() < 0.0);
    assert_eq!((&often["sprt"], &often["sprt"]["verdict"]), (&once["sprt"], &Value::Null));
    assert!(output(play(12)).contains("The book is short"));
    assert!(!output(play(6)).contains("The book is short"));
    assert!(warnings(play(2)).contains("at least 9 distinct openings: it has 3"));
}

#[test]
fn a_test_that_its_book_cannot_decide_ends_after_eight_passes() {
    let scratch = Scratch::new();
    scratch.write("book.txt", "a1b3\nb1c3\n");
    assert_eq!(json(scratch.versus(&["", ""], &format!("{USUAL} --sprt 0,5")))["games"], 32);
}

#[test]
fn matches_that_share_a_book_share_their_openings() {
    let scratch = Scratch::new();
    for seed in 1..=2 {
        let options = format!("{USUAL} --games 16 --shuffle --seed {seed} --out {seed}");
        output(scratch.versus(&["", ""], &options));
    }
    let (one, both) = (json(scratch.wuzi("report 1")), json(scratch.wuzi("report 1 2")));
    assert_eq!((&both["games"], &both["pairings"][0]["openings"]), (&json!(32), &json!(8)));
    assert_eq!(both["pairings"][0]["elo"], one["pairings"][0]["elo"]);
}

#[test]
fn the_gaps_of_a_gauntlet_are_those_of_its_pairings() {
    let scratch = Scratch::new();
    let options = format!("{USUAL} --gauntlet --games 16 --out out --anchor C=1500");
    let anchored = json(scratch.versus(&["moves=c7d7e7", "", "moves=c6d6e6f6"], &options));
    let number = |value: &Value| value["elo"]["value"].as_f64().unwrap();
    for result in [&anchored, &json(scratch.wuzi("report out"))] {
        for other in 1..=2 {
            let gap = number(&result["engines"][0]) - number(&result["engines"][other]);
            assert!((gap - number(&result["pairings"][other - 1])).abs() < 1e-6, "{result}");
        }
    }
    assert_eq!(anchored["anchor"], json!({"name": "C", "elo": 1500.0}));
    assert_eq!(number(&anchored["engines"][2]), 1500.0);
    assert!(output(scratch.wuzi("report out --anchor B=-20")).contains("-20 (anchor)"));
}

#[test]
fn an_unknown_anchor_is_refused_before_any_game() {
    let scratch = Scratch::new();
    let options = format!("{USUAL} --out out --anchor Z=0");
    assert_refused(scratch.versus(&["", ""], &options), r#""Z" is none of the engines: "A", "B""#);
    assert!(!scratch.path("out").exists());
    assert_refused(scratch.wuzi("report out --anchor 1500"), "NAME=ELO");
}

#[test]
fn an_anchor_may_be_given_by_its_place() {
    let scratch = Scratch::new();
    let options = format!("{USUAL} --games 2 --out out --name 1:2 --anchor 2:1500");
    assert_eq!(json(scratch.versus(&["", ""], &options))["anchor"]["name"], "B");
    for (anchor, name) in [("1:0", "2"), ("1=0", "2"), ("2=0", "2"), ("2:0", "B")] {
        let report = json(scratch.wuzi(&format!("report out --anchor {anchor}")));
        assert_eq!(report["anchor"], json!({"name": name, "elo": 0.0}), "{anchor}");
    }
    assert_refused(scratch.wuzi("report out --anchor 3:0"), "none of the engines");
}

#[test]
fn a_report_of_one_folder_repeats_its_last_run() {
    let scratch = Scratch::new();
    for options in
        ["--games 2 --anchor A=1500 --sprt 0,10", "--games 4 --sprt -5,5,0.1,0.2", "--games 6"]
    {
        let run = json(scratch.versus(&["", ""], &format!("{USUAL} --out out {options}")));
        let report = json(scratch.wuzi("report out"));
        assert_eq!((&report["anchor"], &report["sprt"]), (&run["anchor"], &run["sprt"]));
        assert_eq!(report["sprt"].is_null(), !options.contains("--sprt"));
        assert_eq!(json(scratch.wuzi("report out --sprt 1,2"))["sprt"]["elo0"], 1.0);
        assert!(json(scratch.wuzi("report out out"))["sprt"].is_null());
    }
}
