//! The words for what a move does. Black is to move unless a case says otherwise.

use fastrand::Rng;

use super::*;
use crate::game::{Cell, Colour, Game, Point, Position, Rule, Size, parse_pos};

fn position(rule: Rule, black: &str, white: &str) -> Position {
    let mut position = Position::new(rule, Size::default());
    for (colour, stones) in [(Colour::Black, black), (Colour::White, white)] {
        for point in parse_pos(stones).unwrap() {
            position.put(point, Cell::Stone(colour)).unwrap();
        }
    }
    position
}

fn words(position: &Position, point: &str) -> String {
    let reasons = MoveExplainer::new(position).reasons(point.parse().unwrap());
    reasons.iter().map(Reason::to_string).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn check(black: &str, white: &str, point: &str, expected: &str) {
    assert_eq!(words(&position(Rule::Freestyle, black, white), point), expected);
}

#[test]
fn what_a_move_makes() {
    check("h8", "", "a1", "");
    check("h8", "", "i8", "makes an open two");
    check("h8 i9", "", "i8", "makes a double two");
    check("h8 i8", "g8", "j8", "makes a closed three");
    check("h8 i8", "", "j8", "makes an open three");
    check("h8 i8 j9 j10", "", "j8", "makes a double three");
    check("g8 h8 i8", "f8", "j8", "makes a four");
    check("g8 h8 i8 j9 j10", "f8", "j8", "makes a four-three");
    check("g8 h8 i8 j9 j10 j11", "f8 j12", "j8", "makes a double four");
    check("g8 h8 i8", "", "j8", "makes an open four");
    check("g8 h8 i8 k8", "a1 a2 a3 a4", "j8", "makes a five");
}

#[test]
fn what_a_quiet_move_threatens() {
    check("g8 h8 i8 j10", "f8", "j9", "makes a double two, threatens a four-three");
}

#[test]
fn defences_to_a_four() {
    check("g8", "h8 i8 j8 k8", "l8", "only defence to the four");
    check("g8", "h8 i8 j8 k8", "a1", "does not stop the four");
    check("", "h8 i8 j8 k8", "l8", "does not stop the four");
}

#[test]
fn defences_to_an_open_three() {
    check("", "h8 i8 j8", "g8", "stops the open three");
    check("", "h8 i8 j8", "f8", "does not stop the open three");
    check("f8", "h8 i8 j8", "l8", "stops the open three");
    // Two broken threes share their gap.
    check("", "g8 i8 j8 h7 h9 h10", "h8", "only defence to the open three");
    // Blocking at k8 leaves a four-three on g8.
    check("", "h8 i8 j8 g9 g10", "g8", "only defence to the open three");
}

#[test]
fn a_four_is_neither_a_defence_nor_a_neglect() {
    check("a1 a2 a3", "h8 i8 j8", "a4", "makes a four");
    check("b2 b3 b4", "h8 i8 j8", "b5", "makes an open four");
    check("g5 g6 g7 g3", "h8 i8 j8 g4", "g8", "makes a four, stops the open three");
}

#[test]
fn defences_to_what_is_yet_to_be_played() {
    check("f8", "g8 h8 i8 j9 j10", "j11", "stops the threatened four-three");
    check("", "h8 i8 j9 j10", "j8", "prevents a double three");
}

#[test]
fn renju_has_traps_dead_threes_and_forbidden_points() {
    let mut trap = position(Rule::Renju, "g8 i8 h7 h9 c3", "d4 e5 f6");
    assert_eq!(words(&trap, "h8"), "");
    trap.set_to_move(Colour::White);
    assert_eq!(words(&trap, "g7"), "makes a four whose block is forbidden");

    // The only way to an open four, k8, would make six in its column.
    let dead = position(Rule::Renju, "h8 i8 k5 k6 k7 k9 k10", "f8 k4");
    assert!(words(&dead, "j8").starts_with("makes a closed three"), "{}", words(&dead, "j8"));
}

#[test]
fn in_caro_a_flank_also_stops_a_four() {
    let position = position(Rule::Caro, "g8", "h8 i8 j8 k8");
    assert_eq!(words(&position, "l8"), "stops the four");
    assert_eq!(words(&position, "m8"), "stops the four");
}

fn fives(position: &Position, colour: Colour) -> usize {
    position.points_with(Cell::Empty).filter(|&p| position.winning_row(p, colour).is_some()).count()
}

/// What is said of fives and fours, against the plain rules.
fn check_against_rules(position: &Position, point: Point, reasons: &[Reason]) {
    let mover = position.to_move();
    let wins = position.winning_row(point, mover).is_some();
    assert_eq!(reasons.contains(&Reason(Relation::Makes, ThreatShape::Five)), wins);
    if wins || fives(position, mover) > 0 {
        return;
    }
    let mut after = position.clone();
    after.play(point).unwrap();
    let is_four = |&Reason(relation, shape): &Reason| {
        relation == Relation::Makes
            && (shape == ThreatShape::Four || shape >= ThreatShape::FourThree)
    };
    assert_eq!(reasons.iter().any(is_four), fives(&after, mover) > 0);
    let ignores = reasons.contains(&Reason(Relation::Ignores, ThreatShape::Four));
    assert_eq!(ignores, fives(&after, !mover) > 0);
}

#[test]
fn random_games_agree_with_the_plain_rules() {
    let mut rng = Rng::with_seed(3);
    for rule in Rule::ALL.into_iter().cycle().take(20) {
        let mut game = Game::new(rule, Size::square(8).unwrap());
        while game.outcome().is_none() {
            let moves: Vec<Point> = game.position().legal_moves().collect();
            let mut explainer = MoveExplainer::new(game.position());
            for &point in &moves {
                check_against_rules(game.position(), point, &explainer.reasons(point));
            }
            game.play(rng.choice(moves).unwrap()).unwrap();
        }
    }
}
