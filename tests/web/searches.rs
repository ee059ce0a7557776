//! Searches: their answers, their limits, and the ways in which they end.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use wuzi::web::{MAX_SEARCHES, MAX_TIME};

use crate::client::{Client, Response, game};

fn search(client: &Client, changes: Value, task: Value, millis: u64) -> Response {
    let ticket = json!({ "tab": "only", "serial": 1 });
    let order = json!({ "ticket": ticket, "game": game(changes), "task": task, "millis": millis });
    client.post("search", &order)
}

/// An analysis that goes on until something stops it.
fn endless(client: &Client, tab: usize, serial: u64) -> Response {
    let order = json!({
        "ticket": { "tab": tab.to_string(), "serial": serial },
        "game": game(json!({ "moves": "a1o15" })),
        "task": { "kind": "analyse", "lines": 1 },
        "millis": MAX_TIME.as_millis(),
    });
    client.post("search", &order)
}

#[test]
fn the_engine_completes_a_five() {
    let client = Client::start();
    for level in ["classic", "max"] {
        let task = json!({ "kind": "move", "level": level });
        let answer = search(&client, json!({ "moves": "a1h8b1h9c1h10d1o1" }), task, 100).answer();
        assert_eq!(answer["done"], json!({ "choice": null, "moves": ["e1"] }));
    }
}

#[test]
fn the_engine_takes_over_swap2_at_any_point() {
    let client = Client::start();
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
        let task = json!({ "kind": "move", "level": "max" });
        let step = &search(&client, opening.clone(), task, 20).answer()["done"];
        let after = client.view(json!({ "game": game(opening), "step": step }));
        let duty = after["done"]["duty"]["kind"].as_str();
        assert!(matches!(duty, Some("choose" | "move")), "{moves}: {step} gave {after}");
    }
}

#[test]
fn the_solver_gives_wins_and_defences() {
    let client = Client::start();
    let ask = |kind: &str, first: &str| {
        let three = json!({ "black": "h8i8j8", "first": first });
        let task = json!({ "kind": kind, "method": "vcf", "shortest": true });
        search(&client, three, task, 60_000).answer()["done"].take()
    };
    let win = ask("solve", "black");
    assert_eq!(
        (&win["kind"], &win["plies"], &win["shortest"]),
        (&json!("win"), &json!(3), &json!(true))
    );
    assert_eq!(ask("solve", "white")["kind"], "none");
    assert_eq!(ask("defend", "white")["holding"], json!(["g8", "k8"]));
    assert_eq!(ask("defend", "black")["kind"], "safe");
}

#[test]
fn a_finished_game_and_too_long_a_time_are_refused() {
    let client = Client::start();
    let task = json!({ "kind": "analyse", "lines": 1 });
    let won = search(&client, json!({ "moves": "a1a2b1b2c1c2d1d2e1" }), task.clone(), 10);
    assert_eq!(won.answer()["refused"]["kind"], "over");
    assert_eq!(search(&client, json!({}), task, 600_001).text(), "a search may take at most 600 s");
}

#[test]
fn a_search_answers_when_it_is_stopped_or_its_tab_starts_another() {
    let client = Client::start();
    let (first, second) = (endless(&client, 0, 1), endless(&client, 0, 3));
    let overtaken = endless(&client, 0, 2);
    assert!(first.answer()["done"]["lines"].is_array());
    assert!(overtaken.answer()["done"]["lines"].is_array());
    client.post("stop", &json!({ "tab": "0", "serial": 3 })).json();
    assert!(second.answer()["done"]["lines"].is_array());
}

#[test]
fn searches_are_limited_and_a_closed_tab_gives_up_its_place() {
    let client = Client::start();
    let mut open: Vec<Response> = (0..MAX_SEARCHES).map(|tab| endless(&client, tab, 1)).collect();
    assert!(open.iter().all(|response| response.status == 200));
    assert_eq!(endless(&client, MAX_SEARCHES, 1).status, 429);
    assert!(client.view(json!({ "game": game(json!({})) }))["done"].is_object());

    open.pop();
    let admitted = |_| {
        thread::sleep(Duration::from_millis(50));
        endless(&client, MAX_SEARCHES, 1).status == 200
    };
    assert!((0..600).any(admitted));
}
