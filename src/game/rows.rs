//! Which edge the rows are counted from, and the names that points have as a result.

use std::fmt;
use std::str::FromStr;

use super::{BadGame, Game, IllegalMove, Move, Point, Position, Size};

/// The edge at which row 1 lies. It reads and prints as `top` or `bottom`.
///
/// It changes what points are called, never where they lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rows {
    /// As in Gomocup's judge and c-gomoku-cli, and as a [`Point`] prints.
    #[default]
    Top,
    /// As in renju books, RenLib, renju.net and Yixin-Board.
    Bottom,
}

/// Text that names no edge to count rows from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rows are counted from the top or the bottom, not from {0:?}")]
pub struct UnknownRows(String);

impl Rows {
    /// Both edges.
    pub const ALL: [Self; 2] = [Self::Top, Self::Bottom];

    /// The name that people type.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Top => "top",
            Self::Bottom => "bottom",
        }
    }

    /// How the points of a board of this size are named.
    pub const fn on(self, size: Size) -> PointNaming {
        PointNaming { rows: self, size }
    }
}

impl fmt::Display for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rows {
    type Err = UnknownRows;

    fn from_str(text: &str) -> Result<Self, UnknownRows> {
        let named = |rows: &Self| text.trim().eq_ignore_ascii_case(rows.name());
        Self::ALL.into_iter().find(named).ok_or_else(|| UnknownRows(text.to_owned()))
    }
}

/// The names of the points of one board.
///
/// Games, trees and the engine hold places, counted from the top. Whatever is about to be shown,
/// or has just been parsed, goes through [`PointNaming::translate`] once. So no code that prints,
/// parses or serialises points has to know about rows.
///
/// ```
/// use wuzi::game::{Point, Rows, Size};
///
/// let naming = Rows::Bottom.on(Size::default());
/// let place = naming.translate("h9".parse::<Point>()?);
/// assert_eq!(place, Point::new(7, 6));
/// assert_eq!(naming.translate(place).to_string(), "h9");
/// # Ok::<(), wuzi::game::BadPos>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PointNaming {
    rows: Rows,
    size: Size,
}

impl PointNaming {
    /// Turns places into the points that print as their names, and parsed names into places. A
    /// point off the board stays as it is, so that an error can quote it.
    pub fn translate<T: HasPoints>(self, value: T) -> T {
        let mirror = |point: Point| match self.size.contains(point) {
            true => Point::new(point.x(), self.size.height() - 1 - point.y()),
            false => point,
        };
        match self.rows {
            Rows::Top => value,
            Rows::Bottom => value.map_points(&mirror),
        }
    }
}

/// A value that holds points, and so can be given to [`PointNaming::translate`].
pub trait HasPoints {
    /// The value with each of its points replaced. `map` is a symmetry of the board.
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self;
}

impl HasPoints for Point {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        map(self)
    }
}

impl HasPoints for Move {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        self.point().map_or(Self::Pass, |point| map(point).into())
    }
}

impl<T: HasPoints> HasPoints for Option<T> {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        self.map(|value| value.map_points(map))
    }
}

impl<T: HasPoints> HasPoints for Vec<T> {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        self.into_iter().map(|value| value.map_points(map)).collect()
    }
}

impl HasPoints for Position {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        let mut mapped = self.clone();
        self.size().points().for_each(|point| _ = mapped.replace(map(point), self.cell(point)));
        mapped
    }
}

impl HasPoints for Game {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        Self::replay(self.start().map_points(map), &self.moves().to_vec().map_points(map))
            .expect("the rules are symmetrical")
    }
}

impl HasPoints for IllegalMove {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        match self {
            Self::OffBoard(point) => Self::OffBoard(point),
            Self::Taken(point) => Self::Taken(map(point)),
            Self::Forbidden(point, foul) => Self::Forbidden(map(point), foul),
            Self::GameOver(played) => Self::GameOver(played.map_points(map)),
        }
    }
}

impl HasPoints for BadGame {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Move(number, cause) => Self::Move(number, cause.map_points(map)),
            Self::Notation(_) => self,
        }
    }
}
