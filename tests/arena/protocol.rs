//! Other people's engines: what they are sent, and what a wrong one is told.

use serde_json::json;
use wuzi::arena::Termination;
use wuzi::game::Point;

use crate::{SavedGame, Scratch, assert_refused, json, output, warnings};

/// Were any limit waited out, a test would take an hour.
const USUAL: &str = "--size 7 --openings book.txt --games 4 --concurrency 1 --turn 1h --out out";

fn games_against(script: &str, options: &str) -> (Scratch, Vec<SavedGame>) {
    let scratch = Scratch::new();
    output(scratch.versus(&["", script], &format!("{USUAL} --log log {options}")));
    let games = scratch.games("out");
    (scratch, games)
}

fn moves(games: &[SavedGame]) -> Vec<(Vec<Point>, Termination)> {
    games.iter().map(|game| (game.moves.clone(), game.ending)).collect()
}

#[test]
fn an_engine_that_clears_its_board_only_on_restart_gets_a_clean_one() {
    let (scratch, games) = games_against("flaw=template", "");
    assert_eq!(moves(&games), moves(&games_against("", "--fresh").1));
    let log = scratch.read("log/game-2.log");
    assert!(log.contains("B > RESTART") && !log.contains("> START"), "{log}");
}

#[test]
fn an_engine_that_does_not_restart_gets_a_new_process_and_no_fault() {
    let plain = games_against("", "").1;
    for answer in ["UNKNOWN", "ERROR_no", "exit", "nothing"] {
        let (scratch, games) = games_against(&format!("restart={answer}"), "--startup 2:2s");
        assert_eq!(moves(&games), moves(&plain), "{answer}");
        let log = scratch.read("log/game-4.log");
        assert!(log.contains("B > START"), "{log}");
        assert_eq!(log.contains("B > RESTART"), answer != "nothing", "silence is awaited once");
    }
}

#[test]
fn a_wrong_answer_loses_at_once_and_is_quoted() {
    for (answer, ending) in [
        ("ERROR_no_idea", Termination::Refusal),
        ("UNKNOWN", Termination::Refusal),
        ("3_3", Termination::Illegal),
        ("(3,_3)", Termination::Illegal),
        ("99999999999999999999999,1", Termination::Illegal),
    ] {
        let scratch = Scratch::new();
        let script = format!("say={answer}");
        let summary = output(scratch.versus(&["", &script], &USUAL.replace("games 4", "games 2")));
        let said = format!("answered BOARD with \"{}\"", answer.replace('_', " "));
        assert!(summary.contains(&format!("First fault of B: game 1, {said}")), "{summary}");
        assert!(scratch.games("out").iter().all(|game| game.ending == ending), "{summary}");
    }
}

#[test]
fn an_engine_that_does_not_know_the_board_command_is_refused_with_its_words() {
    let command = Scratch::new();
    let refusal = "answered RECTSTART 9,7 with \"UNKNOWN\"";
    assert_refused(command.versus(&["", "flaw=square"], "--size 9x7"), refusal);
}

#[test]
fn errors_about_info_draw_a_warning_and_lose_no_game() {
    let scratch = Scratch::new();
    let options = format!("{USUAL} --games 2 --time 1h --draw-after 4").replace("--games 4", "");
    let said = warnings(scratch.versus(&["", "flaw=pedant nap=600"], &options));
    assert!(said.contains("warning: B answered INFO or END with \"UNKNOWN info\""), "{said}");
    assert!(scratch.games("out").iter().all(|game| game.ending == Termination::MoveCount));
}

#[cfg(target_os = "linux")]
#[test]
fn an_engine_that_thinks_on_after_an_error_may_still_move() {
    let (_, games) = games_against("flaw=dogged", "--draw-after 4");
    assert!(games.iter().all(|game| game.ending == Termination::MoveCount), "{games:?}");
}

#[test]
fn silence_is_named_before_the_first_game() {
    let scratch = Scratch::new();
    let options = "--openings book.txt --games 2 --startup 2:100ms --name 2:B --quiet";
    let said = warnings(scratch.versus(&["", "flaw=mute"], options));
    assert!(said.contains("B did not answer START 15"), "{said}");
}

#[test]
fn a_move_with_no_line_end_is_pointed_out() {
    let scratch = Scratch::new();
    let options = "--openings book.txt --games 2 --turn 20s --turn 2:1s --tolerance 0";
    let summary = output(scratch.versus(&["", "flaw=unended moves=g7"], options));
    assert!(summary.contains("wrote \"6,6\" with no line end"), "{summary}");
}

#[test]
fn lines_may_end_in_a_carriage_return_alone() {
    assert_eq!(moves(&games_against("flaw=cr", "").1), moves(&games_against("", "").1));
}

#[cfg(unix)]
#[test]
fn a_crash_is_seen_at_once_though_a_child_holds_the_pipe() {
    for status in [3, 0] {
        let (_, games) = games_against(&format!("flaw=orphan status={status}"), "");
        assert!(games.iter().all(|game| game.ending == Termination::Crash), "{games:?}");
        assert!(games.iter().all(|game| game.used_ms.iter().all(|&ms| ms < 30_000)), "{games:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_launcher_may_leave_its_engine_to_play() {
    let scratch = Scratch::new();
    let engine = crate::stand_in::command("name=B nap=120");
    scratch.write("launch.sh", format!("exec 3<&0\n(sleep 0.3; exec {engine}) <&3 &\n"));
    let options = format!("{USUAL} --draw-after 5 --engine 'sh launch.sh'");
    assert_eq!(json(scratch.versus(&[""], &options))["endings"], json!({"move_count": 4}));
}
