//! An output destroys nothing of another kind, and is refused before the work begins.

use std::fs;

use tempfile::TempDir;
use wuzi::engine::Weights;
use wuzi::game::Rule;

use crate::support::{refusal, run};

/// A review that would outlast the test if it were begun.
const ENDLESS: &str = "review h8h9 --time 10h";

#[test]
fn a_file_of_another_kind_is_left_as_it_was() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("m")).unwrap();
    let weights = Weights::embedded(Rule::Freestyle).to_bytes();
    for (name, bytes, kind) in [
        ("w", &weights[..], "weights"),
        ("w.html", &weights, "weights"),
        ("g", b"WUZIGAME\x01\0", "self-play games"),
        ("m/match.json", b"{}", "part of a match"),
        ("m/games.jsonl", b"", "part of a match"),
        ("bot", b"\x7fELF\x02\x01", "a program"),
        ("game.psq", b"Piskvorky 15x15, 11:11, 0\n8,8,0\n", "a psq game"),
        ("book.txt", b"h8h9i7\n", "a list of games"),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
        let review = ["--sgf", "--html"].map(|option| format!("{ENDLESS} {option}"));
        for start in review.iter().map(String::as_str).chain(["analyze --time 10h --svg", "--log"])
        {
            let message = refusal(&folder, &format!("{start} {name}"));
            assert!(message.contains(&format!("{name}: it holds {kind}")), "{message}");
            assert_eq!(fs::read(folder.path().join(name)).unwrap(), bytes);
        }
    }
    assert!(refusal(&folder, "--weights w --log w").contains("it holds weights"));
    fs::write(folder.path().join("notes"), "Buy stones").unwrap();
    assert!(refusal(&folder, &format!("{ENDLESS} --sgf notes")).contains("some other text"));
}

#[test]
fn a_path_that_cannot_be_written_is_refused_at_once() {
    let folder = TempDir::new().unwrap();
    for (outputs, cause) in [
        ("--sgf x --html x", "two outputs"),
        ("--sgf x --html ./x", "two outputs"),
        ("--sgf - --html -", "two outputs"),
        ("--sgf - --html /dev/stdout", "two outputs"),
        ("--sgf x --html no/such/x", "cannot write no/such/x"),
        ("--html .", "it is a folder"),
        ("--html x/", "cannot write x/"),
    ] {
        let message = refusal(&folder, &format!("{ENDLESS} {outputs}"));
        assert!(message.contains(cause), "{outputs}: {message}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn an_earlier_output_and_an_empty_file_are_written_over() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("page"), "").unwrap();
    for moves in ["h8", "h8h9"] {
        run(&folder, &format!("review {moves} --sgf game --html page"));
        run(&folder, &format!("analyze {moves} --svg heat"));
        run(&folder, "--log log");
    }
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("game").contains("W[hi]") && read("page").contains("h9"));
    assert_eq!(read("log").matches("> END").count(), 2);
    assert!(refusal(&folder, &format!("{ENDLESS} --html game")).contains("games in SGF"));
}

#[cfg(target_os = "linux")]
#[test]
fn links_streams_and_redirections_are_seen_through() {
    let folder = TempDir::new().unwrap();
    std::os::unix::fs::symlink("x", folder.path().join("link")).unwrap();
    assert!(refusal(&folder, &format!("{ENDLESS} --sgf x --html link")).contains("two outputs"));
    run(&folder, "review h8 --sgf /dev/null --html /dev/null");
    assert!(run(&folder, "review h8 --sgf /dev/stdout").contains("(;FF[4]"));
    run(&folder, "review h8 --sgf link");

    let x = || fs::File::options().read(true).append(true).open(folder.path().join("x")).unwrap();
    let review = |input| crate::support::command(&folder, &format!("review {input} --sgf x"));
    let error = |done: std::process::Output| String::from_utf8(done.stderr).unwrap();
    assert!(error(review("-").stdin(x()).output().unwrap()).contains("is the input"));
    assert!(error(review("h8").stdout(x()).output().unwrap()).contains("two outputs"));
}

#[test]
fn a_reviewed_game_gains_no_rule_that_was_only_assumed() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.sgf"), "(;SZ[15];B[hh])").unwrap();
    assert!(!run(&folder, "review a.sgf --sgf -").contains("RU["));
    assert!(run(&folder, "review a.sgf --sgf - --rule renju").contains("RU[4]"));
}
