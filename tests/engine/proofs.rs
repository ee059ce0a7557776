//! An announced win is a real one.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use wuzi::engine::{Goal, Level, Limits, Progress, Request, Score, opening};
use wuzi::game::{Game, Position, Rule, Size};

use crate::engine;

/// The result for the side to move with perfect play, by the referee alone: 1, 0 or -1.
fn brute_force(game: &mut Game, known: &mut HashMap<Position, i32>) -> i32 {
    if let Some(outcome) = game.outcome() {
        return -i32::from(outcome.winner().is_some());
    } else if let Some(&result) = known.get(game.position()) {
        return result;
    }
    let mut best = -1;
    for point in game.position().legal_moves().collect::<Vec<_>>() {
        game.play(point).unwrap();
        best = best.max(-brute_force(game, known));
        game.undo();
        if best == 1 {
            break;
        }
    }
    known.insert(game.position().clone(), best);
    best
}

/// A small board with a few points left, on which neither side has a five to make.
fn endgame(rule: Rule, rng: &mut Rng) -> Option<Game> {
    let size = Size::new(rng.i64(6..=7), rng.i64(6..=8)).unwrap();
    let mut game = Game::new(rule, size);
    let mut points: Vec<_> = size.points().collect();
    rng.shuffle(&mut points);
    // The points left free lie close together, so that threats meet there.
    points.sort_by_key(|point| point.distance(size.centre()) < 3 && point.index() % 3 != 0);
    while points.len() > 8 {
        let quiet = points.iter().position(|&point| {
            let position = game.position();
            position.check(point).is_ok()
                && position.winning_row(point, position.to_move()).is_none()
        })?;
        game.play(points.remove(quiet)).unwrap();
    }
    let position = game.position();
    let five =
        points.iter().any(|&point| position.winning_row(point, position.to_move()).is_some());
    (!five && game.outcome().is_none()).then_some(game)
}

#[test]
fn forced_scores_agree_with_brute_force() {
    let (mut rng, mut engine, mut forced) = (Rng::with_seed(1), engine(Level::Max, None), 0);
    for (round, rule) in (0..1500).zip(Rule::ALL.into_iter().cycle()) {
        engine.settings.threads = 1 + round % 3;
        let Some(mut game) = endgame(rule, &mut rng) else { continue };
        let request = Request { goal: Goal::Analyse, ..Limits::depth(8).into() };
        let score = engine.think(game.position(), request).unwrap().score();
        if score.is_forced() {
            assert_eq!(brute_force(&mut game, &mut HashMap::new()), score.0.signum(), "{game:?}");
            forced += usize::from(score.plies_to_end() > Some(2));
        }
    }
    assert!(forced > 50, "{forced}");
}

#[test]
fn announced_wins_survive_a_longer_search() {
    let mut announced = 0;
    for (seed, rule) in (0..25).zip(Rule::ALL.into_iter().cycle()) {
        let mut game = opening::balanced(&mut opening::engine(), rule, Size::default(), seed, 200);
        let (mut engine, mut claimant) = (engine(Level::Max, None), None);
        while game.outcome().is_none() && (claimant.is_some() || game.moves().len() < 80) {
            let mover = game.position().to_move();
            let nodes = match claimant {
                None => [100, 2_000][mover as usize ^ seed as usize & 1],
                Some(claimant) if claimant == mover => 200_000,
                Some(_) => 50_000,
            };
            let analysis = engine.think(game.position(), Limits::nodes(nodes)).unwrap();
            claimant = claimant.or(analysis.score().is_win().then_some(mover));
            game.play(analysis.best_move()).unwrap();
        }
        if claimant.is_some() {
            assert_eq!(game.outcome().unwrap().winner(), claimant, "{rule} {:?}", game.moves());
            announced += 1;
        }
    }
    assert!(announced >= 12, "{announced}");
}

#[test]
fn a_stop_at_any_moment_neither_plays_a_refuted_move_nor_invents_a_loss() {
    let mut engine = engine(Level::Max, None);
    for seed in 0..6 {
        let mut game =
            opening::balanced(&mut opening::engine(), Rule::Freestyle, Size::default(), seed, 200);
        while game.outcome().is_none() && game.moves().len() < 40 {
            let mut best = None;
            for nodes in [1_500, 700, 400, 250, 150] {
                let mut refuted = HashSet::new();
                let mut note = |news: Progress<'_>| {
                    if let Progress::Tried { point, loses: true } = news {
                        refuted.insert(point);
                    }
                };
                let stop = AtomicBool::new(false);
                let analysis = engine
                    .search(game.position(), &Limits::nodes(nodes).into(), &stop, &mut note)
                    .unwrap();
                let score = analysis.score();
                assert_eq!(refuted.contains(&analysis.best_move()), score <= -Score::MAX_ESTIMATE);
                assert_eq!(score.is_loss(), refuted.len() == game.position().legal_moves().count());
                best = Some(analysis.best_move());
            }
            game.play(best.unwrap()).unwrap();
        }
    }
}
