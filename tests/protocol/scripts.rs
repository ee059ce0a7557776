//! Input that is piped in all at once.

use std::io::Write;

use crate::support::*;

#[test]
fn the_simplest_script_prints_its_search_and_a_move() {
    let lines = output(&[], "START 15 | TURN 7,7 | END");
    let [ok, .., message, answer] = &lines[..] else { panic!() };
    assert_eq!(ok, "OK");
    assert!(["depth", "n", "tm"].iter().all(|key| count(message, key) > 0), "{message}");
    field(message, "ev");
    assert_eq!(field(message, "pv").parse(), Ok(point(answer)));
}

#[test]
fn a_script_gets_the_replies_of_a_conversation() {
    let lines = [
        "START 15".to_owned(),
        board(QUIET),
        "INFO max_node 9000 | TURN 0,0".to_owned(),
        "TURN 0,0".to_owned(),
        "INFO rule 4 | INFO max_node 0 | INFO max_depth 4 | TURN 14,0".to_owned(),
        "RESTART".to_owned(),
        "TURN 3,3".to_owned(),
    ];
    let mut brain = Brain::new(SHORT);
    let conversation: Vec<String> = lines.iter().map(|line| brain.ask(line)).collect();
    assert_eq!(replies(SHORT, &(lines.join(" | ") + " | END")), conversation);
}

#[test]
fn a_counted_search_does_not_depend_on_what_came_before() {
    for args in [SHORT, &["--depth", "5"]] {
        let alone = output(args, &format!("START 15 | {}", board(QUIET)));
        let after = output(args, &format!("START 15 | {} | {}", board("h8k11"), board(QUIET)));
        for key in ["depth", "ev", "n", "pv"] {
            assert_eq!(field(&alone[1], key), field(&after[3], key));
        }
    }
}

#[test]
fn how_a_script_is_typed_changes_nothing() {
    let clean = "START 15\nINFO rule 1\nBOARD\n7,7,2\nDONE\nTURN 3,4\n";
    let run = |text: &str| {
        let mut brain = Brain::new(&["--quiet", "--nodes", "3000"]);
        brain.write(text.as_bytes());
        brain.finish()
    };
    let usual = run(clean);
    assert_eq!(usual.len(), 3);
    for text in [
        clean.to_lowercase(),
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\n\n \r\n"),
        clean.replace(' ', " \t ").replace(',', " , ").replace('\n', " \n  "),
        clean.trim_end().to_owned(),
    ] {
        assert_eq!(run(&text), usual, "{text:?}");
    }
}

#[test]
fn nothing_after_end_is_read() {
    assert_eq!(output(SHORT, "START 15 | END | BEGIN | nonsense"), ["OK"]);
}

#[test]
fn no_command_is_dropped_however_many_wait() {
    let script = format!("START 15 | {} | {}", board(QUIET), "RESTART | ".repeat(50_000));
    let replies = replies(&["--nodes", "100000"], &script);
    assert_eq!(replies.len(), 50_002);
    assert!(replies[2..].iter().all(|reply| reply == "OK"));
}

#[test]
fn a_closed_output_ends_the_engine_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut child = executable(SHORT).stdout(writer).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"START 15\nBEGIN\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
