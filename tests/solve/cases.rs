//! Positions that each turn on one point of the rules.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use wuzi::game::{Cell, Colour, Game, Point, Position, Rule, Size, format_pos, parse_pos};
use wuzi::solve::{SolveAnswer, SolveRequest, Solver, WinKind};

use crate::checker::{self, Refutation};
use crate::{NO_STOP, request, solve};

fn game(rule: Rule, pos: &str) -> Position {
    Game::from_pos(rule, Size::default(), pos).unwrap().position().clone()
}

fn set_up(rule: Rule, to_move: Colour, black: &str, white: &str) -> Position {
    let mut position = Position::new(rule, Size::default());
    for (colour, stones) in Colour::ALL.into_iter().zip([black, white]) {
        for point in parse_pos(stones).unwrap() {
            position.put(point, Cell::Stone(colour)).unwrap();
        }
    }
    position.set_to_move(to_move);
    position
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn shortest_line(position: &Position, kind: WinKind) -> String {
    let mut solver = Solver::default();
    let answer = solver.solve(
        position,
        &SolveRequest { shortest: true, ..request(kind, 100_000) },
        &NO_STOP,
    );
    let Some(win) = answer.win() else { return answer.name().to_owned() };
    checker::verify(&mut solver, position, kind, win);
    format_pos(&win.line)
}

/// Black wins by threats, in over ten moves.
fn hard() -> Position {
    game(Rule::Renju, "i7h8f6j7f8g6i9f7")
}

#[test]
fn six_in_a_row_wins_only_in_freestyle() {
    let six = |rule| shortest_line(&game(rule, "c8a1d8c1e8e1g8g1h8o15"), WinKind::Vcf);
    assert_eq!([Rule::Freestyle, Rule::Standard, Rule::Renju].map(six), ["f8", "none", "none"]);
}

#[test]
fn a_five_that_is_blocked_at_both_ends_does_not_win_in_caro() {
    let five = |rule| solve(&set_up(rule, Colour::Black, "g8h8i8j8", "f8l8"), WinKind::Vcf).name();
    assert_eq!([Rule::Standard, Rule::Caro, Rule::Caro6].map(five), ["win", "none", "none"]);
}

#[test]
fn an_open_four_can_be_stopped_in_caro() {
    let position = game(Rule::Caro, "g8e8h8a1i8c1j8");
    let defences = Solver::default().defences(&position, &request(WinKind::Vcf, 100_000), &NO_STOP);
    assert_eq!(defences.holding, [point("k8")]);
}

#[test]
fn an_overline_is_no_threat_in_standard() {
    let position = |rule| game(rule, "h8h9i8h10g8h11j13h12g14h14i15");
    assert_eq!(shortest_line(&position(Rule::Freestyle), WinKind::Vct), "h13");
    let request = request(WinKind::Vcf, 100_000);
    let defences = Solver::default().defences(&position(Rule::Standard), &request, &NO_STOP);
    assert_eq!(format_pos(&defences.holding), "f8j8");
}

#[test]
fn white_wins_by_a_four_whose_block_is_forbidden() {
    let position = |rule| set_up(rule, Colour::White, "f8g8h6h7m13", "j10k11l12");
    assert_eq!(shortest_line(&position(Rule::Renju), WinKind::Vcf), "i9");
    let win = solve(&position(Rule::Renju), WinKind::Vcf).win().cloned().unwrap();
    assert_eq!((win.forbidden_block, win.plies), (Some(point("h8")), 3));
    assert_eq!(solve(&position(Rule::Standard), WinKind::Vcf), SolveAnswer::None);
}

#[test]
fn black_may_not_win_by_a_double_four_in_renju() {
    let position = |rule| set_up(rule, Colour::Black, "a1b1c1d2d3d4", "d6");
    assert_eq!(shortest_line(&position(Rule::Standard), WinKind::Vcf).len(), "d1e1d5".len());
    assert_eq!(solve(&position(Rule::Renju), WinKind::Vcf), SolveAnswer::None);
}

#[test]
fn a_counter_four_stops_a_four_three() {
    let position = |white| set_up(Rule::Freestyle, Colour::Black, "e8f8g8h6h7", white);
    assert!(shortest_line(&position("d8"), WinKind::Vcf).starts_with("h8i8"));
    assert_eq!(solve(&position("d8i9i10i11"), WinKind::Vcf), SolveAnswer::None);
}

#[test]
fn the_defences_to_an_open_three_are_its_ends_and_a_four_only_delays() {
    let position = set_up(Rule::Freestyle, Colour::White, "g8h8i8", "a1b1c1");
    let defences =
        Solver::default().defences(&position, &request(WinKind::Vct, 1_000_000), &NO_STOP);
    assert_eq!(defences.threat.win().map(|win| win.plies), Some(3));
    assert_eq!(format_pos(&defences.holding), "f8j8");
    assert_eq!(format_pos(&defences.delaying), "d1e1");
    assert_eq!(defences.unknown, []);
}

#[test]
fn every_limit_gives_unknown_and_never_none() {
    let timed = SolveRequest { time: Some(Duration::ZERO), ..SolveRequest::default() };
    for (request, stop) in
        [(request(WinKind::Vct, 1), false), (timed, false), (SolveRequest::default(), true)]
    {
        let stop = AtomicBool::new(stop);
        assert_eq!(Solver::default().solve(&hard(), &request, &stop), SolveAnswer::Unknown);
    }
}

#[test]
fn an_empty_board_and_a_full_one_have_no_win() {
    let mut position = Position::new(Rule::Renju, "26".parse().unwrap());
    assert_eq!(solve(&position, WinKind::Vct), SolveAnswer::None);
    position.size().points().for_each(|point| position.put(point, Cell::Wall).unwrap());
    assert_eq!(solve(&position, WinKind::Vct), SolveAnswer::None);
}

#[test]
fn the_checker_refutes_a_false_win() {
    let position = set_up(Rule::Freestyle, Colour::Black, "a8b8c8", "");
    let check =
        |kind, name| checker::check_move(&mut Solver::default(), &position, kind, point(name));
    assert_eq!(check(WinKind::Vcf, "d8"), Err(Refutation("no way on", parse_pos("d8e8").unwrap())));
    assert_eq!(check(WinKind::Vcf, "d9"), Err(Refutation("not a four", vec![point("d9")])));
}

#[test]
fn a_table_that_overflows_gives_the_same_answers() {
    let request = request(WinKind::Vct, 5_000_000);
    let (mut small, mut large) = (Solver::with_memory(0), Solver::default());
    checker::check_line(&hard(), small.solve(&hard(), &request, &NO_STOP).win().unwrap());
    for solver in [&mut small, &mut large] {
        let position = game(Rule::Freestyle, "h8i7g7i9h6h7");
        assert_eq!(solver.solve(&position, &request, &NO_STOP), SolveAnswer::None);
    }
    assert_ne!(small.nodes(), large.nodes(), "the small table never filled");
}
