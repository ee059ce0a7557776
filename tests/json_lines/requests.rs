//! What each kind of line is answered with.

use std::process::Command;

use serde_json::{Value, json};

use crate::client::LineClient;

/// Black is to move, with an open three on row 8.
const OPEN_THREE: &str = "h8a1i8a3j8a5";

#[test]
fn an_analysis_has_the_fields_and_values_of_the_command_line() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-wuzi"));
    command.args("analyze h8h9 --rule renju --nodes 5000 --lines 2 --json".split(' '));
    let mut expected: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    let reply = LineClient::start("").ask(json!({
        "id": 1, "action": "analyze", "moves": "h8h9", "rule": "renju", "nodes": 5000, "lines": 2,
    }));
    expected.as_object_mut().unwrap().remove("depths");
    (expected["id"], expected["seconds"]) = (json!(1), reply["seconds"].clone());
    assert_eq!(reply, expected);
}

#[test]
fn a_whole_game_is_played_and_refereed() {
    let mut client = LineClient::start("--seed 1");
    let mut moves = Vec::new();
    let outcome = loop {
        let view = client.ask(json!({ "action": "view", "moves": moves, "size": 12 }));
        if !view["outcome"].is_null() {
            break view["outcome"].clone();
        }
        let level = [9, 1][moves.len() % 2];
        let request =
            json!({ "action": "play", "moves": moves, "size": 12, "level": level, "nodes": 2000 });
        moves.push(client.ask(request)["moves"][0].clone());
    };
    assert_eq!((&outcome["kind"], &outcome["winner"]), (&json!("five"), &json!("black")));
    let review = client.ask(json!({ "action": "review", "moves": moves, "size": 12, "depth": 2 }));
    assert_eq!(review["moves"].as_array().unwrap().len(), moves.len());
    assert_eq!(review["size"], "12");
}

#[test]
fn the_referee_names_forbidden_points_and_refuses_them() {
    let mut client = LineClient::start("");
    let mut request = json!({ "action": "view", "rule": "renju", "moves": "h8a1i8a3j9a5j10a7" });
    assert_eq!(client.ask(request.clone())["forbidden"], json!(["j8"]));
    request["step"] = json!({ "moves": ["j8"] });
    let reply = client.ask(request);
    assert_eq!(reply["error"], "j8 is forbidden: double three");
    assert_eq!(reply["refusal"]["kind"], "forbidden");
}

#[test]
fn a_request_may_be_spelled_as_other_languages_write_it() {
    let mut client = LineClient::start("");
    let plain = client.ask(json!({ "action": "label", "nodes": 200 }));
    let loose = json!({ "action": "label", "nodes": 2e2, "moves": null, "rule": null });
    assert_eq!(client.ask(loose), plain);
    for step in [json!("h9i7"), json!(["h9", "i7"]), json!({ "moves": "h9 i7" })] {
        let view = client.ask(json!({ "action": "view", "moves": "h8", "step": step }));
        assert_eq!(view["game"]["moves"], "h8h9i7");
    }
}

#[test]
fn it_solves_and_labels() {
    let mut client = LineClient::start("");
    let solution = client.ask(json!({ "action": "solve", "moves": OPEN_THREE, "nodes": 10_000 }));
    assert_eq!((&solution["kind"], &solution["plies"]), (&json!("win"), &json!(3)));
    let label = client.ask(json!({ "action": "label", "moves": OPEN_THREE, "nodes": 1000 }));
    assert_eq!(label["forced"], 3);
    assert!(label["move"] == "g8" || label["move"] == "k8");
    let over = client.ask(json!({ "action": "label", "moves": format!("{OPEN_THREE}k8a7l8") }));
    assert_eq!((&over["move"], &over["win_rate"]), (&Value::Null, &json!(0.0)));
}

#[test]
fn rows_from_the_bottom_name_the_points_of_requests_and_replies() {
    let mut client = LineClient::start("--rows bottom");
    let mut ask = |mut request: Value| {
        request["moves"] = json!("a1b1a2b3a3b5a4c9");
        client.ask(request)
    };
    assert_eq!(ask(json!({ "action": "play" }))["moves"], json!(["a5"]));
    assert_eq!(ask(json!({ "action": "label" }))["move"], "a5");
    assert_eq!(ask(json!({ "action": "solve" }))["line"], json!(["a5"]));
    assert_eq!(ask(json!({ "action": "view" }))["moves"][0]["point"], "a1");
    let sgf = ask(json!({ "action": "save", "format": "sgf" }))["text"].clone();
    for (rows, first) in [("bottom", "a1"), ("top", "a15")] {
        let opened = ask(json!({ "action": "open", "file": sgf, "rows": rows }));
        assert_eq!(opened["view"]["moves"][0]["point"], first);
    }
    let first = ask(json!({ "action": "analyze", "progress": true }));
    assert_eq!(first["progress"]["lines"][0]["move"], "a5");
}

#[test]
fn progress_comes_only_on_request_and_before_the_answer() {
    let mut client = LineClient::start("");
    let mut request = json!({ "id": "a", "action": "analyze", "moves": "h8h9", "depth": 3 });
    let quiet = client.ask(request.clone());
    assert_eq!(quiet["depth"], 3);
    request["progress"] = json!(true);
    client.send(request);
    for depth in 1..=3 {
        assert_eq!(client.receive()["progress"]["depth"], depth);
    }
    assert_eq!(client.receive()["lines"], quiet["lines"]);
}

#[test]
fn any_id_comes_back_as_it_was_given() {
    let mut client = LineClient::start("");
    for id in [json!(u64::MAX), json!(-1), json!(1.5), json!("五\n"), json!({ "game": [1, 2] })] {
        assert_eq!(client.ask(json!({ "id": id, "action": "view" }))["id"], id);
    }
}

#[test]
fn each_bad_line_gets_an_error_that_names_its_cause() {
    let (too_long, too_deep) = (vec![b' '; 17 << 20], format!("{{\"a\":{}", "[".repeat(9999)));
    let cases: &[(&[u8], &str)] = &[
        (b"h8", "one JSON object"),
        (b"[1]", "one JSON object"),
        (b"{\"moves\":\"\xff\"}", "one JSON object"),
        (too_deep.as_bytes(), "recursion limit"),
        (&too_long, "limit of 16 MiB"),
        (br#"{"id":123456789012345678901,"action":"view"}"#, "as a string"),
        (br#"{"id":7}"#, "missing field `action`"),
        (br#"{"id":7,"action":"dance"}"#, "`dance`"),
        (br#"{"id":7,"action":"analyze","node":5}"#, "unknown field \"node\""),
        (br#"{"id":7,"action":"analyze","nodes":-5}"#, "nodes: "),
        (br#"{"id":7,"action":"analyze","lines":"2"}"#, "lines: "),
        (br#"{"id":7,"action":"analyze","moves":[[7,7]]}"#, "moves: expected a string"),
        (br#"{"id":7,"action":"analyze","moves":"h8h8"}"#, "h8 is taken"),
        (br#"{"id":7,"action":"analyze","progress":1}"#, "progress is"),
        (br#"{"id":7,"action":"play","level":10}"#, "unknown level"),
        (br#"{"id":7,"action":"view","size":99}"#, "bad size"),
        (br#"{"id":7,"action":"solve","depth":3}"#, "no depths"),
        (br#"{"id":7,"action":"play","millis":0.5}"#, "millis: expected a whole number"),
        (br#"{"id":7,"action":"view","step":112}"#, "step: expected moves"),
        (br#"{"id":7,"action":"view","game":{}}"#, "in the request itself"),
        (br#"{"id":7,"action":"cancel"}"#, "`target`"),
    ];
    let mut client = LineClient::start("");
    for (number, (line, cause)) in (1..).zip(cases) {
        client.send_line(line);
        let reply = client.receive();
        assert!(reply["error"].as_str().unwrap().contains(cause), "{cause}: {reply}");
        assert_eq!(reply["id"], json!(line.starts_with(b"{\"id\":7").then_some(7)), "{reply}");
        assert_eq!(reply["line"], number);
    }
    client.send_line(b" \r\n\xef\xbb\xbf{\"action\":\"view\"}\r");
    assert_eq!(client.receive()["to_move"], "black");
    assert!(client.finish().is_empty());
}

#[test]
fn limits_of_zero_still_give_answers() {
    let mut client = LineClient::start("");
    for action in ["analyze", "label", "play", "solve", "defend", "review"] {
        for limit in ["nodes", "millis"] {
            let reply = client.ask(json!({ "action": action, "moves": "h8h9", limit: 0 }));
            assert_eq!(reply.get("error"), None);
        }
    }
}
