//! The points where one more stone of the defender might stop a win by fours.
//!
//! A move outside the zone that is not itself a four leaves every move of the chain as it was, so
//! it need not be searched. A point too many costs time; one too few would give a false proof.

use super::fours::Chain;
use crate::game::{Colour, Direction, Point};
use crate::lines::{Board, LineThreat, PointSet};

/// The zone of a `chain` of the side to move. The board is left as it was.
pub(super) fn zone(board: &mut Board, chain: &Chain) -> PointSet {
    let mut zone = PointSet::default();
    add_chain(board, chain, &mut zone);
    zone
}

fn add_chain(board: &mut Board, chain: &Chain, zone: &mut PointSet) {
    let (attacker, four) = (board.to_move(), chain.point);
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
    if chain.blocks.is_empty() {
        for forbidden in board.blocks() {
            add_foul_changers(board, forbidden, !attacker, zone);
        }
    }
    for (block, rest) in &chain.blocks {
        let is_three = |line| board.line_threat(*block, line, !attacker) >= LineThreat::Three;
        let threes = Direction::ALL.map(|line| is_three(line).then_some(line));
        board.make(*block);
        // With a stone on one of these points, the block would be a counter-four.
        for line in threes.into_iter().flatten() {
            let is_four =
                |&point: &Point| board.line_threat(point, line, !attacker) >= LineThreat::Four;
            zone.extend(along(board, *block, line).filter(is_four));
        }
        add_chain(board, rest, zone);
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
fn with_stone<T>(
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

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::game::{Cell, Position, Rule, Size};
    use crate::lines::{Threat, Verdict};
    use crate::solve::{Request, Solver};

    /// Whether every move of `chain` can be played, and leaves no other block than it knows.
    fn still_wins(board: &mut Board, chain: &Chain) -> bool {
        let attacker = board.to_move();
        if board.has(attacker, Threat::Five) {
            return true;
        }
        if !board.free().contains(chain.point) || board.is_forbidden(chain.point, attacker) {
            return false;
        }
        with_stone(board, chain.point, attacker, |board| match board.verdict() {
            Verdict::Loss => true,
            Verdict::Forced(blocks) => blocks.into_iter().all(|block| {
                let known = chain.blocks.iter().find(|(point, _)| *point == block);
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
        let (mut random, mut solver, mut checked) =
            (fastrand::Rng::with_seed(1), Solver::default(), 0);
        let rules = Rule::ALL.into_iter().chain([Rule::Renju; 4]);
        for rule in rules.cycle().take(20_000) {
            let position = scattered(rule, &mut random);
            let request = Request { nodes: Some(300), ..Request::default() };
            solver.run(&position, &request, &AtomicBool::new(false), |search| {
                let Some(chain) = search.any_chain().filter(|chain| chain.plies > 1) else {
                    return;
                };
                let (defender, board) = (!position.to_move(), &mut search.board);
                if board.has(defender, Threat::Five) {
                    return;
                }
                let mut outside = board.free().clone();
                outside.subtract(&zone(board, &chain));
                outside.subtract(&board.fours(defender).collect());
                for point in outside.iter() {
                    if !board.is_forbidden(point, defender) {
                        board.pass();
                        board.make(point);
                        assert!(
                            still_wins(board, &chain),
                            "{point} stops {} in {position:?}",
                            chain.point
                        );
                        board.undo();
                        board.undo();
                        checked += 1;
                    }
                }
            });
        }
        assert!(checked > 100_000, "{checked}");
    }
}
