//! Swap2, by `SWAP2BOARD` and by Yixin-Board's steps.

use wuzi::engine::{Engine, Goal, Limits, Request, Settings};
use wuzi::game::{Game, Point, Rule, Size};

use crate::support::*;

const ARGS: &[&str] = &["--nodes", "40000"];
const GOOD_FOR_BLACK: [&str; 2] = ["h8a1i8", "h8a1i8o1h9"];
const GOOD_FOR_WHITE: [&str; 2] = ["a1h8o15", "a1h8o15i8a15"];

fn swap2board(pos: &str) -> String {
    let lines: String = points(pos).into_iter().map(|point| xy(point) + " | ").collect();
    format!("SWAP2BOARD | {lines}DONE")
}

/// Checks that the stones are legal, and leave neither side far ahead.
#[track_caller]
pub fn assert_balanced(stones: &[Point]) {
    let game = Game::from_moves(Rule::Freestyle, Size::default(), stones).unwrap();
    let request = Request { goal: Goal::Analyse, ..Limits::nodes(20_000).into() };
    let analysis = Engine::new(Settings::default()).think(game.position(), request).unwrap();
    assert!((0.2..0.8).contains(&analysis.score().win_rate()), "{stones:?}: {analysis:?}");
}

#[test]
fn three_stones_are_balanced_and_stay_on_the_board() {
    let mut brain = Brain::started(ARGS);
    let stones: Vec<Point> = brain.ask(&swap2board("")).split(' ').map(point).collect();
    assert_eq!(stones.len(), 3);
    assert_balanced(&stones);
    assert!(brain.ask(&format!("TURN {}", xy(stones[2]))).ends_with("is taken"));
    brain.end();
}

#[test]
fn the_better_colour_is_taken() {
    let mut brain = Brain::started(ARGS);
    for pos in GOOD_FOR_BLACK {
        assert_eq!(brain.ask(&swap2board(pos)), "SWAP");
    }
    for pos in GOOD_FOR_WHITE {
        let mut game = game(Rule::Freestyle, pos);
        game.play(brain.ask_move(&swap2board(pos))).unwrap();
        play_on(&mut brain, &mut game, "", 1);
    }
    brain.end();
}

#[test]
fn the_choice_is_searched() {
    let output = output(ARGS, &format!("START 15 | {}", swap2board("h8i8j10")));
    assert!(count(&output[1], "depth") > 3 && count(&output[1], "n") > 5000, "{output:?}");
}

#[test]
fn an_even_opening_is_sometimes_answered_with_two_stones() {
    let answered = (0..12).find_map(|seed: u8| {
        let mut brain = Brain::started(&["--nodes", "40000", "--seed", &seed.to_string()]);
        let mut stones: Vec<Point> = brain.ask(&swap2board("")).split(' ').map(point).collect();
        let answer = brain.ask(&swap2board(&wuzi::game::format_pos(&stones)));
        let (fourth, fifth) = answer.split_once(' ')?;
        stones.extend([point(fourth), point(fifth)]);
        Some(stones)
    });
    assert_balanced(&answered.unwrap());
}

#[test]
fn yixins_first_step_places_three_stones() {
    let output = output(ARGS, "START 15 15 | yxswap2step1");
    let stone = |number: usize| {
        let prefix = format!("MESSAGE SWAP2 MOVE{number} ");
        point(&output[number + 1].strip_prefix(&prefix).unwrap().replace(' ', ","))
    };
    assert_eq!(output.len(), 5);
    assert_balanced(&[1, 2, 3].map(stone));
}

#[test]
fn yixins_later_steps_take_a_colour_and_make_no_move() {
    for (positions, answer) in [(GOOD_FOR_BLACK, "YES"), (GOOD_FOR_WHITE, "NO")] {
        for (round, pos) in (1..).zip(positions) {
            let script = format!("start 15 | {} | yxswap2step{}", yxboard(pos), round + 1);
            assert_eq!(output(ARGS, &script)[2..], [format!("MESSAGE SWAP2 SWAP{round} {answer}")]);
        }
    }
}
