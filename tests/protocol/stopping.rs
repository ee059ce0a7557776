//! Cutting a search short. Exactly which commands do so, and when, is tested in `brain::queue`.

use std::thread::sleep;
use std::time::Duration;

use wuzi::game::Rule;

use crate::support::*;

/// An engine that is well into a search of [`QUIET`].
fn searching(args: &[&str]) -> Brain {
    let mut brain = Brain::started(args);
    brain.ask(&format!("ABOUT | {}", board(QUIET)));
    sleep(Duration::from_millis(500));
    brain
}

#[track_caller]
fn assert_one_move(output: &[String]) {
    let [messages @ .., answer] = output else { panic!("{output:?}") };
    let is_message = |line: &String| line.starts_with("MESSAGE depth ");
    assert!(!messages.is_empty() && messages.iter().all(is_message), "{output:?}");
    assert_eq!(game(Rule::Freestyle, QUIET).play(point(answer)), Ok(()));
}

#[test]
fn end_stops_a_search_and_still_gets_its_move() {
    let mut brain = searching(&["--depth", "99"]);
    brain.send("END");
    assert_one_move(&brain.finish());
}

#[test]
fn the_end_of_input_stops_a_timed_search() {
    assert_one_move(&searching(ENDLESS).finish());
}

#[test]
fn a_stop_in_a_script_ends_its_own_search_only() {
    let script = format!("START 15 | {0} | YXSTOP | INFO max_depth 4 | {0} | END", board(QUIET));
    let output = output(ENDLESS, &script);
    assert_one_move(&output[1..3]);
    assert_eq!(count(&output[3], "depth"), 4);
}

#[test]
fn an_idle_stop_is_owed_nothing_and_spoils_nothing() {
    let output = output(&["--depth", "4"], &format!("START 15 | YXSTOP | {}", board(QUIET)));
    assert_one_move(&output[1..]);
    assert_eq!(count(&output[1], "depth"), 4);
}

#[test]
fn commands_sent_during_a_search_are_answered_after_it() {
    let mut brain = searching(ENDLESS);
    point(&brain.ask("RESTART | nonsense | YXSTOP"));
    assert_eq!(brain.line(), "OK");
    assert!(brain.line().starts_with("UNKNOWN"));
    brain.end();
}

/// Plays games in which every search is stopped at a random moment.
fn stop_at_random(stops: usize, threads: &str) {
    let mut random = fastrand::Rng::with_seed(6);
    let mut brain = Brain::started(&["--turn", "1h", "--threads", threads]);
    let mut game = game(Rule::Renju, QUIET);
    for _ in 0..stops {
        if game.outcome().is_some() {
            game = self::game(random.choice(Rule::ALL).unwrap(), QUIET);
        }
        let (rule, ponders) = (game.position().rule().code(), random.u8(0..2));
        let request = random.choice(["BEGIN", "YXNBEST 3", "YXSEARCHDEFEND", "YXBALANCEONE 0"]);
        let position = block("YXBOARD", &game.stones());
        brain.send(&format!("INFO rule {rule} | INFO pondering {ponders} | {position}"));
        brain.send(request.unwrap());
        let scale = 1 << random.u32(0..17);
        sleep(Duration::from_micros(random.u64(0..scale)));
        game.play(brain.ask_move("YXSTOP")).unwrap();
        // A second move would come before this answer.
        assert!(brain.ask("ABOUT").starts_with("name="));
    }
    brain.end();
}

#[test]
fn each_stop_gives_one_legal_move() {
    stop_at_random(40, "1");
    stop_at_random(40, "2");
}

#[test]
#[ignore = "takes many seconds"]
fn a_thousand_stops_with_two_threads() {
    stop_at_random(1000, "2");
}

#[test]
fn pondering_happens_only_when_asked_and_prints_nothing() {
    for ponders in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("wuzi.log");
        let mut brain = Brain::started(&["--turn", "20ms", "--log", path.to_str().unwrap()]);
        let mut game = game(Rule::Freestyle, QUIET);
        let request = format!("INFO pondering {} | {}", u8::from(ponders), board(QUIET));
        game.play(brain.ask_move(&request)).unwrap();
        sleep(Duration::from_millis(300));
        play_on(&mut brain, &mut game, "", 2);
        brain.end();
        assert_eq!(std::fs::read_to_string(path).unwrap().contains("pondered"), ponders);
    }
}
