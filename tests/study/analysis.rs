//! Analysis as a library.

use std::sync::atomic::{AtomicBool, Ordering};

use wuzi::engine::{Engine, Goal, Limits, Request, Settings};
use wuzi::game::{Game, Rule, Size};

#[test]
fn an_unlimited_analysis_reports_each_depth_and_answers_when_stopped() {
    let game = Game::from_pos(Rule::Renju, Size::default(), "h8h9i7i9g9").unwrap();
    let request = Request { goal: Goal::Analyse, lines: 2, ..Limits::default().into() };
    let (mut engine, stop) = (Engine::new(Settings::default()), AtomicBool::new(false));
    let mut depths = Vec::new();
    let report = engine.analyze(game.position(), &request, &stop, &mut |report| {
        depths.push(report.depth);
        stop.store(report.depth >= 3, Ordering::Relaxed);
    });
    assert_eq!(depths[..3], [1, 2, 3]);
    let lines = report.unwrap().lines;
    assert_eq!(lines.len(), 2);
    for line in lines {
        assert_eq!(line.reasons[0].to_string(), "stops the open three");
        let mut game = game.clone();
        assert_eq!(line.moves().try_for_each(|point| game.play(point)), Ok(()));
    }
}

#[test]
fn a_forced_line_runs_to_the_end_of_the_game() {
    let (mut engine, stop) = (Engine::new(Settings::default()), AtomicBool::new(false));
    let request = Request { goal: Goal::Analyse, lines: 3, ..Limits::nodes(2_000).into() };
    for rule in Rule::ALL {
        let mut game = Game::from_pos(rule, Size::default(), "h8a1i8o1j10a15").unwrap();
        let mut forced = 0;
        while game.outcome().is_none() {
            let report = engine.analyze(game.position(), &request, &stop, &mut |_| {});
            let lines = report.unwrap().lines;
            for line in lines.iter().filter(|line| line.score.is_forced()) {
                let mut end = game.clone();
                line.moves().for_each(|point| end.play(point).unwrap());
                let mover = game.position().to_move();
                let winner = if line.score.is_win() { mover } else { !mover };
                assert_eq!(end.outcome().and_then(|end| end.winner()), Some(winner), "{line:?}");
                assert!(Some(line.moves().count()) <= line.score.plies_to_end(), "{line:?}");
                forced += 1;
            }
            game.play(lines[0].point).unwrap();
        }
        assert!(forced >= 10, "{rule}");
    }
}
