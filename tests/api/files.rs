//! Opening and saving games.

use serde_json::{Value, json};

use crate::{ask, game};

fn open(file: impl AsRef<str>) -> Value {
    let usual = json!({ "rule": "standard", "size": "19" });
    ask("open", &usual, json!({ "file": file.as_ref() }))["done"].take()
}

fn save(format: &str, game: &Value, result: &Value, source: &Value) -> String {
    let saved = ask("save", game, json!({ "format": format, "result": result, "source": source }));
    saved["done"]["text"].as_str().unwrap().to_owned()
}

#[test]
fn a_file_may_be_given_as_bytes() {
    let opened = ask("open", &json!({}), json!({ "file": b"\xef\xbb\xbfh8i9" }));
    assert_eq!(opened["done"]["view"]["game"], game(json!({ "moves": "h8i9" })));
}

#[test]
fn the_boards_rule_and_size_serve_only_where_a_file_names_none() {
    for (text, rule, size) in [
        ("h8i9", "standard", "19"),
        ("Piskvorky 20x20, 11:11, 0\n8,8,0\n9,9,0\n", "standard", "20"),
        ("(;GM[4]SZ[15]RU[0];B[hh];W[ii])", "freestyle", "15"),
    ] {
        let opened = open(text);
        let expected = game(json!({ "rule": rule, "size": size, "moves": "h8i9" }));
        assert_eq!((&opened["view"]["game"], &opened["warnings"]), (&expected, &json!([])));
    }
}

#[test]
fn each_format_is_read_back_as_it_was_saved() {
    let played = game(json!({ "rule": "standard", "size": "19", "moves": "h8i9s19" }));
    for format in ["psq", "sgf", "pos"] {
        let text = save(format, &played, &Value::Null, &json!(""));
        assert_eq!(open(text)["view"]["game"], played, "{format}");
    }
}

#[test]
fn a_game_with_a_pass_opens_and_is_saved() {
    let opened = open("(;SZ[15];B[hh];W[];B[ii])");
    assert_eq!(opened["view"]["moves"][1], json!({ "point": "pass", "colour": "white" }));
    let (game, source) = (&opened["view"]["game"], &opened["notes"]["source"]);
    assert!(save("sgf", game, &Value::Null, source).ends_with(";B[hh];W[];B[ii])\n"));
}

#[test]
fn a_resignation_is_saved() {
    let resigned = json!({ "winner": "white", "resigned": true });
    let text = save("sgf", &game(json!({ "moves": "h8" })), &resigned, &json!(""));
    assert_eq!(open(text)["notes"]["result"], resigned);
}

#[test]
fn saving_another_line_keeps_the_files_own_as_a_variation() {
    let opened = open("(;GM[4]SZ[15]PB[Ann]EV[Cup]RE[W+R];B[hh]C[one];W[ii]C[two])");
    assert_eq!(opened["notes"]["comments"], json!(["", "one", "two"]));
    let varied = game(json!({ "moves": "h8a1" }));
    let text = save("sgf", &varied, &Value::Null, &opened["notes"]["source"]);
    assert!(text.replace('\n', "").ends_with(";B[hh]C[one](;W[aa])(;W[ii]C[two]))"), "{text}");
    assert!(
        text.contains("PB[Ann]") && text.contains("EV[Cup]") && !text.contains("RE["),
        "{text}"
    );
}
