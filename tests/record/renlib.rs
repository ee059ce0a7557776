//! RenLib's library, binary position and list of games.

use encoding_rs::GBK;
use fastrand::Rng;
use wuzi::game::{BoardMark, Colour, GameTree, NodeId, Point, Rows, Rule, format_pos};
use wuzi::record::{self, Format, FormatLoss, GameResult, ReadOptions, Record};

use crate::{fault, first, games_and_warnings, pos, saved_forms, through};

pub fn library(nodes: &[u8]) -> Vec<u8> {
    [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], nodes].concat()
}

/// The line to each leaf.
fn lines(tree: &GameTree) -> Vec<String> {
    let line = |leaf| tree.path_to(leaf).into_iter().filter_map(|node| tree.move_at(node));
    let leaves = tree.nodes().filter(|&node| tree.first_child(node).is_none());
    leaves.map(|leaf| format_pos(&line(leaf).collect::<Vec<_>>())).collect()
}

fn written_as_library(sgf: &str) -> (Record, Vec<FormatLoss>) {
    let records = record::parse(sgf, ReadOptions::default()).unwrap().records;
    let file = record::write(&records, Format::Lib);
    (first(&file.bytes), file.warnings.iter().map(|warning| warning.loss).collect())
}

#[test]
fn a_library_is_a_tree_in_pre_order_with_or_without_a_root() {
    let nodes = b"\x78\x80\x68\xc0\x00\x00\xef\x40\x01\x00";
    for bytes in [library(nodes), library(&[b"\0\0", &nodes[..], b"\n"].concat())] {
        assert_eq!(games_and_warnings(&bytes).1, [""; 0]);
        let record = first(&bytes);
        assert_eq!(lines(&record.tree), ["h8h7", "h8passo15", "a1"]);
        assert_eq!(record.setting(), "renju 15x15 (rule assumed), rows from the bottom");
    }
}

#[test]
fn comments_labels_and_marks_are_read() {
    let record = first(&library(
        b"\0\x08top\0\x78\x19\0\x01Ti\x08a\r\nb\0win\0\x79\x20ol\xe4\0\x7a\x48\x08end\0",
    ));
    let said = |moves: usize| record.tree.annotation(record.game_nodes()[moves]);
    assert_eq!([0, 1, 2, 3].map(|moves| &*said(moves).comment), ["top", "Ti\na\nb", "old", "end"]);
    assert_eq!(said(1).labels, [(Point::new(7, 7), "win".to_owned())]);
    assert_eq!(said(1).marks, [(Point::new(7, 7), BoardMark::Triangle)]);
}

#[test]
fn a_library_goes_back_in_the_code_page_that_it_came_in() {
    let words = "黑棋这一手是必胜的好棋";
    let bytes = library(&[b"\0\0\x78\x48", &*GBK.encode(words).0, b"\0\0"].concat());
    let mut record = through(Format::Sgf, &first(&bytes));
    let h8 = record.game_nodes()[1];
    assert_eq!(record.tree.annotation(h8).comment, words);
    assert!(
        record::write(std::slice::from_ref(&record), Format::Lib).bytes.ends_with(&bytes[22..])
    );

    record.tree.annotation_mut(h8).add_comment("한국어");
    let file = record::write(std::slice::from_ref(&record), Format::Lib);
    assert_eq!(file.warnings[0].loss, FormatLoss::Unicode);
    assert_eq!(first(&file.bytes).tree.annotation(h8), record.tree.annotation(h8));
}

/// A tree with every flag, on so few points that many moves are illegal and many siblings equal.
fn random_nodes(rng: &mut Rng) -> Vec<u8> {
    let (mut nodes, mut open) = (vec![0, 0x10], 1);
    while open > 0 {
        let sibling = nodes.len() < 600 && rng.u8(..3) == 0;
        let leaf = nodes.len() >= 600 || (rng.u8(..4) == 0 && (open > 1 || sibling));
        let extras = rng.u8(..) & rng.u8(..) & 0x1f;
        open = open + usize::from(sibling) - usize::from(leaf);
        nodes.push(*rng.choice(b"\0\x11\x12\x13\x14\x15\x16\x21\x22").unwrap());
        nodes.push(u8::from(sibling) << 7 | u8::from(leaf) << 6 | extras);
        let comment = rng.choice([&b"7ms\0"[..], b"\x08]\\\0", b"a\x08b\r\nc\0\0"]).unwrap();
        for (flag, bytes) in [(1, &b"\0\x01"[..]), (8, comment), (1, b"a:\0\0")] {
            nodes.extend(bytes.iter().filter(|_| extras & flag != 0));
        }
    }
    nodes
}

#[test]
fn a_library_comes_back_from_sgf_byte_for_byte() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..50 {
        let bytes = library(&random_nodes(&mut rng));
        let written = record::write(&[through(Format::Sgf, &first(&bytes))], Format::Lib);
        assert_eq!((written.bytes, written.warnings), (bytes, vec![]));
    }
}

#[test]
fn an_illegal_main_line_is_cut_for_formats_that_are_refereed() {
    let file = record::write(&[first(&library(b"\x78\0\x68\0\x78\0\x01\x40"))], Format::Pos);
    assert_eq!((&*file.text(), file.warnings[0].loss), ("h8h9\n", FormatLoss::IllegalMoves));
}

#[test]
fn a_damaged_library_gives_what_can_be_read_and_says_so() {
    for (nodes, warning) in [
        (
            &b"\x78\0\xf1\0\x68\x40"[..],
            "the rest is left out: the library is damaged or cut short at byte 22",
        ),
        (
            b"\x78\0\x68\x08cut",
            "the rest is left out: the library is damaged or cut short at byte 22",
        ),
        (b"\x78\xc0", "the file is cut short, so moves may be missing"),
    ] {
        assert_eq!(games_and_warnings(library(nodes)), (vec!["h8".into()], vec![warning.into()]));
    }
    assert_eq!(fault(&library(b"\x10\0")), "the library is damaged or cut short at byte 20");
    assert_eq!(fault(b"\xffRenLib\xff\x03"), "the library is damaged or cut short at byte 9");
}

#[test]
fn games_are_merged_into_one_library() {
    let games = "(;RU[4]PB[a];B[hh];W[ii])(;RU[4]SZ[19];B[aa])(;RU[4];B[hh](;W[jj])(;W[ii];B[aa]))";
    let (record, losses) = written_as_library(games);
    assert_eq!(lines(&record.tree), ["h8i9a1", "h8j10"]);
    assert_eq!(losses, [FormatLoss::SeparateGames, FormatLoss::OtherSizes, FormatLoss::Names]);
}

#[test]
fn set_up_stones_become_moves_and_passes() {
    let (record, losses) = written_as_library("(;RU[4](;AB[aa][bb]PL[B];B[cc];AE[aa])(;AW[dd]))");
    assert_eq!(lines(&record.tree), ["a1passb2passc3", "passd4"]);
    assert_eq!(losses, [FormatLoss::SetUpStones, FormatLoss::RemovedStones]);
}

#[test]
fn a_label_that_offers_a_move_goes_to_that_move() {
    let (record, losses) = written_as_library("(;RU[4]LB[hh:A];B[hh])");
    assert_eq!(record.tree.annotation(record.game_nodes()[1]).labels[0].1, "A");
    assert_eq!(losses, []);
    assert_eq!(written_as_library("(;RU[4]LB[aa:A];B[hh])").1, [FormatLoss::LooseLabels]);
}

#[test]
fn a_binary_position_is_a_count_and_a_byte_for_each_move() {
    let record = first(&[4, 0, 16, 0xf0, 224]);
    assert_eq!((pos(&record), record.rows), ("a1b2passo15".to_owned(), Rows::Bottom));
    assert_eq!(pos(&first(b"\x09pqabcABCD")), "h8i8h7i7j7f5g5h5i5");
    assert_eq!(fault(&[2, 0, 0]), "move 2: a15 is taken (rule renju)");
    // The first byte of each of these texts happens to count the others.
    assert_eq!(pos(&first("\nh8i9j10k7\n")), "h8i9j10k7");
    assert_eq!(pos(&first(&format!("{:105}", "h8i9"))), "h8i9");
}

#[test]
fn bdt_has_a_game_on_each_line_with_rows_from_the_bottom() {
    for bytes in saved_forms("Cup,=[Ann,Bo,-,1F0021,3A,R,quick, too]\n=[,,=,88]\n") {
        let records = record::parse(bytes, ReadOptions::default()).unwrap().records;
        let (game, notes) = (&records[0], records[0].opening_notes());
        assert_eq!((pos(game), game.tree.rule()), ("a1passb15".to_owned(), Rule::Renju));
        assert_eq!(game.players, ["Ann", "Bo"]);
        assert_eq!(game.result, Some(GameResult::Win(Colour::White)));
        assert_eq!(game.tree.annotation(NodeId::ROOT).comment, "quick, too");
        assert_eq!((format_pos(&notes.offers), &*notes.swaps), ("c6".to_owned(), "R"));
        assert_eq!(records[1].result, Some(GameResult::Draw));
    }
    assert!(fault("=[,,,880,,,]").starts_with("line 1: expected a move of two hex digits"));
}

#[test]
fn one_western_comment_does_not_spoil_a_chinese_library() {
    let words = "黑棋这一手是必胜的好棋".repeat(10);
    let nodes = [b"\x78\x08", &*GBK.encode(&words).0, b"\0\0\x79\x48p\xe5 \0"].concat();
    let record = first(&library(&nodes));
    let comment = |moves: usize| &*record.tree.annotation(record.game_nodes()[moves]).comment;
    assert_eq!([comment(1), comment(2)], [&*words, "på "]);
    assert_eq!(record::write(&[record], Format::Lib).bytes, library(&nodes));
}
