//! Analysis as a library.

use std::sync::atomic::{AtomicBool, Ordering};

use wuzi::engine::{Engine, Goal, Limits, Request, Settings};
use wuzi::game::{Game, Rule, Size};
use wuzi::study;

#[test]
fn an_unlimited_analysis_reports_each_depth_and_answers_when_stopped() {
    let game = Game::from_pos(Rule::Renju, Size::default(), "h8h9i7i9g9").unwrap();
    let request = Request { goal: Goal::Analyse, lines: 2, ..Limits::default().into() };
    let (mut engine, stop) = (Engine::new(Settings::default()), AtomicBool::new(false));
    let mut depths = Vec::new();
    let report = study::analyze(&mut engine, game.position(), &request, &stop, &mut |report| {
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
