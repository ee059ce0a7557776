//! Many requests at once: workers, cancelling, floods and closed streams.

use std::collections::BTreeMap;
use std::io::Write;
use std::thread;

use serde_json::{Value, json};

use crate::client::{LineClient, endless};

fn by_id(replies: impl IntoIterator<Item = Value>) -> BTreeMap<String, Value> {
    let answers = replies.into_iter().filter(|reply| reply.get("progress").is_none());
    answers.map(|reply| (reply["id"].as_str().unwrap().to_owned(), reply)).collect()
}

#[test]
fn a_long_search_holds_up_neither_other_searches_nor_the_referee() {
    let mut client = LineClient::start("--workers 2");
    client.start_endless("first");
    client.send(json!({ "id": "short", "action": "label", "nodes": 100 }));
    assert_eq!(client.answer()["id"], "short");
    client.start_endless("second");
    client.send(json!({ "id": "view", "action": "view" }));
    assert_eq!(client.answer()["id"], "view");

    client.send(json!({ "id": "all", "action": "cancel_all" }));
    let replies = by_id(client.finish());
    assert_eq!(replies["all"]["stopped"], 2);
    for id in ["first", "second"] {
        assert_eq!(replies[id]["cancelled"], true);
        assert!(replies[id]["lines"][0]["move"].is_string());
    }
}

#[test]
fn a_cancel_ends_only_its_target() {
    let mut client = LineClient::start("--workers 1");
    client.start_endless("running");
    client.send(endless("waiting"));
    client.send(json!({ "id": "kept", "action": "label", "moves": "h8", "nodes": 3000 }));
    for target in ["waiting", "unknown", "running"] {
        client
            .send(json!({ "id": format!("stop {target}"), "action": "cancel", "target": target }));
    }
    let replies = by_id(client.finish());
    assert_eq!(replies["waiting"]["error"], "cancelled before it began");
    assert_eq!(replies["running"]["cancelled"], true);
    assert_eq!(replies["stop waiting"]["stopped"], 1);
    assert_eq!(replies["stop unknown"]["stopped"], 0);
    assert_eq!(replies["kept"].get("cancelled"), None);
    assert!(replies["kept"]["nodes"].as_u64() >= Some(3000));
}

#[test]
fn a_flood_is_answered_in_full_and_read_no_faster_than_that() {
    const REQUESTS: usize = 12_000;
    let mut client = LineClient::start("--workers 3");
    let mut input = client.input.take().unwrap();
    // The padding leaves few requests in the pipe. A finished game takes no time to label.
    let moves = format!("a1b1a2b2a3b3a4b4a5{:200}", "");
    let writer = thread::spawn(move || {
        for id in 0..REQUESTS {
            let line = json!({ "id": id, "action": "label", "moves": moves }).to_string() + "\n";
            input.write_all(line.as_bytes()).unwrap();
        }
    });
    let mut ids = Vec::new();
    while let Some(reply) = client.try_receive() {
        ids.push(reply["id"].as_u64().unwrap() as usize);
        if ids.len() == 1 {
            thread::sleep(std::time::Duration::from_millis(500));
            assert!(!writer.is_finished(), "all was read while nothing was written");
        }
    }
    ids.sort_unstable();
    assert!(ids.into_iter().eq(0..REQUESTS));
    assert!(client.finish().is_empty());
}

#[test]
fn a_last_line_without_its_end_is_answered() {
    let client = LineClient::start("");
    client.input.as_ref().unwrap().write_all(br#"{"id":1,"action":"label","nodes":9}"#).unwrap();
    assert_eq!(client.finish()[0]["id"], 1);
}

#[cfg(unix)]
#[test]
fn a_closed_output_ends_even_a_silent_search() {
    let mut client = LineClient::start("");
    client.send(json!({ "action": "analyze", "moves": "a1", "millis": u64::MAX }));
    client.ask(json!({ "action": "view" }));
    client.output = None;
    assert!(client.child.wait().unwrap().success());
}
