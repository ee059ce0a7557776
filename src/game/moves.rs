//! What a side can do with its turn.

use std::fmt;

use super::{Point, Symmetry};

/// A stone or a pass. It reads and prints in pos notation, as `h8` or `pass`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// A stone of the side to move goes on this point.
    Stone(Point),
    /// The turn goes to the opponent. Two passes in a row are a draw.
    Pass,
}

impl Move {
    /// Where the stone goes, unless this is a pass.
    pub const fn point(self) -> Option<Point> {
        match self {
            Self::Stone(point) => Some(point),
            Self::Pass => None,
        }
    }

    /// This move on a board that has been turned or mirrored.
    pub fn under(self, symmetry: Symmetry) -> Self {
        self.point().map_or(Self::Pass, |point| Self::Stone(symmetry.apply(point)))
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self::Stone(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stone(point) => point.fmt(f),
            Self::Pass => f.write_str("pass"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
