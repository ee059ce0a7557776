//! Judging the moves of a game.

use std::sync::atomic::{AtomicBool, Ordering};

use wuzi::engine::{Engine, Limits, Score, Settings};
use wuzi::game::{Colour, Game, Rule, Size};
use wuzi::record::{self, Format, ReadOptions, Record};
use wuzi::study::{Judgement, Review};

use crate::SWINGS;

fn review_until(game: &Game, stop_after: usize) -> Review {
    let mut engine = Engine::new(Settings { hash_bytes: 1 << 20, ..Settings::default() });
    let stop = AtomicBool::new(false);
    let mut progress =
        |so_far: &Review| stop.store(so_far.moves.len() >= stop_after, Ordering::Relaxed);
    engine.review(game, Limits::nodes(3_000), &stop, &mut progress)
}

fn reviewed(rule: Rule, moves: &str) -> (Game, Review) {
    let game = Game::from_pos(rule, Size::default(), moves).unwrap();
    let review = review_until(&game, usize::MAX);
    (game, review)
}

#[test]
fn judgements_follow_the_cost() {
    for (played, rival, judgement) in [
        (Score(0), Score(80), None),
        (Score(0), Score(90), Some(Judgement::Inaccuracy)),
        (Score(-100), Score(100), Some(Judgement::Mistake)),
        (Score::loss_in(4), Score(0), Some(Judgement::Blunder)),
        (Score::loss_in(2), Score::loss_in(30), None),
        (Score(100), Score::win_in(21), Some(Judgement::MissedWin)),
        (Score(900), Score::win_in(21), None),
        (Score(900), Score::win_in(3), Some(Judgement::MissedWin)),
        (Score::win_in(5), Score::win_in(1), Some(Judgement::SlowerWin)),
        (Score::win_in(3), Score::win_in(3), None),
        (Score::win_in(25), Score::win_in(21), None),
    ] {
        assert_eq!(Judgement::of(played, rival), judgement, "{played} against {rival}");
    }
}

#[test]
fn a_missed_win_is_shown_with_its_line() {
    let (_, review) = reviewed(Rule::Freestyle, SWINGS);
    assert!(review.complete && review.moves.iter().map(|step| step.number).eq(1..=14));
    assert_eq!(review.moves[5].score, Score::loss_in(4));
    let missed = &review.moves[6];
    assert_eq!((missed.colour, missed.judgement), (Colour::Black, Some(Judgement::MissedWin)));
    let better = missed.better.as_ref().unwrap();
    assert_eq!(better.score, Score::win_in(3));
    assert_eq!(better.reasons[0].to_string(), "makes an open four");
    let five = &review.moves[13];
    assert_eq!((five.score, five.judgement), (Score::win_in(1), None));
    assert!(five.black_win_rate < 0.001);
}

#[test]
fn the_solver_finds_a_missed_win_that_is_beyond_the_search() {
    let mut game =
        Game::from_pos(Rule::Freestyle, Size::default(), "d10f10f8f11e9g7e8c11").unwrap();
    let (mut engine, limits) = (Engine::new(Settings::default()), Limits::depth(1));
    assert!(!engine.think(game.position(), limits).unwrap().score().is_forced());
    game.play("o15".parse().unwrap()).unwrap();
    let review = engine.review(&game, limits, &AtomicBool::new(false), &mut |_| {});
    assert!(review.moves[8].better.as_ref().unwrap().score >= Score::win_in(17));
}

#[test]
fn a_foul_loses_and_a_full_board_draws() {
    let (_, review) = reviewed(Rule::Renju, "g8 a1 i8 a3 h7 o1 h9 o3 h8");
    let foul = review.moves.last().unwrap();
    assert!(foul.score.is_loss() && foul.judgement >= Some(Judgement::Blunder));

    let moves = "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5";
    let game = Game::from_pos(Rule::Freestyle, Size::square(5).unwrap(), moves).unwrap();
    let last = review_until(&game, usize::MAX).moves.pop().unwrap();
    assert_eq!((last.black_win_rate, last.judgement), (0.5, None));
}

#[test]
fn a_stopped_review_has_the_last_moves() {
    let (game, whole) = reviewed(Rule::Freestyle, SWINGS);
    let stopped = review_until(&game, 3);
    assert_eq!((stopped.complete, &stopped.moves[..]), (false, &whole.moves[11..]));
}

#[test]
fn an_opening_is_not_judged() {
    let (_, mut review) = reviewed(Rule::Freestyle, SWINGS);
    review.excuse_opening(7);
    assert!(review.moves[..7].iter().all(|step| step.judgement.is_none() && step.better.is_none()));
    assert!(review.moves[7..].iter().any(|step| step.judgement.is_some()));
}

#[test]
fn commented_sgf_keeps_the_game_and_has_legal_better_lines() {
    let (game, review) = reviewed(Rule::Freestyle, SWINGS);
    let mut record = Record::from(&game);
    let seventh = record.game_nodes()[7];
    record.tree.annotation_mut(seventh).add_comment("mine");
    review.annotate(&mut record);
    let back = record::parse(
        record::write(&[record], Format::Sgf).text().into_owned(),
        ReadOptions::default(),
    )
    .unwrap();
    assert_eq!((back.records[0].game(), back.warnings.len()), (game, 0));
    let (tree, nodes) = (&back.records[0].tree, back.records[0].game_nodes());
    let comment = &tree.annotation(nodes[7]).comment;
    assert!(comment.starts_with("mine\nBlack's win rate") && comment.contains("missed win"));
    assert_eq!(
        tree.move_at(tree.children(nodes[6]).nth(1).unwrap()),
        Some(review.moves[6].better.as_ref().unwrap().point.into())
    );
}

#[test]
fn a_pass_is_judged_like_any_move() {
    let (_, review) = reviewed(Rule::Freestyle, "h8a1i8a3j8a5k8passpass");
    let last = &review.moves[8];
    assert_eq!(
        (last.played.to_string(), last.judgement),
        ("pass".into(), Some(Judgement::MissedWin))
    );
}

#[test]
fn the_page_stands_alone_and_names_stay_text() {
    let (game, review) = reviewed(Rule::Freestyle, SWINGS);
    let players = ["</title><img src=x>".to_owned(), "b".to_owned()];
    let page = review.page(&Record { players, ..Record::from(&game) });
    assert!(page.contains("&lt;img src=x&gt;") && !page.contains("<img"));
    assert!(!page.contains("href") && !page.contains("url("));
    assert_eq!(page.matches("<li ").count(), 14);
}
