//! Each way in which a game can end.

use wuzi::arena::Termination;
use wuzi::game::{Colour, format_pos};

use crate::{SavedGame, Scratch, assert_refused, output};

/// The first game from `opening`, in which A has Black.
fn first_game(opening: &str, scripts: [&str; 2], options: &str) -> SavedGame {
    let scratch = Scratch::new();
    scratch.write("one.txt", opening);
    let options = format!("--openings one.txt --games 2 --turn 20s --out out {options}");
    output(scratch.versus(&scripts, &options));
    scratch.games("out").remove(0)
}

fn verdict(game: &SavedGame) -> (Option<&str>, Termination) {
    (game.winner.as_deref(), game.ending)
}

/// B plays four games in a row with this script. It must lose each, and in this way.
fn assert_loses_by(ending: Termination, script: &str, options: &str) -> String {
    let scratch = Scratch::new();
    let usual = "--size 7 --openings book.txt --games 4 --concurrency 1 --turn 20s --out out";
    let summary = output(scratch.versus(&["", script], &format!("{usual} {options}")));
    assert!(summary.contains(&format!("Faults of B: {ending} 4")), "{summary}");
    let games = scratch.games("out");
    assert_eq!(games.iter().map(verdict).collect::<Vec<_>>(), [(Some("A"), ending); 4]);
    games[0].detail.clone().unwrap()
}

const SHORT_FUSE: &str = "--turn 2:20ms --tolerance 2:80ms";

#[test]
fn a_five_wins() {
    let game = first_game("a1a9", ["moves=b1c1d1e1", "moves=b9c9d9"], "");
    assert_eq!(verdict(&game), (Some("A"), Termination::Five));
    assert_eq!(format_pos(&game.moves), "a1a9b1b9c1c9d1d9e1");
    assert_eq!((game.opening, game.micros.len()), (2, 7));
}

#[test]
fn the_rule_decides_what_a_five_is() {
    let six = ("b1a9c1c9d1e9f1g9g1i9", ["moves=e1", ""]);
    let enclosed = ("b1a1c1g1d1e9e1g9", ["moves=f1", ""]);
    for ((opening, scripts), rule, winner) in [
        (six, "freestyle", Some(Colour::Black)),
        (six, "1", None),
        (six, "renju", Some(Colour::White)),
        (six, "caro", None),
        (six, "caro6", Some(Colour::Black)),
        (enclosed, "standard", Some(Colour::Black)),
        (enclosed, "9", None),
    ] {
        let game = first_game(opening, scripts, &format!("--rule {rule} --draw-after 11"));
        assert_eq!(game.winning_colour(), winner, "{rule} {opening}");
    }
}

#[test]
fn a_forbidden_move_is_kept_and_loses() {
    let game = first_game("g8a1i8c1h7e1h9g1", ["moves=h8", ""], "--rule renju");
    assert_eq!(verdict(&game), (Some("B"), Termination::Forbidden));
    assert_eq!(game.moves.len(), 9);
}

#[test]
fn a_full_board_is_a_draw() {
    let scripts = ["moves=b1e1c2d2a3b3e3c4d4a5b5e5", "moves=c1d1a2b2e2c3d3a4b4e4c5d5"];
    let game = first_game("a1", scripts, "--size 5");
    assert_eq!((verdict(&game), game.moves.len()), ((None, Termination::FullBoard), 25));
}

#[test]
fn the_move_count_draws_unless_its_last_move_wins() {
    let scripts = ["moves=b1c1d1e1", "moves=b9c9d9"];
    let game = first_game("a1a9", scripts, "--draw-after 8");
    assert_eq!((verdict(&game), game.moves.len()), ((None, Termination::MoveCount), 8));
    assert_eq!(first_game("a1a9", scripts, "--draw-after 9").ending, Termination::Five);
}

#[test]
fn illegal_moves_lose() {
    assert!(assert_loses_by(Termination::Illegal, "flaw=taken", "").contains("a1 is taken"));
    assert!(assert_loses_by(Termination::Illegal, "flaw=outside", "").contains("off the board"));
    assert!(assert_loses_by(Termination::Illegal, "flaw=double", "").contains("not one move"));
}

#[test]
fn a_crash_loses_and_keeps_the_last_words() {
    let detail = assert_loses_by(Termination::Crash, "flaw=crash", "");
    assert!(detail.contains(": 3") && detail.contains("out of cheese"), "{detail}");
}

#[test]
fn hanging_or_flooding_loses_on_time() {
    for script in ["nap=2000", "flaw=hang", "flaw=flood", "flaw=endless"] {
        let detail = assert_loses_by(Termination::Time, script, SHORT_FUSE);
        assert!(detail.starts_with("did not move within 100ms"), "{detail}");
        let is_silent = ["nap=2000", "flaw=hang"].contains(&script);
        assert_eq!(detail.contains("flush"), is_silent, "{detail}");
    }
}

#[test]
fn the_tolerance_on_the_games_clock_is_given_only_once() {
    let options = "--size 15 --time 2:200ms --tolerance 2:1s";
    let game = first_game("a1", ["", "nap=500"], options);
    assert_eq!(verdict(&game), (Some("A"), Termination::Time));
    assert!(game.moves.len() <= 5 && game.used_ms[Colour::White] >= 1200, "{game:?}");
}

#[test]
fn an_increment_keeps_the_clock_alive() {
    let options = "--time 2:1s --increment 2:10s --tolerance 0 --draw-after 8";
    let game = first_game("a1", ["", "nap=300"], options);
    assert_eq!(game.ending, Termination::MoveCount);
    assert!(game.micros_of(Colour::White).all(|micros| micros >= 300_000));
}

#[test]
fn no_answer_to_start_loses_by_silence() {
    assert_loses_by(Termination::Silence, "flaw=mute", "--startup 2:100ms --name 2:B");
}

#[test]
fn odd_habits_cost_nothing() {
    let plain = first_game("a1", ["", ""], "--size 7");
    for flaw in ["noisy", "shy", "touchy", "suggest"] {
        let game = first_game("a1", ["", &format!("flaw={flaw}")], "--size 7");
        assert_eq!((&game.moves, game.ending), (&plain.moves, plain.ending), "{flaw}");
    }
}

#[test]
fn an_engine_that_cannot_start_stops_the_match_and_leaves_no_folder() {
    let scratch = Scratch::new();
    assert_refused(scratch.versus(&["", "flaw=broken"], "--out out"), "weights not found");
    assert_refused(scratch.versus(&["", "flaw=picky"], "--out out"), "only size 20");
    assert_refused(scratch.versus(&[""], "--engine ./absent --out out"), "engine `./absent`");
    assert_refused(scratch.versus(&["", ""], "--dir 2:absent --out out"), "no folder absent");
    assert!(!scratch.path("out").exists());
}

#[test]
fn a_strict_match_stops_at_the_first_fault_and_keeps_it() {
    let scratch = Scratch::new();
    let options = "--strict --openings book.txt --turn 20s --out out";
    assert_refused(scratch.versus(&["", "flaw=crash"], options), "stopped at the first fault");
    assert_eq!(scratch.games("out").len(), 1);
}
