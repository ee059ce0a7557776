//! Requests over HTTP: their events, the limits on searches, and the ways in which those end.

use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::client::{Client, Response};

const MAX_SEARCHES: usize = 4;
const MAX_MILLIS: u64 = 600_000;

/// A search that goes on until something stops it.
fn endless(client: &Client, action: &str, tab: usize, serial: u64) -> Response {
    let ticket = json!({ "tab": tab.to_string(), "serial": serial });
    client.post(action, &json!({ "ticket": ticket, "moves": "h8a1i9o1", "millis": MAX_MILLIS }))
}

#[test]
fn a_file_may_be_larger_than_other_requests() {
    // Base64 of many spaces, and then of "h8s19".
    let file = "ICAg".repeat(1 << 19) + "aDhzMTk=";
    let imported = Client::start().post("import", &json!({ "file": file, "size": "19" })).answer();
    assert_eq!(imported["done"]["games"][0]["summary"]["moves"], 2);
}

#[test]
fn a_refusal_is_an_answer_but_broken_json_is_an_error() {
    let client = Client::start();
    for (response, cause) in [
        (client.post("view", &json!({ "size": "27" })), "bad size"),
        (client.post("dance", &json!({})), "dance"),
        (client.post("import", &json!({ "file": "", "rule": "chess" })), "unknown rule"),
    ] {
        assert!(response.answer()["refused"]["message"].to_string().contains(cause), "{cause}");
    }
    assert_eq!(client.request("POST /api/view", "{").status, 400);
}

#[test]
fn a_search_needs_a_ticket_and_may_not_ask_for_too_long() {
    let client = Client::start();
    assert_eq!(client.post("play", &json!({})).text(), "bad request: a search needs a ticket");
    let long = json!({ "ticket": { "tab": "a", "serial": 1 }, "millis": MAX_MILLIS + 1 });
    assert_eq!(client.post("analyze", &long).text(), "a search may take at most 600 s");
}

#[test]
fn a_search_streams_until_it_is_stopped_or_its_tab_starts_another() {
    let client = Client::start();
    let [first, mut second, overtaken] =
        [1, 3, 2].map(|serial| endless(&client, "analyze", 0, serial));
    assert!(first.answer()["done"]["lines"].is_array());
    assert!(overtaken.answer()["done"]["lines"].is_array());
    assert!(second.event()["progress"]["lines"].is_array());
    assert_eq!(client.post("stop", &json!({ "tab": "0", "serial": 3 })).status, 200);
    assert!(second.answer()["done"]["lines"].is_array());
}

/// A place is given up only when its search has returned. A review is silent after its first line,
/// so no failed write can be what tells the server of the closed connection.
#[test]
fn searches_are_limited_and_a_closed_connection_stops_its_own() {
    let client = Client::start();
    let mut open: Vec<_> =
        (0..MAX_SEARCHES).map(|tab| endless(&client, "review", tab, 1)).collect();
    assert!(open.iter_mut().all(|response| response.event()["progress"].is_object()));
    assert_eq!(endless(&client, "solve", MAX_SEARCHES, 1).status, 429);
    assert!(client.post("view", &json!({})).answer()["done"].is_object());

    open.pop();
    let admitted = |_| {
        thread::sleep(Duration::from_millis(50));
        endless(&client, "solve", MAX_SEARCHES, 1).status == 200
    };
    assert!((0..600).any(admitted));
}
