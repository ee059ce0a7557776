//! What decides a move: limits, seeds, levels and requests.

use std::collections::HashSet;
use std::time::Duration;

use wuzi::engine::{
    Clock, Engine, Goal, Instructions, Level, Limits, Request, Score, Settings, bench, opening,
};
use wuzi::game::{Colour, Game, Rule, Size};

use crate::{engine, position};

/// Changes with anything that changes play, and with nothing else.
const SIGNATURE: u32 = 0xcf9e_670b;

#[test]
fn the_bench_signature_stands_on_every_instruction_set() {
    for instructions in Instructions::available() {
        let signature =
            bench::search(&mut Engine::new(Settings { instructions, ..Settings::default() }), 5).1;
        assert_eq!(signature, SIGNATURE, "{signature:#010x} on {}", instructions.name);
    }
}

#[test]
fn under_a_node_limit_earlier_searches_change_nothing() {
    let position = position(Rule::Freestyle, "c3e4d6f6");
    let mut engine = engine(Level::Max, None);
    let first = engine.think(&position, Limits::nodes(3_000)).unwrap();
    engine.think(&position, Limits::time(Duration::from_millis(20))).unwrap();
    // More searches than the table's age can count.
    for _ in 0..300 {
        engine.think(&position, Limits::nodes(200)).unwrap();
    }
    let again = engine.think(&position, Limits::nodes(3_000)).unwrap();
    assert_eq!((again.lines, again.nodes), (first.lines, first.nodes));
}

#[test]
fn a_seed_varies_play_among_equal_moves() {
    let position = position(Rule::Freestyle, "h8");
    for level in [Level::Classic, Level::Max] {
        let choice = |seed| {
            engine(level, Some(seed)).think(&position, Limits::nodes(2_000)).unwrap().best_move()
        };
        assert_eq!(choice(1), choice(1));
        assert!((0..12).map(choice).collect::<HashSet<_>>().len() > 1, "{level}");
    }
}

#[test]
fn lines_are_distinct_in_order_and_never_excluded() {
    let position = position(Rule::Freestyle, "h8a1i8c1j8e1");
    let excluded = ["g8", "k8"].map(|point| point.parse().unwrap()).to_vec();
    let request = Request {
        goal: Goal::Analyse,
        lines: 4,
        excluded: excluded.clone(),
        ..Limits::depth(4).into()
    };
    let lines = engine(Level::Max, None).think(&position, request).unwrap().lines;
    let moves: HashSet<_> = lines.iter().map(|line| line.moves[0]).collect();
    assert!(moves.len() == 4 && excluded.iter().all(|point| !moves.contains(point)));
    assert!(lines.is_sorted_by(|a, b| a.score >= b.score));
}

#[test]
fn a_forced_move_ends_an_unlimited_search() {
    let think = |pos| {
        engine(Level::Max, None).think(&position(Rule::Freestyle, pos), Limits::default()).unwrap()
    };
    assert_eq!(think("h8h9i8i9j8j9k8k9").score(), Score::win_in(1));
    assert_eq!(think("h8g8i8a1j8c1k8").best_move().to_string(), "l8");
}

#[test]
fn higher_levels_beat_lower_ones() {
    let mut lead = 0;
    for seed in 0..20 {
        let mut game: Game =
            opening::balanced(&mut opening::engine(), Rule::Freestyle, Size::default(), seed, 200);
        let strong = Colour::ALL[seed as usize % 2];
        while game.outcome().is_none() {
            let level = Level::Graded(if game.position().to_move() == strong { 6 } else { 2 });
            let analysis =
                engine(level, Some(seed)).think(game.position(), Limits::default()).unwrap();
            game.play(analysis.best_move()).unwrap();
        }
        lead += game
            .outcome()
            .unwrap()
            .winner()
            .map_or(0, |winner| if winner == strong { 1 } else { -1 });
    }
    assert!(lead >= 14, "{lead}");
}

#[test]
fn a_turn_limit_is_nearly_all_used() {
    for turn in [100, 1_000, 30_000].map(Duration::from_millis) {
        let budget = Clock { turn: Some(turn), ..Clock::default() }.budget().unwrap();
        assert!(budget.usual >= turn.mul_f64(0.9) && budget.most < turn);
    }
}

#[test]
fn a_match_clock_lasts_a_full_board_with_a_slow_manager() {
    let mut left = Duration::from_secs(120);
    for stones in (0..400).step_by(2) {
        let budget = Clock { left: Some(left), ..Clock::default() }.budget_at(stones).unwrap();
        left = left.checked_sub(budget.usual.mul_f64(1.5) + Duration::from_millis(25)).unwrap();
    }
    assert!(left > Duration::from_millis(500), "{left:?}");
}

#[test]
fn a_search_stopped_at_any_moment_gives_whole_lines_in_order() {
    let mut engine = engine(Level::Max, None);
    for pos in ["h8i9j10g9h9h10", "j6i8l10j7", "h8h9h7h6"] {
        let position = position(Rule::Renju, pos);
        for (nodes, lines) in (1..40).map(|step| (step * step * 10, [1, 6][step as usize % 2])) {
            let request = Request { goal: Goal::Analyse, lines, ..Limits::nodes(nodes).into() };
            let lines = engine.think(&position, request).unwrap().lines;
            assert!(lines.is_sorted_by(|a, b| a.score >= b.score), "{pos} {nodes}");
            for line in lines {
                assert!(line.moves.len() > 1 || line.score.is_forced(), "{pos} {nodes}");
                let mut after = position.clone();
                line.moves.iter().for_each(|&point| after.play(point).unwrap());
            }
        }
    }
}
