//! Black's forbidden points, straight from their definition.

use std::fmt;

use super::Colour::Black;
use super::{Cell, Direction, Point, Position};

/// Why renju forbids a point to Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours, on two lines or on one.
    DoubleFour,
    /// Two threes that can each become a straight four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

/// The foul that Black would commit on the free `point`. An exact five is never one.
pub(super) fn foul(position: &Position, point: Point) -> Option<Foul> {
    if !has_four_nearby(position, point) || position.winning_row(point, Black).is_some() {
        return None;
    }
    let after = with_black(position, point);
    let lines = || Direction::ALL.into_iter();
    if lines().map(|line| after.run(point, line, Black)).any(|(back, ahead)| back + ahead >= 5) {
        Some(Foul::Overline)
    } else if lines().map(|line| fours(&after, point, line)).sum::<usize>() >= 2 {
        Some(Foul::DoubleFour)
    } else {
        let threes = |real| lines().filter(|&line| is_three(&after, point, line, real)).count();
        // The cheap count comes first, or the recursion would follow every lone three.
        (threes(false) >= 2 && threes(true) >= 2).then_some(Foul::DoubleThree)
    }
}

/// Every foul takes four black stones within four steps along the point's lines. Most points lack
/// them, and are spared the rest of the definition.
fn has_four_nearby(position: &Position, point: Point) -> bool {
    let is_black = |line, steps| position.cell(point.step(line, steps)) == Cell::Stone(Black);
    let on_line = |line| (-4..5).filter(|&steps| is_black(line, steps)).count();
    Direction::ALL.into_iter().map(on_line).sum::<usize>() >= 4
}

fn with_black(position: &Position, point: Point) -> Position {
    let mut after = position.clone();
    after.put(point, Cell::Stone(Black)).expect("the point is free");
    after
}

/// The free points at the two ends of the black run through `point`.
fn free_ends(position: &Position, point: Point, line: Direction) -> impl Iterator<Item = Point> {
    let (back, ahead) = position.run(point, line, Black);
    let ends = [point.step(line, -back - 1), point.step(line, ahead + 1)];
    ends.into_iter().filter(|&end| position.cell(end) == Cell::Empty)
}

fn five_points(position: &Position, point: Point, line: Direction) -> usize {
    free_ends(position, point, line).filter(|&end| position.wins_along(end, line, Black)).count()
}

fn is_straight_four(position: &Position, point: Point, line: Direction) -> bool {
    let (back, ahead) = position.run(point, line, Black);
    back + ahead == 3 && five_points(position, point, line) == 2
}

/// A straight four has two five points, but is one four.
fn fours(position: &Position, point: Point, line: Direction) -> usize {
    if is_straight_four(position, point, line) { 1 } else { five_points(position, point, line) }
}

/// Whether one more stone makes a straight four. For a `real` three that stone must be allowed,
/// and, as the Gomocup judge rules, must not make a five on another line.
fn is_three(position: &Position, point: Point, line: Direction, real: bool) -> bool {
    free_ends(position, point, line).any(|end| {
        let (back, ahead) = position.run(end, line, Black);
        back + ahead == 3
            && is_straight_four(&with_black(position, end), point, line)
            && (!real
                || position.winning_row(end, Black).is_none() && foul(position, end).is_none())
    })
}
