//! The openings that a match takes from files other than lists.

use wuzi::game::{Rows, Rule, format_pos};
use wuzi::record::{OpeningBook, OpeningOptions};

use crate::folder::Folder;
use crate::printed;
use crate::renlib::library;

fn book(contents: impl Into<Vec<u8>>, options: OpeningOptions) -> (Vec<String>, Vec<String>) {
    let book = OpeningBook::parse(contents, options).unwrap();
    (book.openings.iter().map(|game| format_pos(game.moves())).collect(), printed(&book.warnings))
}

#[test]
fn whole_games_give_five_moves_and_unfinished_ones_all() {
    let moves = ";B[aa];W[bb];B[cc];W[dd];B[ee];W[ff])";
    let games = format!("(;RE[0]{moves}(;RE[B+R]{moves}(;{moves}(;B[aa]C[0ms];W[bb]C[5ms])");
    assert_eq!(book(&*games, <_>::default()).0, ["a1b2c3d4e5", "a1b2c3d4e5f6", "a1"]);
    assert_eq!(book(games, OpeningOptions { moves: Some(2), ..<_>::default() }).0, ["a1b2"]);
}

#[test]
fn a_library_gives_each_of_its_lines_that_is_an_opening() {
    let nodes = b"\x78\0\x68\x80\x01\0\x02\0\x03\0\x04\xc0\x05\x40\x78\xc0\x69\x40";
    let (openings, warnings) =
        book(library(nodes), OpeningOptions { rule: Rule::Renju, ..<_>::default() });
    assert_eq!(openings, ["h8h7a1b1c1", "h8i7"]);
    assert_eq!(warnings, ["an opening of game 1 is left out: move 2: h8 is taken (rule renju)"]);
}

#[test]
fn a_list_is_taken_line_for_line_in_the_rows_that_are_given() {
    let options = OpeningOptions { rows: Some(Rows::Bottom), ..<_>::default() };
    assert_eq!(
        book("a1\nb2\nc3\na1", options),
        (["a15", "b14", "c13", "a15"].map(String::from).into(), vec![])
    );
}

#[test]
fn a_file_with_no_opening_for_the_match_is_refused() {
    for (text, message) in
        [("(;SZ[19];B[aa])", "size 19, and not 15"), ("(;AB[aa];W[bb])", "set-up")]
    {
        let fault = OpeningBook::parse(text, <_>::default()).unwrap_err().to_string();
        assert!(fault.contains(message), "{fault}");
    }
}

#[test]
fn a_match_starts_from_the_games_of_any_file() {
    let folder = Folder::with("a.bdt", "=[,,+,88899A7755C3D4,,,]");
    let (succeeded, _, err) =
        folder.run("match --nodes 50 --games 2 --openings a.bdt --opening-moves 3 --out m");
    assert!(succeeded, "{err}");
    assert_eq!(folder.run("convert m --move 3 --to pos --rows bottom").1, "h8h9i10\n".repeat(2));
}

#[test]
fn a_match_takes_the_rule_of_its_openings_unless_one_is_given() {
    for (contents, option, rule) in [
        ("=[,,+,88899A,,,]", "", "renju"),
        ("(;RU[1];B[hh];W[hh])(;RU[1];B[hh])", "", "standard"),
        ("=[,,+,88899A,,,]", " --rule freestyle", "freestyle"),
        ("h8h9", "", "freestyle"),
    ] {
        let command = format!("match --nodes 50 --games 2 --draw-after 6 --openings book{option}");
        let (succeeded, _, err) = Folder::with("book", contents).run(&command);
        assert!(succeeded && err.contains(&format!("2 games of {rule} on")), "{contents}: {err}");
    }
}
