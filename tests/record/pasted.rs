//! Moves as people paste them.

use wuzi::game::Colour;
use wuzi::record::{self, GameResult, ListLayout, ReadOptions};

use crate::folder::Folder;
use crate::{fault, first, games_and_warnings, pos};

const PASTES: [&str; 18] = [
    "1. c3 d4 2. e3 f5",
    "1.c3 2.d4 3.e3 4.f5",
    "1) C3 2) D4 3) E3 4) F5",
    "1 c3 2 d4 3 e3 4 f5",
    "C3-D4-E3-F5",
    "c3，d4、e3；f5。",
    "Ｃ３ ｄ４ e3 f5",
    "c3 -> d4 → e3; f5",
    "c3 d4 e3 f5 0-1",
    "c3d4e3f5 1/2-1/2",
    "1. c3 d4\n2. e3 f5\n*",
    "1. c3 d4 2.\ne3 f5",
    "1. c3! d4? 2. e3!? f5??",
    "1. c3 1... d4 2. e3 2... f5",
    "黑1 C3 白2 D4 黑3 E3 白4 F5",
    "黑1 C3 白2 D4\n黑3 E3 白4 F5",
    "(1) c3 (2) d4 (3) e3 (4) f5",
    "(c3, d4, e3, f5)",
];

#[test]
fn numbers_punctuation_and_results_are_passed_over() {
    for text in PASTES {
        assert_eq!(games_and_warnings(text), (vec!["c3d4e3f5".into()], vec![]), "{text}");
    }
    assert_eq!(first("c3 d4 1-0").result, Some(GameResult::Win(Colour::Black)));
    assert_eq!(first("c3 d4 和棋").result, Some(GameResult::Draw));
    assert_eq!(games_and_warnings("1. a1 b1\n2. c1\n1. a1 b2").0, ["a1b1c1", "a1b2"]);
}

#[test]
fn a_paste_works_on_the_command_line_with_or_without_quotes() {
    let folder = Folder::with("unused", "");
    for text in PASTES.into_iter().filter(|text| !text.contains("->")) {
        assert_eq!(folder.run_words(&["convert", text, "--to", "pos"]).1, "c3d4e3f5\n", "{text}");
        assert_eq!(folder.run(&format!("convert {text} --to pos")).1, "c3d4e3f5\n", "{text}");
        let (_, out, err) = folder.run(&format!("review {text} --nodes 20"));
        assert!(out.contains("4 White f5"), "{text}: {err}");
    }
    assert!(folder.run("review 7,7 7,6 6,6 --nodes 20").1.contains("3 Black g7"));
    assert!(folder.run("review h8.sgf").2.starts_with("error: h8.sgf: "));
}

#[test]
fn what_cannot_be_a_paste_is_refused() {
    for (text, message) in [
        ("1. c3 d4 5. e3", "the number 5 stands before move 3"),
        ("c3 d4 1-0 e3", "expected no move after the result"),
        ("c3 then d4", "\"then d4\" is not a point"),
        ("c3 d4 (e4 f5) e3", "no side line in brackets, found \"e4 f5) e3\""),
        ("1. c3 d4 2. e3（2. e4）f5", "no side line in brackets"),
        ("1... d4 2. e3", "the number 1... stands before move 1"),
        ("c3 ? e3", "\"? e3\" is not a point"),
        ("黑 c3 黑 e3", "\"黑 e3\" is not a point"),
    ] {
        assert!(fault(text).contains(message), "{}", fault(text));
    }
}

#[test]
fn text_that_can_be_taken_two_ways_gets_a_warning_that_a_layout_settles() {
    for (text, guessed, warning, list, game) in [
        ("c3\nd4\ne3", &["c3d4e3"][..], "read as one game", &["c3", "d4", "e3"][..], "c3d4e3"),
        ("c3 d4\ne3", &["c3d4", "e3"], "if they are one game", &["c3d4", "e3"], "c3d4e3"),
        ("6,7\n5,6", &["g8f7"], "read as x,y", &["n15", "m14"], "g8f7"),
        ("6,7 5,6", &["g8f7"], "read as x,y", &["n15m14"], "g8f7"),
        ("6,7, 5,6", &["n15m14"], "read as offsets", &["n15m14"], "g8f7"),
    ] {
        let (games, warnings) = games_and_warnings(text);
        assert!(
            games == guessed && warnings[0].contains(warning),
            "{text}: {games:?} {warnings:?}"
        );
        for (layout, expected) in [(ListLayout::List, list), (ListLayout::Game, &[game])] {
            let read = record::parse(text, ReadOptions { layout: Some(layout), ..<_>::default() })
                .unwrap();
            assert_eq!(read.records.iter().map(pos).collect::<Vec<_>>(), expected, "{text}");
            assert!(read.warnings.is_empty());
        }
    }
}

#[test]
fn a_plain_list_gets_no_warning() {
    for text in [
        "h8 i9\nh8 i8",
        "c3d4\ne5f6",
        "c3 d4\n\ne5 f6",
        "0,0, 1,1\n-1,2, 3,3",
        "c3 # fun (;-)\nc3 # (;B[aa])",
    ] {
        let (games, warnings) = games_and_warnings(text);
        assert_eq!((games.len(), warnings), (2, vec![]), "{text}");
    }
}

#[test]
fn a_title_or_a_fence_does_not_change_how_the_moves_are_read() {
    for moves in ["h8\nh7\ng7", "7,7\n7,6\n6,6", "1. h8 h7\n2. g7"] {
        let (games, warnings) = games_and_warnings(format!("My game\n```\n{moves}\n```"));
        assert_eq!(games, ["h8h7g7"]);
        assert_eq!(warnings.iter().filter(|warning| warning.contains("left out")).count(), 3);
    }
}

#[test]
fn the_numbers_of_moves_after_a_position_go_on_from_it_or_start_again() {
    let folder = Folder::with("a.sgf", "(;B[cc];W[dd];B[ec];W[aa])");
    for moves in ["4. f5 5. g7", "2... f5 3. g7", "1. f5 2. g7", "1... f5 2. g7", "白4 f5 黑5 g7"]
    {
        let (_, out, err) = folder.run(&format!("review a.sgf --move 3 {moves} --nodes 20"));
        assert!(out.contains("4 White f5") && out.contains("5 Black g7"), "{moves}: {err}");
    }
    let err = folder.run("review a.sgf --move 3 6. f5").2;
    assert!(err.contains("the number 6 stands before move 4"), "{err}");
    assert!(folder.run("review --black c3 1... f5 2. g7 a1 3. b4 --nodes 20").0);
}
