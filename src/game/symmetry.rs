//! The rotations and reflections of a board.

use super::{Cell, Point, Position, Size};

const MIRROR_COLUMNS: u8 = 1;
const MIRROR_ROWS: u8 = 2;
/// Exchanges rows and columns, after any mirroring.
const TRANSPOSE: u8 = 4;

/// A rotation or reflection of a board onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    size: Size,
    flips: u8,
}

impl Symmetry {
    /// Where `point` lands.
    pub fn apply(self, point: Point) -> Point {
        let (mut x, mut y) = (point.x(), point.y());
        if self.flips & MIRROR_COLUMNS != 0 {
            x = self.size.width() - 1 - x;
        }
        if self.flips & MIRROR_ROWS != 0 {
            y = self.size.height() - 1 - y;
        }
        if self.flips & TRANSPOSE != 0 { Point::new(y, x) } else { Point::new(x, y) }
    }

    /// The symmetry that takes every point back to where it came from.
    pub fn inverse(self) -> Self {
        // Only the two quarter turns are not their own inverses.
        let is_quarter_turn = self.flips & TRANSPOSE != 0 && self.flips.count_ones() == 2;
        let flips = if is_quarter_turn { MIRROR_COLUMNS | MIRROR_ROWS } else { 0 };
        Self { flips: self.flips ^ flips, ..self }
    }
}

impl Size {
    /// The eight symmetries of a square board or the four of an oblong one, the identity first.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        let count = if self.width() == self.height() { 8 } else { 4 };
        (0..count).map(move |flips| Symmetry { size: self, flips })
    }
}

impl Position {
    /// The symmetries that leave every stone and wall as it is, the identity first. Two moves that
    /// one of them maps onto each other are the same move.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        self.size().symmetries().filter(|symmetry| {
            self.occupied().all(|(point, cell)| self.cell(symmetry.apply(point)) == cell)
        })
    }

    /// The stones and walls on the board, row by row.
    pub fn occupied(&self) -> impl Iterator<Item = (Point, Cell)> {
        let cells = self.size().points().map(|point| (point, self.cell(point)));
        cells.filter(|&(_, cell)| cell != Cell::Empty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Rule};

    #[test]
    fn the_inverse_takes_every_point_back() {
        for size in [Size::default(), Size::new(6, 9).unwrap()] {
            for symmetry in size.symmetries() {
                let there_and_back = |point| symmetry.inverse().apply(symmetry.apply(point));
                assert!(size.points().all(|point| there_and_back(point) == point), "{symmetry:?}");
            }
        }
    }

    #[test]
    fn stones_break_the_symmetries_of_the_board() {
        for (pos, count) in [("", 8), ("h8", 8), ("h8h9", 2), ("h8i9j10", 2), ("h8h9i9", 1)] {
            let game = Game::from_pos(Rule::Renju, Size::default(), pos).unwrap();
            assert_eq!(game.position().symmetries().count(), count, "{pos}");
        }
    }
}
