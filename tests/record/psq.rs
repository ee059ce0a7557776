//! Piskvork's and the judge's files.

use std::time::Duration;

use wuzi::game::{Colour, Rule};
use wuzi::record::{self, Format, GameResult, ReadOptions};

use crate::{fault, first, games_and_warnings, pos, saved_forms, through};

const JUDGE: &str =
    "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,8,120\n9,9,4500\n五子.zip\nb.zip\n-1\n1,Renju\n";

#[test]
fn the_judges_trailer_gives_names_rule_and_result() {
    let record = first(JUDGE);
    assert_eq!(pos(&record), "h8i8i9");
    assert_eq!(record.tree.time(record.game_nodes()[3]), Duration::from_millis(4500));
    assert_eq!(record.players, ["五子.zip", "b.zip"]);
    assert_eq!(record.tree.rule(), Rule::Renju);
    assert_eq!(record.result, Some(GameResult::Win(Colour::White)));
}

#[test]
fn a_tournament_named_by_a_number_is_not_a_move() {
    let record = first(&JUDGE.replace("1,Renju", "2,1"));
    assert_eq!(pos(&record), "h8i8i9");
    assert_eq!(record.result, Some(GameResult::Win(Colour::Black)));
}

#[test]
fn the_given_rule_outranks_the_tournaments() {
    let games =
        record::parse(JUDGE, ReadOptions { rule: Some(Rule::Caro), ..ReadOptions::default() })
            .unwrap();
    assert_eq!(games.records[0].tree.rule(), Rule::Caro);
}

#[test]
fn piskvork_lists_names_by_slot() {
    let record = first("Piskvorky 20x20, 7:7, 1\n20,1,5\na.exe\nb.exe\n15\n");
    assert_eq!(pos(&record), "t1");
    assert_eq!(record.players, ["b.exe", "a.exe"]);
    assert_eq!(record.ending, "time");
    assert_eq!(first("Piskvorky 20x20, 0:0, 0\n1,1,5\n-1\n").players, ["", ""]);
}

#[test]
fn every_saved_form_gives_the_same_game() {
    for bytes in saved_forms(JUDGE) {
        assert_eq!(record::parse(bytes, ReadOptions::default()).unwrap().records, [first(JUDGE)]);
    }
}

#[test]
fn damage_is_an_error_rather_than_a_shorter_game() {
    for (good, bad, message) in [
        ("9,8,120", "x,8,120", "line 3: expected a move"),
        ("9,9,4500", "9,?,4500", "line 4: expected a move"),
        ("9,8,120", "0,8,120", "line 3: 0,8 is off the board of size 15"),
        ("9,9,4500", "8,8,1", "line 4: move 3: h8 is taken"),
        ("15x15", "99x99", "line 1: bad size 99x99"),
    ] {
        let error = fault(&JUDGE.replace(good, bad));
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_name_cannot_pass_for_a_move() {
    let mut record = first(JUDGE);
    record.players = ["1,1,0".to_owned(), "two\n2,2,0".to_owned()];
    let back = first(&record::write(&[record], Format::Psq).text().into_owned());
    assert_eq!(pos(&back), "h8i8i9");
    assert_eq!(back.players, ["\"1,1,0\"", "two 2,2,0"]);
}

#[test]
fn an_engine_that_fails_on_its_first_move_loses() {
    let game = |trailer| {
        first(&format!("Piskvorky 15x15, 11:11, 0\n3,3,0\n4,4,0\n5,3,0\na\nb\n-1\n{trailer}\n"))
    };
    let judged = game("2,Freestyle15");
    assert_eq!(judged.result, Some(GameResult::Win(Colour::Black)));
    assert_eq!(through(Format::Psq, &judged).result, judged.result);
    // In the files that we write, a game without times has no opening.
    assert_eq!(game("2,freestyle").result, Some(GameResult::Win(Colour::White)));
}

#[test]
fn the_side_to_move_loses_on_time_or_by_an_error() {
    for status in ["15", "-2"] {
        let record = first(&format!("Piskvorky 20x20, 7:7, 0\n3,3,9\n4,4,9\na\nb\n{status}\n"));
        assert_eq!(record.result, Some(GameResult::Win(Colour::White)));
    }
}

#[test]
fn half_a_move_at_the_end_is_left_out_with_a_warning() {
    for (end, moves) in
        [("1", "c3"), ("12,", "c3"), ("15,\n", "c3"), ("12,1", "c3"), ("12,11,4", "c3l11")]
    {
        let (games, warnings) =
            games_and_warnings(format!("Piskvorky 20x20, 7:7, 0\n3,3,9\n{end}"));
        assert_eq!(games, [moves], "{end}");
        assert_eq!(warnings, ["line 3: the file is cut short, so moves may be missing"]);
    }
    for status in ["-1", "0", "15"] {
        assert!(
            games_and_warnings(format!("Piskvorky 20x20, 7:7, 0\n3,3,9\n{status}")).1.is_empty()
        );
    }
}

#[test]
fn rec_has_its_names_first_and_counts_from_zero_on_twenty_lines() {
    for bytes in saved_forms("one.exe\ntwo.exe\n0,0,3\n19,18,40\n15\n") {
        let record = first(&bytes);
        assert_eq!(pos(&record), "a1t19");
        assert_eq!(
            record.full_title(),
            "one.exe (Black) - two.exe (White), freestyle 20x20 (rule and size assumed): White wins (time)"
        );
    }
    assert!(fault("a.exe\nb.exe\n1,1,0\n2,x,0\n3,3,0\n").starts_with("line 4: expected a move"));
}
