//! Colours, set-up positions and the commands that change the board.

use wuzi::game::{Game, Rule, Size};

use crate::support::*;

/// Lines of a block for these points.
fn stones(pos: &str, field: u8) -> String {
    points(pos).into_iter().map(|point| format!("{},{field} | ", xy(point))).collect()
}

#[test]
fn whole_games_are_legal_on_odd_boards() {
    let mut brain = Brain::new(&["--nodes", "300"]);
    for (rule, (width, height)) in
        Rule::ALL.into_iter().zip([(5, 5), (26, 7), (6, 26), (9, 8), (7, 7)])
    {
        let mut game = Game::new(rule, Size::new(width, height).unwrap());
        let start = format!("RECTSTART {width},{height} | INFO rule {}", rule.code());
        assert_eq!(brain.ask(&start), "OK");
        game.play(brain.ask_move("BEGIN")).unwrap();
        play_on(&mut brain, &mut game, "", 100);
        assert!(game.outcome().is_some());
    }
    brain.end();
}

#[test]
fn the_counts_tell_the_colours_or_else_the_first_stone_is_black() {
    // Six in a row at f8 wins for White, and is forbidden to Black.
    let own = stones("c8d8e8g8h8", 1);
    let is_white = |own_first: bool, theirs: &str| {
        let theirs = stones(theirs, 2);
        let body = if own_first { format!("{own}{theirs}") } else { format!("{theirs}{own}") };
        let mut brain = Brain::started(SHORT);
        brain.ask(&format!("INFO rule 4 | BOARD | {body}DONE")) == "5,7"
    };
    for own_first in [true, false] {
        assert!(!is_white(own_first, "a1c1e1g1i1"));
        assert!(is_white(own_first, "a1c1e1g1i1k1"));
        assert_eq!(is_white(own_first, "a1"), !own_first);
    }
}

#[test]
fn either_side_may_move_after_yxboard() {
    let fours = format!("YXBOARD | {}{}DONE", stones("a1b1c1d1", 2), stones("a15b15c15d15", 1));
    let mut brain = Brain::started(SHORT);
    assert_eq!(brain.ask(&format!("{fours} | TURN 7,7")), "4,14");
    assert_eq!(brain.ask(&format!("{fours} | BEGIN")), "4,14");
    let uneven = format!("YXBOARD | {}{}DONE", stones("a15b15c15d15", 1), stones("a1b1c1", 2));
    assert_eq!(brain.ask(&format!("{uneven} | BEGIN")), "4,14");
    brain.end();
}

#[test]
fn dead_stones_block_both_sides() {
    let (dead, own, theirs) =
        (stones("e8f8g8h8i8", 3), stones("j8k8l8m8", 1), stones("a8b8c8d8", 2));
    let request = format!("INFO rule 2 | BOARD | {dead}{own}{theirs}DONE");
    assert_eq!(Brain::started(SHORT).ask(&request), "13,7");
}

#[test]
fn a_five_on_the_board_does_not_end_play() {
    let request = format!("BOARD | {}{}DONE", stones("a1b1c1d1e1", 2), stones("a9b9c9d9", 1));
    assert_eq!(Brain::started(SHORT).ask(&request), "4,8");
}

#[test]
fn only_a_position_with_no_legal_point_is_refused() {
    let all_but_one: String = (1..25).map(|n| format!("{},{},3 | ", n % 5, n / 5)).collect();
    let script = format!("START 5 | YXBOARD | {all_but_one}DONE | TURN 0,0 | BEGIN | BEGIN");
    let full = "ERROR no legal point is left";
    assert_eq!(replies(SHORT, &script), ["OK", full, "0,0", full]);
}

#[test]
fn stones_are_taken_back_in_any_order_even_with_a_handicap() {
    let set_up = format!("BOARD | {}{}DONE", stones("h8k11d12", 2), stones("g7", 1));
    for newest_first in [true, false] {
        let mut brain = Brain::started(SHORT);
        brain.ask(&set_up);
        let answer = brain.ask("TURN 14,0");
        let order = if newest_first { [&*answer, "14,0"] } else { ["14,0", &*answer] };
        for at in order {
            assert_eq!(brain.ask(&format!("TAKEBACK {at}")), "OK");
        }
        assert_eq!(brain.ask("TURN 14,0"), answer);
    }
}

#[test]
fn play_puts_down_the_engines_stone() {
    let script = format!("START 15 | {} | PLAY 3,0 | TURN 9,9", yxboard("a1h8b1h12c1l8"));
    assert_eq!(replies(SHORT, &script), ["OK", "3,0", "4,0"]);
}

#[test]
fn a_forbidden_point_is_accepted_from_the_opponent_but_never_played() {
    let set_up = format!("START 15 | INFO rule 4 | {}", yxboard("h8h9i7i9h10i6i11i12"));
    let replies = replies(SHORT, &format!("{set_up} | PLAY 6,8 | TURN 6,8"));
    assert!(replies[1].starts_with("ERROR 6,8 is forbidden"), "{replies:?}");
    assert_ne!(xy(point(&replies[2])), "6,8");
}
