//! Pos and offset lists, and Yixin-Board's sav.

use wuzi::game::{Rule, Size, format_pos};
use wuzi::record::{self, MAX_BYTES, MAX_GAMES, ReadOptions, parse_openings};

use crate::{fault, first, pos};

fn openings(text: &str, side: i64) -> Result<Vec<String>, String> {
    let games = parse_openings(text, Rule::Renju, Size::square(side).unwrap());
    Ok(games.map_err(|e| e.to_string())?.iter().map(|game| format_pos(game.moves())).collect())
}

#[test]
fn every_way_to_type_an_opening_gives_the_same_moves() {
    let text = "# book\nh8i9j10\n\nH8 I9 J10 # again\nh8, i9,j10,\nh8_i9_j10\n\
                0,0, 1,1, 2,2\n0,0,1,1,2,2,,\n,,,\n 0 , 0\t+1,1 2,2";
    assert_eq!(openings(text, 15).unwrap(), ["h8i9j10"; 7]);
}

#[test]
fn offsets_count_from_half_the_size() {
    assert_eq!(openings("0,0, -10,9", 20).unwrap(), ["k11a20"]);
}

#[test]
fn a_bad_opening_names_its_line_and_cause() {
    for (text, message) in [
        ("h8\n\nh8h8", "line 3: move 2: h8 is taken (rule renju)"),
        ("h8p1", "line 1: move 2: p1 is off the board (rule renju)"),
        ("0,0, 8,0", "line 1: 8,0 is off the board of size 15"),
        ("0,0, 9223372036854775807,0", "line 1: 9223372036854775807,0 is off the board"),
        ("0,0, 1", "line 1: expected pairs of offsets"),
        ("h8 i", "line 1: \"i\" is not a point"),
        ("a1b1a2b2a3b3a4b4a5", "line 1: the game is already over after this opening"),
        ("h8 pass i9", "line 1: an opening cannot hold a pass"),
        ("# nothing\n", "no game found"),
    ] {
        let error = openings(text, 15).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn sav_gives_height_before_width_and_row_before_column() {
    let record = first("15\n20\n3\n7 7\n0 19\n14 1\n");
    assert_eq!(record.tree.size(), Size::new(20, 15).unwrap());
    assert_eq!(pos(&record), "h8t1b15");
}

#[test]
fn sav_must_hold_the_moves_that_it_counts() {
    assert!(fault("15\n15\n2\n7 7\n").starts_with("the text ends before"));
    assert!(fault("15\n15\n1\n7 7\n8 8\n").starts_with("line 5: expected no more moves"));
    assert_eq!(fault("15\n15\n1\n15 0\n"), "line 4: 15 0 is off the board of size 15");
}

#[test]
fn a_record_says_what_was_assumed() {
    for (text, setting) in [
        ("h8", "freestyle 15x15 (rule and size assumed)"),
        ("15\n20\n0\n", "freestyle 20x15 (rule assumed)"),
        ("Piskvorky 20x20, 0:0, 0\n1,1,5\n-1\n", "freestyle 20x20 (rule assumed)"),
        ("Piskvorky 15x15, 0:0, 0\n1,1,5\n-1\n1,Renju", "renju 15x15"),
        ("(;RU[4])", "renju 15x15 (size assumed)"),
        ("(;RU[Japanese]SZ[19])", "freestyle 19x19 (rule assumed)"),
    ] {
        assert_eq!(first(text).setting(), setting);
    }
    assert_eq!(first("(;SZ[9]RE[0])").full_title(), "freestyle 9x9 (rule assumed): draw");
    let options = ReadOptions { rule: Some(Rule::Caro), ..ReadOptions::default() };
    assert_eq!(
        record::parse("h8", options).unwrap().records[0].setting(),
        "caro 15x15 (size assumed)"
    );
}

#[test]
fn past_a_limit_a_file_is_refused() {
    let error = record::parse(vec![b' '; MAX_BYTES + 1], ReadOptions::default()).unwrap_err();
    assert_eq!(error.to_string(), "larger than the limit of 64 MiB");
    assert_eq!(fault(&"h8\n".repeat(MAX_GAMES + 1)), "more games than the limit of 250000");
}
