//! Playing, analysing, solving and reviewing.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;
use wuzi::api::{ApiAction, ApiReply, ApiRequest, GameSpec};

use crate::{api, ask};

#[test]
fn the_engine_completes_a_five() {
    for level in [json!("classic"), json!("max"), json!(null)] {
        let answer =
            ask("play", &json!({ "moves": "a1h8b1h9c1h10d1o1" }), json!({ "level": level }));
        assert_eq!(answer["done"], json!({ "choice": null, "moves": ["e1"] }));
    }
}

#[test]
fn the_engine_takes_over_swap2_at_any_point() {
    for (picks, moves) in [
        (json!([]), ""),
        (json!([]), "h8"),
        (json!([]), "h8h9"),
        (json!([]), "h8h9k6"),
        (json!(["more"]), "h8h9k6"),
        (json!(["more"]), "h8h9k6c3"),
        (json!(["more"]), "h8h9k6c3m12"),
    ] {
        let opening = json!({ "swap2": picks, "moves": moves });
        let step = &ask("play", &opening, json!({ "level": "max", "millis": 20 }))["done"];
        let after = ask("view", &opening, json!({ "step": step }));
        let duty = after["done"]["duty"]["kind"].as_str();
        assert!(matches!(duty, Some("choose" | "move")), "{moves}: {step} gave {after}");
    }
}

#[test]
fn an_analysis_is_of_the_position_asked_for_and_within_its_nodes() {
    let rest = json!({ "at": 3, "lines": 2, "nodes": 3000 });
    let analysis = &ask("analyze", &json!({ "moves": "h8h9j7a1" }), rest)["done"];
    assert_eq!(analysis["to_move"], "white");
    assert_eq!(analysis["lines"].as_array().unwrap().len(), 2);
    assert!(analysis["nodes"].as_u64().unwrap() < 6000);
}

#[test]
fn the_solver_gives_wins_and_defences() {
    let solve = |action: &str, first: &str| {
        let three = json!({ "black": "h8i8j8", "first": first });
        ask(action, &three, json!({ "method": "vcf", "nodes": 1_000_000 }))["done"].take()
    };
    let rest = json!({ "shortest": true, "nodes": 1_000_000 });
    let win = &ask("solve", &json!({ "black": "h8i8j8" }), rest)["done"];
    assert_eq!(json!([win["kind"], win["plies"], win["shortest"]]), json!(["win", 3, true]));
    assert_eq!(solve("solve", "white")["kind"], "none");
    assert_eq!(solve("defend", "white")["holding"], json!(["g8", "k8"]));
    assert_eq!(solve("defend", "black")["kind"], "safe");
}

#[test]
fn a_review_is_of_the_whole_game() {
    let game = json!({ "moves": "h8h9i8i9j8j9k8g8a1" });
    let review = &ask("review", &game, json!({ "at": 2, "nodes": 500 }))["done"];
    assert_eq!(review["complete"], true);
    assert_eq!(review["moves"][8]["judgement"], "missed_win");
    let excused = &ask("review", &game, json!({ "given": 9, "nodes": 500 }))["done"];
    assert!(excused["moves"][8]["judgement"].is_null());
}

#[test]
fn progress_can_stop_a_search_which_then_answers() {
    let game = GameSpec { moves: "a1o15".into(), ..GameSpec::default() };
    let analyze = ApiRequest::new(game, ApiAction::Analyze { lines: None });
    let endless = ApiRequest { nodes: Some(u64::MAX), ..analyze };
    let stop = AtomicBool::new(false);
    let reply = api().answer(&endless, &stop, &mut |news| {
        assert!(matches!(news, ApiReply::Analysis(_)));
        stop.store(true, Ordering::Relaxed);
    });
    assert!(matches!(reply, Ok(ApiReply::Analysis(analysis)) if analysis.lines.len() == 1));
}

#[test]
fn the_solver_shows_what_it_has_before_it_goes_on() {
    let progress = |request| {
        let (request, mut news) = (ApiRequest::from_json(request).unwrap(), Vec::new());
        let answer =
            api().answer(&request, &AtomicBool::new(false), &mut |it| news.push(json!(it)));
        assert!(answer.is_ok());
        news.pop().unwrap()
    };
    let moves = "h8a1i8o1g9a15g10o15j9a8j10o8";
    let win = progress(json!({ "action": "solve", "moves": moves, "shortest": true }));
    assert_eq!(win["kind"], "win");
    let three = json!({ "action": "defend", "black": "h8i8j8", "first": "white", "method": "vcf" });
    assert_eq!(progress(three)["holding"], json!(["g8", "k8"]));
}

#[test]
fn a_search_takes_its_share_of_a_match_clock() {
    let out_of_time = json!({ "time_left": 0, "increment": 0, "millis": 3_600_000 });
    assert_eq!(ask("analyze", &json!({ "moves": "h8h9" }), out_of_time)["done"]["depth"], 1);
}

#[test]
fn a_finished_game_has_nothing_to_search_for() {
    for action in ["play", "analyze", "solve", "defend"] {
        let answer = ask(action, &json!({ "moves": "a1a2b1b2c1c2d1d2e1" }), json!({}));
        assert_eq!(answer["refused"]["kind"], "over", "{action}");
    }
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    for (action, rest, cause) in [
        ("analyze", json!({ "node": 5 }), r#"unknown field "node""#),
        ("analyze", json!({ "level": "3" }), r#"unknown field "level""#),
        ("analyze", json!({ "lines": 0 }), "from 1 to 10"),
        ("analyze", json!({ "lines": 11 }), "from 1 to 10"),
        ("play", json!({ "level": "0" }), "unknown level"),
        ("solve", json!({ "method": "luck" }), "use vcf or vct"),
        ("save", json!({}), "missing field `format`"),
        ("dance", json!({}), "expected one of `view`, `play`"),
    ] {
        let answer = ask(action, &json!({}), rest);
        assert!(answer["refused"]["message"].as_str().unwrap().contains(cause), "{answer}");
    }
}
