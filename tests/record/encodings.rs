//! Bytes in the code pages that players' programs write, and files that hold no game.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, WINDOWS_1251};

use crate::folder::Folder;
use crate::{fault, first, games_and_warnings, pos};

fn game(declared: &str, words: &str, encoding: &'static Encoding) -> Vec<u8> {
    let text = format!("(;{declared}PB[{words}]PW[x];B[cc]C[{words}];W[dd]C[{words}];B[ee])");
    encoding.encode(&text).0.into()
}

fn assert_whole(bytes: &[u8], words: &str) {
    let record = first(bytes);
    assert_eq!((pos(&record), &record.players), ("c3d4e5".into(), &[words.into(), "x".into()]));
    assert_eq!(record.tree.annotation(record.game_nodes()[2]).comment, words);
}

#[test]
fn a_character_that_ends_in_the_byte_of_a_backslash_or_a_bracket_loses_no_move() {
    for (name, words, encoding) in
        [("Shift_JIS", "予", SHIFT_JIS), ("SJIS", "ゾ表", SHIFT_JIS), ("Big5", "包許", BIG5)]
    {
        assert_eq!(encoding.encode(words).0.last(), Some(&b'\\'));
        assert_whole(&game(&format!("CA[{name}]"), words, encoding), words);
    }
}

#[test]
fn a_declared_encoding_is_believed_unless_the_bytes_are_utf8() {
    assert_whole(&game("CA[windows-1251]", "Я", WINDOWS_1251), "Я");
    assert_whole(&game("CA[gb2312]", "王", GBK), "王");
    assert_whole(&game("CA[gb2312]", "王", encoding_rs::UTF_8), "王");
}

#[test]
fn an_encoding_that_is_missing_or_falsely_utf8_is_detected() {
    for (words, encoding) in [
        ("黑棋这一手是必胜的好棋", GBK),
        ("この手で黒の勝ちが可能", SHIFT_JIS),
        ("Чёрные выигрывают партию", WINDOWS_1251),
    ] {
        for declared in ["", "CA[UTF-8]", "CA[unheard-of]"] {
            assert_whole(&game(declared, words, encoding), words);
        }
    }
}

#[test]
fn bytes_that_are_no_characters_get_a_warning() {
    let (games, warnings) = games_and_warnings(b"(;CA[Big5];B[cc]C[\xff];W[dd])");
    assert_eq!(games, ["c3d4"]);
    assert_eq!(warnings, ["some text is not valid Big5, and its characters are lost"]);
}

#[test]
fn a_file_that_holds_no_game_is_named_for_what_it_is() {
    for (bytes, kind) in [
        (&b"\x89PNG\r\n\x1a\n(;B[aa])"[..], "a picture"),
        (b"PK\x03\x04\0\0", "compressed data"),
        (b"WUZIWGTS\x02\0", "weights"),
        (b"\x7fELF\0\0(;B[aa])", "a program"),
        (b"\x01\x02\x03\0\x05", "some other data"),
        (b"{\"engines\":[]}", "JSON"),
        (b"<!doctype html><script>for (;;) B[0]</script>", "an HTML page"),
    ] {
        assert_eq!(
            fault(bytes),
            format!("this is not a game file that can be read: it holds {kind}")
        );
    }
}

#[test]
fn each_output_that_cannot_be_read_back_says_what_it_is() {
    let folder = Folder::with("a.sgf", "(;PB[(a)];B[hh];W[ii])");
    assert!(folder.run("review a.sgf --nodes 50 --html page").0);
    for format in ["script", "text", "svg", "pgn", "csv"] {
        assert!(folder.run(&format!("convert a.sgf --to {format} -o {format}")).0);
    }
    for file in ["page", "script", "text", "svg", "pgn", "csv"] {
        let message = folder.run(&format!("convert {file}")).2;
        assert!(message.contains("is not a game file that can be read: it holds"), "{message}");
    }
}

#[test]
fn files_that_were_joined_with_their_marks_lose_no_game() {
    for game in [
        "[GameType \"61,15\"]\n\n1. c13 d12 1-0",
        "=[,,+,3D4C,,,]",
        "1. c3 d4",
        "c3d4",
        "(;B[cc];W[dd])",
    ] {
        let joined = format!("\u{feff}{game}\r\n").repeat(2) + "\u{1a}";
        assert_eq!(games_and_warnings(joined), (vec!["c3d4".into(); 2], vec![]), "{game}");
    }
}
