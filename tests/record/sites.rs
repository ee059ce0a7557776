//! The files of renju sites, renju.net, PlayOK and the Chinese contest.

use encoding_rs::GBK;
use wuzi::game::{Colour, NodeId, Rule, format_pos};
use wuzi::record::{self, Format, GameResult, ReadOptions};

use crate::{fault, first, games_and_warnings, pos, saved_forms, through};

#[test]
fn a_renju_sites_sgf_keeps_its_names_result_offers_and_swap() {
    let record = first("(;5A[3，G9]PW[[队]甲]PB[乙[x]]RE[白胜]SW[True];B[hh];W[hi];B[aa];)");
    assert_eq!(record.title(), "乙[x] (Black) - [队]甲 (White), renju 15x15: White wins");
    let again = through(Format::Sgf, &record);
    assert_eq!((again.title(), pos(&again)), (record.title(), "h8h9a1".to_owned()));
    let notes = again.opening_notes();
    assert_eq!((format_pos(&notes.offers), &*notes.swaps), ("a1g7".to_owned(), "True"));
    assert_eq!(pos(&first("(\nGN[x]\n;B[aa];W[bb])")), "a1b2");
}

#[test]
fn a_stray_word_after_a_value_never_swallows_a_move() {
    assert!(fault("(;B[aa]C[x]oops;W[bb])").contains("expected \"[\""));
}

#[test]
fn an_opening_rule_means_renju_and_is_written_again() {
    for name in ["Soosyrv-8", "Soosõrv-8", "Taraguchi-10", "RIF", "山口规则"] {
        let record = first(&format!("(;RU[{name}];B[hh])"));
        assert_eq!((record.tree.rule(), &*record.opening_notes().rule), (Rule::Renju, name));
        let file = record::write(&[record], Format::Sgf);
        assert!(file.text().contains(&format!("SZ[15]RU[{name}]\n")), "{}", file.text());
    }
}

const RIF: &str = r#"<?xml version="1.0"?>
<database><!-- <game id="0"><move>a1</move></game> -->
<rules><rule id="7" name="Soosyrv-8"/><rule id="8" name="Gomoku Swap2"/></rules>
<players><player id="1" name="Zo&#235;" surname="A &amp; B"/><player id="2" surname="王"/></players>
<games>
<game black="2" white="1" rule="7" bresult="0" alt="g9,i7" swap="+-" tournament="3" round="4">
<move>h8 h9
a1</move><info>1 &lt; 2 <![CDATA[& more]]></info></game>
<game rule="8" bresult="0.5" black="9"/>
</games>
<tournaments><tournament id="3" name="Open" year="2020"/></tournaments>
</database>"#;

#[test]
fn a_rif_game_is_joined_with_the_tables_that_it_refers_to() {
    for bytes in saved_forms(RIF) {
        let records = record::parse(bytes, ReadOptions::default()).unwrap().records;
        let [game, empty] = &records[..] else { panic!("{records:?}") };
        let game = through(Format::Sgf, game);
        assert_eq!(game.title(), "王 (Black) - Zoë A & B (White), renju 15x15: White wins");
        assert_eq!(pos(&game), "h8h7a15");
        let (root, notes) = (game.tree.annotation(NodeId::ROOT), game.opening_notes());
        assert_eq!((&*root.comment, &*root.properties["EV"][0]), ("1 < 2 & more", "Open"));
        assert_eq!(
            [notes.rule, format_pos(&notes.offers), notes.swaps],
            ["Soosyrv-8", "g7i9", "+-"]
        );
        assert_eq!(empty.title(), "standard 15x15, rows from the bottom: draw");
    }
}

#[test]
fn playoks_tags_name_the_seats_before_the_swap() {
    for (moves, stones, swapped) in [
        ("1. a1 b1 2. c1 black 3. d1", 4, true),
        ("1. a1 b1 2. c1 white 3. -- d1", 4, false),
        ("1. a1 b1 2. c1 d1 3. e1 -- 4. black f1", 6, false),
        ("1. a1 b1 2. c1 d1 3. e1 -- 4. white -- 5.\nf1 g1 6. -- h1", 8, true),
    ] {
        let tags = "[Black \"opener\"]\n[White \"other\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]";
        for bytes in saved_forms(&format!("{tags}\n\n{moves} 1-0\n")) {
            let record = through(Format::Sgf, &first(&bytes));
            let opener = if swapped { Colour::White } else { Colour::Black };
            assert_eq!(
                (&*record.players[opener], record.result),
                ("opener", Some(GameResult::Win(opener)))
            );
            assert_eq!((record.moves().len(), record.tree.rule()), (stones, Rule::Standard));
            assert!(pos(&record).starts_with("a15b15"));
            assert_eq!(record.opening_notes().rule, "Swap2");
        }
    }
    assert!(fault("[GameType \"30\"]\n\n1. e4").contains("the GameType of Gomoku"));
}

#[test]
fn a_playok_game_that_stops_before_its_result_gets_a_warning() {
    for (rest, is_cut) in [("[Black \"A", true), ("\n1. c3 d1", true), ("\n1. c3 d12 *", false)] {
        let warnings = games_and_warnings(format!("[GameType \"61,15\"]\n{rest}")).1;
        assert_eq!(warnings.concat().contains("cut short"), is_cut, "{rest}");
    }
}

#[test]
fn the_contests_games_are_read_in_both_encodings() {
    let text = "{[C5][北京大学][东北大学][后手胜][2021.05.02 09:30 沈阳][全国比赛];B(H,8);W(A,1)MARK[-1];\nB(O,15)}";
    for bytes in [text.as_bytes(), &GBK.encode(text).0] {
        let record = through(Format::Sgf, &first(bytes));
        assert_eq!(record.title(), "北京大学 (Black) - 东北大学 (White), renju 15x15: White wins");
        assert_eq!(pos(&record), "h8a15o1");
        assert_eq!(record.tree.annotation(record.game_nodes()[2]).properties["MARK"], ["-1"]);
    }
    assert!(fault("{[C5][a][b][][][];B(H,8)").contains("ends before"));
    assert!(fault("{[C6][a][b][][][];B(H,8)}").contains("from {[C5] to }"));
}
