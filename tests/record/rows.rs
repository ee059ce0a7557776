//! `--rows` changes the names of points in every subcommand, and nothing else.

use serde_json::Value;

use crate::folder::Folder;

/// On 9x9, White is to move and must stop the four at b2 to e2, where row 2 from the top is row 8.
const GAME: &str = "(;SZ[9]RU[1];B[bb];W[ab];B[cb];W[ag];B[db];W[cg];B[eb])";

/// `value` with each point of a board of nine rows named from the other edge.
fn renamed(value: Value) -> Value {
    match value {
        Value::String(text) => match *text.as_bytes() {
            [column @ b'a'..=b'i', row @ b'1'..=b'9'] => {
                format!("{}{}", char::from(column), 10 - (row - b'0')).into()
            }
            _ => text.replace("top", "bottom").into(),
        },
        Value::Array(items) => items.into_iter().map(renamed).collect(),
        Value::Object(fields) => fields
            .into_iter()
            .map(|(name, it)| {
                let keeps = name == "text" || name == "kind";
                (name, if keeps { it } else { renamed(it) })
            })
            .collect(),
        other => other,
    }
}

fn without_times(mut value: Value) -> Value {
    value.as_object_mut().unwrap().retain(|name, _| name != "seconds" && name != "depths");
    value
}

#[test]
fn the_advice_on_a_file_is_the_same_under_other_names() {
    let folder = Folder::with("a.sgf", GAME);
    for command in
        ["analyze a.sgf --move 4", "review a.sgf", "solve a.sgf --move 6", "solve a.sgf --defences"]
    {
        let json = |rows| {
            let (_, out, err) = folder.run(&format!("{command} --nodes 300 --json --rows {rows}"));
            without_times(serde_json::from_str(&out).expect(&err))
        };
        assert_eq!(renamed(json("top")), json("bottom"), "{command}");
    }
}

#[test]
fn text_and_diagrams_show_the_rows_in_use() {
    let folder = Folder::with("a.sgf", GAME);
    for (command, name) in [
        ("convert a.sgf", "b8 a8 c8"),
        ("analyze a.sgf --nodes 100", " 1  f8 "),
        ("review a.sgf --nodes 100", "7 Black e8"),
        ("solve a.sgf --defences --nodes 1000", ": f8"),
    ] {
        let out = folder.run(&format!("{command} --rows bottom")).1;
        assert!(out.contains("standard 9x9, rows from the bottom"), "{out}");
        assert!(out.contains("\n 8  O  X  X  X (X)") && out.contains(name), "{out}");
    }
    let first_row = |rows| {
        let svg = folder.run(&format!("convert a.sgf --to svg --rows {rows}")).1;
        svg.split("</text>").find(|text| text.contains(r#"x="15" y="45""#)).unwrap().chars().last()
    };
    assert_eq!([first_row("top"), first_row("bottom")], [Some('1'), Some('9')]);
}

#[test]
fn typed_points_and_errors_use_the_rows_too() {
    let folder = Folder::with("a.sgf", GAME);
    assert!(
        folder.run("convert a1b2 --size 9x7 --rows bottom --to sgf").1.contains(";B[ag];W[bf]")
    );
    for (command, message) in [
        ("analyze a.sgf b8", "b8 is taken"),
        ("analyze a.sgf --only c8", "c8 is taken"),
        ("analyze a1 a1", "a1 is taken"),
        ("analyze a1 a16", "a16 is off the board"),
        ("solve --black a1 --white a1", "a1 is taken"),
        ("solve --black a1b1c1d1e1", "through a1"),
        ("convert a1a1", "a1 is taken"),
    ] {
        let err = folder.run(&format!("{command} --rows bottom")).2;
        assert!(err.contains(message), "{command}: {err}");
    }
}

#[test]
fn a_files_own_custom_is_the_default_and_no_option_moves_its_stones() {
    let folder = Folder::with("a.bdt", "=[,,,1189,,,]");
    let (_, named, note) = folder.run("convert a.bdt --to pos");
    assert!(named == "a1h9\n" && note.contains("counted from the bottom"), "{named}{note}");
    assert_eq!(folder.run("convert a.bdt --to pos --rows top").1, "a15h7\n");
    for format in ["sgf", "psq", "offset", "script"] {
        let convert = |rows| folder.run(&format!("convert a.bdt --to {format} --rows {rows}")).1;
        assert_eq!(convert("top"), convert("bottom"));
    }
}

#[test]
fn a_review_in_either_rows_replaces_one_in_the_other() {
    let folder = Folder::with("a.sgf", GAME.replace(')', ";W[ii];B[fb])"));
    for command in ["a.sgf --sgf b.sgf --rows bottom", "b.sgf --sgf c.sgf", "a.sgf --sgf d.sgf"] {
        assert!(folder.run(&format!("review {command} --nodes 300")).0);
    }
    assert!(folder.read("b.sgf").contains("Better is f8"));
    assert_eq!(
        folder.read("c.sgf").replace("RE[B+1]", ""),
        folder.read("d.sgf").replace("RE[B+1]", "")
    );
}

#[test]
fn openings_are_the_same_under_other_names() {
    let folder = Folder::with("unused", "");
    let openings = "openings --size 9 --count 3 --nodes 50";
    assert!(folder.run(&format!("{openings} --rows bottom -o book")).0);
    let offsets = folder.run("convert book --size 9 --rows bottom --to offset").1;
    assert_eq!(offsets, folder.run(&format!("{openings} --offset")).1);
}
