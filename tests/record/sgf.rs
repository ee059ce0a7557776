//! SGF as editors write it.

use std::time::Duration;

use wuzi::game::{BoardMark, Colour, NodeId, Point, Rule, Size, format_pos};
use wuzi::record::{self, Format, GameResult, MAX_NESTING, ReadOptions, Record};

use crate::{fault, first, pos, printed, saved_forms, through};

/// The lines, other than the main one, that go on after so many moves.
fn variations(record: &Record, moves: usize) -> Vec<String> {
    let tree = &record.tree;
    let line = |first| {
        let nodes = std::iter::successors(Some(first), |&node| tree.first_child(node));
        format_pos(&nodes.filter_map(|node| tree.move_at(node)).collect::<Vec<_>>())
    };
    tree.children(record.game_nodes()[moves]).skip(1).map(line).collect()
}

fn written_and_read(record: &Record) -> Record {
    through(Format::Sgf, record)
}

#[test]
fn c_gomoku_clis_games_keep_their_rule_players_result_and_times() {
    let game = "(;FF[4]GM[4]GN[1]RU[4]SZ[15]PB[A]PW[B]RE[W+1]TE[time]\n\
                ;B[hh]C[opening move];W[ih]C[153ms])\n";
    let records = record::parse(game.repeat(3), ReadOptions::default()).unwrap().records;
    assert_eq!(records.len(), 3);
    assert_eq!(records[2].title(), "A (Black) - B (White), renju 15x15: White wins (time)");
    assert_eq!(pos(&records[2]), "h8i8");
    let (tree, nodes) = (&records[2].tree, records[2].game_nodes());
    assert_eq!(tree.time(nodes[2]), Duration::from_millis(153));
    assert!(nodes.iter().all(|&node| tree.annotation(node).comment.is_empty()));
}

#[test]
fn any_game_number_and_old_spellings_are_read() {
    for root in ["GM[1]", "GM[4]", "GM[5]", "GM[gomoku]", "", "GaMe[4] SiZe [15]"] {
        let text = format!("From a mail (1)\n( ;{root}; Black[hh] ;w[II];)\nRegards");
        assert_eq!(pos(&first(&text)), "h8i9");
    }
    assert_eq!(first("(;SZ[20:15])").tree.size(), Size::new(20, 15).unwrap());
    assert_eq!(first("(;RU[Taraguchi-10])").tree.rule(), Rule::Renju);
    assert_eq!(first("(;RE[Draw])").result, Some(GameResult::Draw));
}

#[test]
fn variations_comments_and_labels_survive() {
    let text = "(;CP[mine]C[a \\] \\\\ (b;\n五];B[hh]LB[aa:x]LB[bb:y]\n\
                (;W[ih](;B[ii])(;B[jj]))(;C[or];W[ig]C[this];B[aa])(;W[gg]))";
    let record = first(text);
    assert_eq!(pos(&record), "h8i8i9");
    let (tree, h8) = (&record.tree, record.game_nodes()[1]);
    assert_eq!(tree.annotation(NodeId::ROOT).comment, "a ] \\ (b;\n五");
    let labels = [(Point::new(0, 0), "x".to_owned()), (Point::new(1, 1), "y".to_owned())];
    assert_eq!(tree.annotation(h8).labels, labels);
    assert_eq!(variations(&record, 1), ["i7a1", "g7"]);
    assert_eq!(tree.annotation(tree.children(h8).nth(1).unwrap()).comment, "or\nthis");
    let written = record::write(std::slice::from_ref(&record), Format::Sgf);
    assert_eq!((first(&written.bytes), written.warnings.len()), (record.clone(), 0));
    for bytes in saved_forms(text) {
        assert_eq!(record::parse(bytes, ReadOptions::default()).unwrap().records[0], record);
    }
}

#[test]
fn a_main_line_that_ends_in_an_empty_node_stays_short() {
    let record = first("(;B[hh](;)(;W[ii]))");
    assert_eq!(pos(&record), "h8");
    assert_eq!(variations(&record, 1), ["i9"]);
    assert_eq!(written_and_read(&record), record);
}

#[test]
fn an_illegal_variation_is_cut_with_a_warning() {
    let text = "(;B[hh](;W[ii])\n(;W[jj];B[hh];W[aa](;B[bb])(;B[cc]))\n(;B[kk])(;W[ll]))";
    let games = record::parse(text, ReadOptions::default()).unwrap();
    assert_eq!(variations(&games.records[0], 1), ["j10", "l12"]);
    assert_eq!(
        printed(&games.warnings),
        [
            "line 2: a variation is cut short: move 3: h8 is taken (rule freestyle)",
            "line 3: a variation is cut short: move 2: Black plays out of turn",
        ]
    );
}

#[test]
fn set_up_stones_and_the_side_to_move() {
    let record = first("(;AB[aa:bb][hh]AW[cc];AE[ab])");
    assert_eq!(record.start().stones().map(|stones| format_pos(&stones)), ["a1b1b2h8", "c3"]);
    assert_eq!(record.start().to_move(), Colour::White);
    assert_eq!(first("(;PL[B];AB[aa])").start().to_move(), Colour::Black);
    assert_eq!(pos(&first("(;B[aa]PL[W];PL[W];W[bb]PL[B])")), "a1b2");
    assert_eq!(first("(;AB[aa];B[bb];W[cc])").start().to_move(), Colour::Black);
}

#[test]
fn each_branch_may_set_up_a_position_of_its_own() {
    let record = first("(;C[two](;AB[aa]AW[bb];W[cc])(;C[next];AB[cc][dd];W[aa];B[bb]))");
    let tree = &record.tree;
    let ends = tree.nodes().filter(|&node| tree.first_child(node).is_none());
    let stones = |end| tree.game_at(end).unwrap().position().stones().map(|it| format_pos(&it));
    assert_eq!(ends.map(stones).collect::<Vec<_>>(), [["a1", "b2c3"], ["b2c3d4", "a1"]]);
    assert_eq!(pos(&record), "c3");
    assert_eq!(written_and_read(&record), record);
}

#[test]
fn a_set_up_after_moves_starts_the_game_anew() {
    let record = first("(;B[hh];W[ii];AE[hh]AW[aa];B[hh])");
    assert_eq!(record.start().stones().map(|stones| format_pos(&stones)), ["", "a1i9"]);
    assert_eq!((pos(&record), record.tree.nodes().count()), ("h8".to_owned(), 5));
    assert_eq!(written_and_read(&record), record);
    let warnings = printed(&record::write(&[record], Format::Text).warnings);
    assert!(warnings[0].starts_with("text cannot hold a set-up after moves"), "{warnings:?}");
}

#[test]
fn the_first_move_shows_every_branch_whose_turn_it_is() {
    let games = record::parse("(;SZ[15](;W[aa])(;W[bb]))", ReadOptions::default()).unwrap();
    assert_eq!((variations(&games.records[0], 0), games.warnings.len()), (vec!["b2".into()], 0));
}

#[test]
fn set_up_is_limited() {
    let text = format!("(;SZ[26]{})", "(;AB[aa:zz])".repeat(30_000));
    assert_eq!(fault(&text), "line 1: more set-up stones than the limit of 20000000");
}

#[test]
fn marks_that_name_no_single_point_are_carried_along() {
    let record = first("(;B[hh]TR[aa][bb:cc]LB[zz:far])");
    let said = record.tree.annotation(record.game_nodes()[1]);
    assert_eq!(said.marks, [(Point::new(0, 0), BoardMark::Triangle)]);
    assert_eq!((&*said.properties["TR"][0], &*said.properties["LB"][0]), ("bb:cc", "zz:far"));
    assert_eq!(written_and_read(&record), record);
}

#[test]
fn a_pass_is_a_move_and_two_are_a_draw() {
    let record = first("(;B[hh];W[];B[ii];W[tt];B[])");
    assert_eq!((pos(&record), record.result), ("h8passi9passpass".into(), Some(GameResult::Draw)));
    assert_eq!(pos(&written_and_read(&record)), pos(&record));
    assert_eq!(pos(&first("(;SZ[20];B[tt])")), "t20");
}

#[test]
fn passes_after_the_end_are_left_out() {
    let text = "(;AB[aa:da]PL[B];B[ea];W[];B[tt])";
    let games = record::parse(text, ReadOptions::default()).unwrap();
    assert_eq!((pos(&games.records[0]), games.warnings.len()), ("e1".to_owned(), 2));
}

#[test]
fn a_bad_file_names_its_line_and_cause() {
    for (text, message) in [
        ("(;B[hh]\n;W[hh])", "line 2: move 2: h8 is taken"),
        ("(;B[hh]\n;B[ii])", "line 2: move 2: Black plays out of turn"),
        ("(;\n\n;B[pp])", "line 3: pp is off the board of size 15"),
        ("(;B[h8])", "line 1: expected a point of two letters"),
        ("(;SZ[52])", "line 1: bad size 52x52"),
        ("(;B[hh]\n;C[open\n\n", "line 2: the text ends before the \"]\""),
        ("(;B[hh]\n(;W[ii])", "line 2: the text ends before the \")\""),
        ("(;B[hh])\n;W[ii])", "line 2: expected \"(;\" to open a game"),
        ("(;B hh)", "line 1: expected \"[\""),
        ("()", "no game found"),
    ] {
        assert!(fault(text).starts_with(message), "{text}: {}", fault(text));
    }
}

#[test]
fn nesting_is_limited() {
    let nested = |depth| "(;".repeat(depth + 1) + "B[hh]" + &")".repeat(depth + 1);
    assert_eq!(pos(&first(&nested(MAX_NESTING))), "h8");
    assert_eq!(fault(&nested(100_000)), "line 1: variations nested deeper than the limit of 700");
}

#[test]
fn the_root_may_be_spread_over_several_nodes() {
    let record = first("(;FF[4];SZ[19]PB[a];RU[1];B[ss])");
    assert_eq!(record.full_title(), "a (Black) -  (White), standard 19x19");
}

#[test]
fn a_rule_that_comes_too_late_does_not_change_the_game_that_is_written() {
    for late in ["5A[6]", "RU[4]", "RL[library]"] {
        let record = first(&format!("(;AB[aa];{late};W[bb])"));
        assert_eq!(written_and_read(&record).game(), record.game(), "{late}");
    }
}

#[test]
fn a_comment_that_quotes_another_format_leaves_the_file_an_sgf() {
    for quote in ["engine\n1,1,0", "   a  b  c  d  e", "[GameType \"61,15\"\\]"] {
        assert_eq!(pos(&first(&format!("(;C[As in:\n{quote}\n];B[hh])"))), "h8", "{quote}");
    }
}
