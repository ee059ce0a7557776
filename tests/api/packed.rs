//! Importing whole files as packed trees, and exporting them again.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use wuzi::record::{self, Format, ReadOptions};

use crate::ask;

fn import(file: &str) -> Value {
    ask("import", &json!({}), json!({ "file": BASE64_STANDARD.encode(file) }))
}

fn export(games: &Value, format: &str) -> Value {
    ask("export", &json!({}), json!({ "games": games, "format": format }))
}

fn bytes(base64: &Value) -> Vec<u8> {
    BASE64_STANDARD.decode(base64.as_str().unwrap()).unwrap()
}

#[test]
fn all_that_a_file_holds_comes_back() {
    let file = "\
        (;SZ[15]RU[4]PB[Ann]PW[李四]EV[Cup]RE[W+R]TE[resignation]C[Root]
          ;B[hh]C[120ms]LB[aa:A]TR[bb]XY[z](;W[ii];B[])(;W[ig]C[Sharp];AB[cc]AE[hh]PL[W];W[hh]))
        (;SZ[20:9]AB[aa][bb]PL[W]RE[?]TE[adjourned];W[cc](;C[The end])(;B[dd]))
        (;SZ[15];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])";
    let exported = export(&import(file)["done"]["games"], "sgf")["done"].take();
    let read = |file: &[u8]| record::parse(file, ReadOptions::default()).unwrap().records;
    // Any writing of SGF adds the result that the board shows.
    let written = record::write(&read(file.as_bytes()), Format::Sgf);
    assert_eq!(read(&bytes(&exported["file"])), read(&written.bytes));
    assert_eq!(exported["losses"], json!([]));
}

/// Browsers have stored trees in this layout.
#[test]
fn a_node_takes_two_bytes() {
    let imported = import("(;SZ[15];B[hh](;W[]C[x])(;W[ba]C[x]))");
    let tree = &imported["done"]["games"][0]["tree"];
    let words: [u16; 4] = [0x4000 | 1022, 0x4000 | (7 * 32 + 7), 0xa000 | 1023, 0x2000 | 1];
    assert_eq!(bytes(&tree["nodes"]), words.map(u16::to_le_bytes).concat());
    assert_eq!((bytes(&tree["noted"]), &tree["notes"]), (vec![0; 8], &json!([{ "comment": "x" }])));
}

#[test]
fn a_bad_game_is_a_coded_warning_unless_it_is_the_only_one() {
    let bad = "(;SZ[15];B[hh];W[hh])";
    let imported = import(&format!("{}(;SZ[15];B[aa])", bad.repeat(205)))["done"].take();
    assert_eq!(imported["games"].as_array().unwrap().len(), 1);
    assert_eq!(imported["warnings"][0]["cause"]["fault"]["code"], "taken");
    assert_eq!(imported["games"][0]["summary"]["number"], 206);
    assert_eq!(imported["more_warnings"], 5);
    assert_eq!(import(bad)["refused"]["fault"]["cause"]["code"], "taken");
}

#[test]
fn an_export_lists_what_the_format_cannot_hold() {
    let games = &import("(;SZ[20]RU[4]PB[Ann];B[hh](;W[ii])(;W[ig]))")["done"]["games"];
    let losses = json!(["variations", "names", "rule", "size"]);
    assert_eq!(export(games, "pos")["done"]["losses"], losses);
    assert_eq!(export(games, "lib")["done"]["file"], "");
}

#[test]
fn a_damaged_tree_is_refused() {
    let mut games = import("h8")["done"]["games"].take();
    let root = 0x4000 | 1022;
    for words in [&[][..], &[root], &[5], &[root, 31], &[root, 0x8000], &[root, 0x2000], &[1022, 0]]
    {
        let nodes: Vec<u8> = words.iter().copied().flat_map(u16::to_le_bytes).collect();
        games[0]["tree"]["nodes"] = BASE64_STANDARD.encode(nodes).into();
        assert_eq!(export(&games, "sgf")["refused"]["kind"], "other", "{words:?}");
    }
}
