//! The relevance zone of a VCF: the points where one more stone of the defender might stop it.
//!
//! A move outside the zone that is not itself a four leaves every move of the VCF as it was, so
//! it need not be searched. A point too many costs time; one too few would give a false proof.

use super::vcf_tree::VcfTree;
use crate::game::{Colour, Direction, Point};
use crate::lines::{Board, LineThreat, PointSet};

/// The relevance zone of a VCF of the side to move. The board is left as it was.
pub(super) fn relevance_zone(board: &mut Board, vcf: &VcfTree) -> PointSet {
    let mut zone = PointSet::default();
    add_vcf(board, vcf, &mut zone);
    zone
}

fn add_vcf(board: &mut Board, vcf: &VcfTree, zone: &mut PointSet) {
    let (attacker, four) = (board.to_move(), vcf.point);
    zone.insert(four);
    if !board.is_surely_allowed(four, attacker) {
        add_foul_changers(board, four, !attacker, zone);
    }
    for line in board.lines_with(four, attacker, LineThreat::Four) {
        if board.rule().is_caro() {
            // A stone on one flank makes the other flank a block.
            zone.extend(along(board, four, line));
        } else {
            zone.extend(board.raisers(four, line, attacker).points(four, line));
        }
    }

    board.make(four);
    if vcf.blocks.is_empty() {
        for forbidden in board.blocks() {
            add_foul_changers(board, forbidden, !attacker, zone);
        }
    }
    for (block, rest) in &vcf.blocks {
        let is_three = |line| board.line_threat(*block, line, !attacker) >= LineThreat::Three;
        let threes = Direction::ALL.map(|line| is_three(line).then_some(line));
        board.make(*block);
        // With a stone on one of these points, the block would be a counter-four.
        for line in threes.into_iter().flatten() {
            let is_four =
                |&point: &Point| board.line_threat(point, line, !attacker) >= LineThreat::Four;
            zone.extend(along(board, *block, line).filter(is_four));
        }
        add_vcf(board, rest, zone);
        board.undo();
    }
    board.undo();
}

/// Adds the points where a stone of `colour` changes whether `point` is forbidden to Black.
fn add_foul_changers(board: &mut Board, point: Point, colour: Colour, zone: &mut PointSet) {
    let mut suspects = PointSet::default();
    add_bearing_on(board, point, &mut suspects);
    suspects.remove(point);
    suspects.intersect(board.free());
    let forbidden = board.is_forbidden(point, Colour::Black);
    for suspect in suspects.iter() {
        let is_forbidden = |board: &mut Board| board.is_forbidden(point, Colour::Black);
        if with_stone(board, suspect, colour, is_forbidden) != forbidden {
            zone.insert(suspect);
        }
    }
}

/// Adds all that the foul on `point` can depend on: its lines and, if it has two threes, whatever
/// the fouls on their ends depend on.
fn add_bearing_on(board: &mut Board, point: Point, points: &mut PointSet) {
    let (mut threes, mut ends) = (0, PointSet::default());
    for line in Direction::ALL {
        points.extend(along(board, point, line));
        if board.line_threat(point, line, Colour::Black) == LineThreat::OpenThree {
            threes += 1;
            ends.extend(board.raisers(point, line, Colour::Black).points(point, line));
        }
    }
    if threes >= 2 {
        with_stone(board, point, Colour::Black, |board| {
            ends.iter().for_each(|end| add_bearing_on(board, end, points));
        });
    }
}

/// Looks at the board with a stone of `colour` on `point`, whoever is to move.
pub(super) fn with_stone<T>(
    board: &mut Board,
    point: Point,
    colour: Colour,
    look: impl FnOnce(&mut Board) -> T,
) -> T {
    let out_of_turn = board.to_move() != colour;
    if out_of_turn {
        board.pass();
    }
    board.make(point);
    let seen = look(board);
    board.undo();
    if out_of_turn {
        board.undo();
    }
    seen
}

/// The free points of a line that can share a window with `point`, or flank one.
pub(super) fn along(board: &Board, point: Point, line: Direction) -> impl Iterator<Item = Point> {
    (-5..=5).map(move |steps| point.step(line, steps)).filter(|&near| board.free().contains(near))
}
