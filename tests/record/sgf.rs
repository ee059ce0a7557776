//! SGF as editors write it.

use std::time::Duration;

use wuzi::game::{Colour, Rule, Size, format_pos};
use wuzi::record::{self, Format, Given, MAX_NESTING, Verdict};

use crate::{fault, first, pos, saved_forms};

#[test]
fn c_gomoku_clis_games_keep_their_rule_players_result_and_times() {
    let game = "(;FF[4]GM[4]GN[1]RU[4]SZ[15]PB[A]PW[B]RE[W+1]TE[time]\n\
                ;B[hh]C[opening move];W[ih]C[153ms])\n";
    let records = record::parse(game.repeat(3), Given::default()).unwrap().records;
    assert_eq!(records.len(), 3);
    assert_eq!(records[2].title(), "A (Black) - B (White), renju 15x15: White wins (time)");
    assert_eq!(pos(&records[2].moves), "h8i8");
    assert_eq!(records[2].moves[1].time, Duration::from_millis(153));
    assert!(records[2].moves.iter().all(|step| step.notes.comment.is_empty()));
}

#[test]
fn any_game_number_and_old_spellings_are_read() {
    for root in ["GM[1]", "GM[4]", "GM[5]", "GM[gomoku]", "", "GaMe[4] SiZe [15]"] {
        let text = format!("From a mail (1)\n( ;{root}; Black[hh] ;w[II];)\nRegards");
        assert_eq!(pos(&first(&text).moves), "h8i9");
    }
    assert_eq!(first("(;SZ[20:15])").start.size(), Size::new(20, 15).unwrap());
    assert_eq!(first("(;RU[Taraguchi-10])").start.rule(), Rule::Renju);
    assert_eq!(first("(;RE[Draw])").result, Some(Verdict::Draw));
}

#[test]
fn variations_comments_and_labels_survive() {
    let text = "(;CP[mine]C[a \\] \\\\ (b;\n五];B[hh]LB[aa:x]LB[bb:y]\n\
                (;W[ih](;B[ii])(;B[jj]))(;C[or];W[ig]C[this];B[aa])(;W[gg]))";
    let record = first(text);
    assert_eq!(pos(&record.moves), "h8i8i9");
    assert_eq!(record.notes.comment, "a ] \\ (b;\n五");
    let notes = &record.moves[0].notes;
    assert_eq!(notes.properties["LB"], ["aa:x", "bb:y"]);
    assert_eq!(notes.variations.iter().map(|v| pos(v)).collect::<Vec<_>>(), ["i7a1", "g7"]);
    assert_eq!(notes.variations[0][0].notes.comment, "or\nthis");
    let written = record::write(std::slice::from_ref(&record), Format::Sgf);
    assert_eq!((first(&written.text), written.warnings.len()), (record.clone(), 0));
    for bytes in saved_forms(text) {
        assert_eq!(record::parse(bytes, Given::default()).unwrap().records[0], record);
    }
}

#[test]
fn a_main_line_that_ends_in_an_empty_node_stays_short() {
    let record = first("(;B[hh](;)(;W[ii]))");
    assert_eq!(pos(&record.moves), "h8");
    assert_eq!(pos(&record.moves[0].notes.variations[0]), "i9");
    assert_eq!(first(&record::write(std::slice::from_ref(&record), Format::Sgf).text), record);
}

#[test]
fn an_illegal_variation_is_cut_with_a_warning() {
    let text = "(;B[hh](;W[ii])\n(;W[jj];B[hh];W[aa](;B[bb])(;B[cc]))\n(;B[kk])(;W[ll]))";
    let games = record::parse(text, Given::default()).unwrap();
    let variations = &games.records[0].moves[0].notes.variations;
    assert_eq!(variations.iter().map(|v| pos(v)).collect::<Vec<_>>(), ["j10", "l12"]);
    assert_eq!(
        games.warnings,
        [
            "line 2: a variation is cut short: move 3: h8 is taken (rule freestyle)",
            "line 3: a variation is cut short: move 2: Black plays out of turn",
        ]
    );
}

#[test]
fn set_up_stones_and_the_side_to_move() {
    let record = first("(;AB[aa:bb][hh]AW[cc];AE[ab])");
    assert_eq!(record.set_up().map(|stones| format_pos(&stones)), ["a1b1b2h8", "c3"]);
    assert_eq!(record.start.to_move(), Colour::White);
    assert_eq!(first("(;PL[B];AB[aa])").start.to_move(), Colour::Black);
    assert_eq!(first("(;AB[aa];B[bb];W[cc])").start.to_move(), Colour::Black);
}

#[test]
fn passes_at_the_end_are_left_out() {
    let games = record::parse("(;B[hh];W[];B[tt])", Given::default()).unwrap();
    assert_eq!((pos(&games.records[0].moves), games.warnings.len()), ("h8".to_owned(), 2));
    assert_eq!(pos(&first("(;SZ[20];B[tt])").moves), "t20");
}

#[test]
fn a_bad_file_names_its_line_and_cause() {
    for (text, message) in [
        ("(;B[hh]\n;W[hh])", "line 2: move 2: h8 is taken"),
        ("(;B[hh]\n;B[ii])", "line 2: move 2: Black plays out of turn"),
        ("(;\n\n;B[pp])", "line 3: pp is off the board of size 15"),
        ("(;B[h8])", "line 1: expected a point of two letters"),
        ("(;B[hh];AW[aa])", "line 1: stones can be set up only before"),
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
    assert_eq!(pos(&first(&nested(MAX_NESTING)).moves), "h8");
    assert_eq!(fault(&nested(100_000)), "line 1: variations nested deeper than the limit of 700");
}
