//! Points and the lines through them.

use std::fmt;

use super::Size;

/// A crossing of the board, counted from 0 at the top left. It prints in pos notation, as `h8`.
///
/// Points lie on a 32 by 32 grid that wraps around. The largest board leaves six spare rows and
/// columns, so up to six steps from a point of the board never come back on at the other side.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(u16);

impl Point {
    /// The side of the grid.
    pub const STRIDE: usize = 32;
    /// The length of an array that every [`Point::index`] fits.
    pub const COUNT: usize = Self::STRIDE * Self::STRIDE;

    /// The point in column `x` and row `y`. Use [`Size::point`] for numbers that come from outside.
    ///
    /// # Panics
    /// If it lies outside the largest board.
    pub const fn new(x: usize, y: usize) -> Self {
        assert!(x < Size::MAX && y < Size::MAX);
        Self::from_index(y * Self::STRIDE + x)
    }

    /// The inverse of [`Point::index`].
    pub const fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u16)
    }

    /// The place in the grid, row by row.
    pub const fn index(self) -> usize {
        // Already in range: the remainder lets the compiler drop bounds checks.
        self.0 as usize % Self::COUNT
    }

    /// The column.
    pub const fn x(self) -> usize {
        self.index() % Self::STRIDE
    }

    /// The row.
    pub const fn y(self) -> usize {
        self.index() / Self::STRIDE
    }

    /// The point `steps` along a line, which may be off the board.
    pub const fn step(self, direction: Direction, steps: i32) -> Self {
        Self::from_index((self.0 as i32 + direction.stride() * steps) as usize)
    }

    /// How many king's moves away `other` is.
    pub fn distance(self, other: Self) -> usize {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }
}

impl From<Point> for wuzi_protocol::Coord {
    fn from(point: Point) -> Self {
        Self { x: point.x() as i64, y: point.y() as i64 }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.x() as u8), self.y() + 1)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the right.
    Row,
    /// Down.
    Column,
    /// Down and to the right.
    Diagonal,
    /// Down and to the left.
    Antidiagonal,
}

impl Direction {
    /// All four, straight ones first.
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::Antidiagonal];

    /// How much one step adds to a point's index.
    pub const fn stride(self) -> i32 {
        let down = Point::STRIDE as i32;
        match self {
            Self::Row => 1,
            Self::Column => down,
            Self::Diagonal => down + 1,
            Self::Antidiagonal => down - 1,
        }
    }
}
