//! The relevance zone, against every quiet move outside it.

use std::sync::atomic::AtomicBool;

use super::relevance_zone::{relevance_zone, with_stone};
use super::vcf_tree::VcfTree;
use crate::game::{Cell, Colour, Position, Rule, Size};
use crate::lines::{Board, Threat, Verdict};
use crate::solve::{SolveRequest, Solver};

/// Whether every move of `vcf` can be played, and leaves no other block than it knows.
fn still_wins(board: &mut Board, vcf: &VcfTree) -> bool {
    let attacker = board.to_move();
    if board.has(attacker, Threat::Five) {
        return true;
    }
    if !board.free().contains(vcf.point) || board.is_forbidden(vcf.point, attacker) {
        return false;
    }
    with_stone(board, vcf.point, attacker, |board| match board.verdict() {
        Verdict::Loss => true,
        Verdict::Forced(blocks) => blocks.into_iter().all(|block| {
            let known = vcf.blocks.iter().find(|(point, _)| *point == block);
            known.is_some_and(|(_, rest)| {
                with_stone(board, block, !attacker, |board| still_wins(board, rest))
            })
        }),
        Verdict::Win { .. } | Verdict::Open => false,
    })
}

/// Mostly black stones, so that renju has fouls for either side to meet.
fn scattered(rule: Rule, random: &mut fastrand::Rng) -> Position {
    let mut position = Position::new(rule, Size::square(10).unwrap());
    for point in position.size().points() {
        let colour = if random.u8(..5) < 3 { Colour::Black } else { Colour::White };
        if random.u8(..10) < 3 && position.winning_row(point, colour).is_none() {
            position.put(point, Cell::Stone(colour)).unwrap();
        }
    }
    position.set_to_move(Colour::ALL[random.usize(..2)]);
    position
}

#[test]
fn no_quiet_move_outside_the_zone_disturbs_the_chain() {
    let (mut random, mut solver, mut checked) = (fastrand::Rng::with_seed(1), Solver::default(), 0);
    let rules = Rule::ALL.into_iter().chain([Rule::Renju; 4]);
    for rule in rules.cycle().take(20_000) {
        let position = scattered(rule, &mut random);
        let request = SolveRequest { nodes: Some(300), ..SolveRequest::default() };
        solver.run(&position, &request, &AtomicBool::new(false), |search| {
            let Some(vcf) = search.any_vcf().filter(|vcf| vcf.plies > 1) else {
                return;
            };
            let (defender, board) = (!position.to_move(), &mut search.board);
            if board.has(defender, Threat::Five) {
                return;
            }
            let mut outside = board.free().clone();
            outside.subtract(&relevance_zone(board, &vcf));
            outside.subtract(&board.fours(defender).collect());
            for point in outside.iter() {
                if !board.is_forbidden(point, defender) {
                    board.pass();
                    board.make(point);
                    assert!(still_wins(board, &vcf), "{point} stops {} in {position:?}", vcf.point);
                    board.undo();
                    board.undo();
                    checked += 1;
                }
            }
        });
    }
    assert!(checked > 100_000, "{checked}");
}
