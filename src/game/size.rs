//! The shape of a board.

use std::fmt;
use std::str::FromStr;

use super::Point;

/// A board's width and height. It reads and prints as `15`, or as `20x15` when it is not square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// A size that no board has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad size {0}: a side is from {min} to {max} points", min = Size::MIN, max = Size::MAX)]
pub struct BadSize(String);

impl Size {
    /// The shortest side.
    pub const MIN: usize = 5;
    /// The longest side.
    pub const MAX: usize = 26;

    /// Checks a width and a height.
    pub fn new(width: i64, height: i64) -> Result<Self, BadSize> {
        let sides = Self::MIN as i64..=Self::MAX as i64;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width: width as u8, height: height as u8 })
        } else {
            Err(BadSize(format!("{width}x{height}")))
        }
    }

    /// Checks the side of a square board.
    pub fn square(side: i64) -> Result<Self, BadSize> {
        Self::new(side, side)
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of points.
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The point at these coordinates, if it is on the board.
    pub fn point(self, x: i64, y: i64) -> Option<Point> {
        let inside = (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y);
        inside.then(|| Point::new(x as usize, y as usize))
    }

    /// Whether `point` is on the board.
    pub const fn contains(self, point: Point) -> bool {
        point.x() < self.width() && point.y() < self.height()
    }

    /// The middle point, or the one below and right of the middle.
    pub const fn centre(self) -> Point {
        Point::new(self.width() / 2, self.height() / 2)
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height()).flat_map(move |y| (0..self.width()).map(move |x| Point::new(x, y)))
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 15, height: 15 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.width == self.height {
            write!(f, "{}", self.width)
        } else {
            write!(f, "{}x{}", self.width, self.height)
        }
    }
}

impl FromStr for Size {
    type Err = BadSize;

    fn from_str(text: &str) -> Result<Self, BadSize> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().map_err(|_| BadSize(format!("{text:?}")));
        Self::new(side(width)?, side(height)?)
    }
}
