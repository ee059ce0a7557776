//! One bad game never costs the rest of a collection.

use serde_json::json;
use wuzi::record::{ReadOptions, RecordFile};

use crate::folder::Folder;
use crate::games_and_warnings;

#[test]
fn a_bad_sgf_game_of_any_kind_is_named_and_the_others_are_read() {
    for bad in [
        "(;SZ[15];B[cc];W[cc])",
        "(;SZ[99];B[cc])",
        "(;SZ[15];B cc)",
        "(;SZ[15];B[cc]",
        "(;SZ[15];B[cc](;W[dd]",
        "(;SZ[15];B[c",
        "(;SZ[15];B[cc]C[cut off",
        "(;SZ[15];B[cc]));W[dd])",
    ] {
        let text = format!(
            "(;SZ[15];B[aa])\n{bad}\n(;SZ[15];B[bb]\n(;W[cc])\n(;W[dd]))\n(;C[x]SZ[15];B[ee])"
        );
        let (games, warnings) = games_and_warnings(text);
        assert_eq!(games, ["a1", "b2c3", "e5"], "{bad}");
        assert_eq!(warnings.len(), 1, "{bad}");
        assert!(warnings[0].contains("game 2 is left out: "), "{warnings:?}");
    }
}

#[test]
fn every_format_of_several_games_goes_on_after_a_bad_one() {
    let playok = |moves| format!("[Site \"PlayOK\"]\n\n1. {moves} *\n");
    let rif = |moves| format!("<game><move>{moves}</move></game>\n");
    for text in [
        "h8h8\nh8i8\n".to_owned(),
        "=[,,,8888,,,]\n=[,,,8898,,,]\n".to_owned(),
        "{[C5][a][b][][][];B(H,8);B(I,8)}\n{[C5][a][b][][][];B(H,8);W(I,8)}".to_owned(),
        playok("h8 h8") + &playok("h8 i8"),
        format!("<database>{}{}</database>", rif("h8 <oops"), rif("h8 i8")),
    ] {
        let (games, warnings) = games_and_warnings(&text);
        assert_eq!((games, warnings.len()), (vec!["h8i8".to_owned()], 1), "{text}");
        assert!(warnings[0].starts_with("line 1: game 1 is left out: "), "{warnings:?}");
    }
}

#[test]
fn games_keep_their_numbers_in_the_file() {
    let folder = Folder::with("a.sgf", "(;B[aa];W[aa])\n(;B[bb])\n(;B[cc])");
    assert_eq!(folder.run("convert a.sgf --game 3 --to pos"), (true, "c3\n".into(), String::new()));
    assert_eq!(folder.run("convert a.sgf a.sgf --game 5 --to pos").1, "b2\n");
    let (succeeded, _, error) = folder.run("convert a.sgf --game 1");
    assert_eq!(
        (succeeded, &*error),
        (false, "error: a.sgf: line 1: move 2: a1 is taken (rule freestyle)\n")
    );
    let (succeeded, out, warnings) = folder.run("review a.sgf --nodes 50");
    assert!(succeeded && out.contains("Black b2") && warnings.contains("game 1 is left out"));
}

#[test]
fn every_bad_game_is_named_however_many_there_are() {
    let folder = Folder::with("a.txt", "h8h8\n".repeat(30) + "h8i9\n");
    let (succeeded, out, warnings) = folder.run("convert a.txt --to pos");
    assert_eq!((succeeded, &*out, warnings.lines().count()), (true, "h8i9\n", 30));
}

#[test]
fn faults_and_warnings_are_codes_with_parameters() {
    let file = RecordFile::new("(;B[aa])\n(;RU[4];B[aa];W[aa])", ReadOptions::default()).unwrap();
    let fault = json!({ "code": "taken", "number": 2, "point": "a1", "rule": "renju" });
    assert_eq!(
        json!(file.game(1).unwrap_err().left_out(1)),
        json!({ "line": 2, "cause": { "code": "game_left_out", "game": 2, "fault": fault } })
    );
}

#[test]
fn analyze_and_solve_take_puzzles_and_lists_alike() {
    let puzzles = "# two\nrenju 15 black | 1,1 2,1 3,1 4,1 | 0,1 | vcf | one\nfreestyle 9 white | 0,0 | 4,0 4,1 4,2 4,3 | vcf\n";
    let list = "b2a2c2a9d2c9e2e9\na1b1a2b2a3b3a4b4a5\no1e1o3e2o5e3o7e4o9\n";
    for text in [puzzles, list] {
        let folder = Folder::with("list", text);
        for (command, pointer) in [("analyze", "/lines/0/move"), ("solve", "/line/0")] {
            let (succeeded, out, err) =
                folder.run(&format!("{command} --file list --nodes 500 --json"));
            let best = |line| {
                serde_json::from_str::<serde_json::Value>(line).unwrap().pointer(pointer).cloned()
            };
            assert!(succeeded, "{err}");
            assert_eq!(
                out.lines().map(best).collect::<Vec<_>>(),
                [Some(json!("f2")), Some(json!("e5"))]
            );
            assert_eq!(err.contains("game 2 is left out: the game is over"), text == list);
        }
    }
}
