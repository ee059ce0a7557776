//! A bitboard: a set of points, as bits.

use std::ops::Range;

use crate::game::Point;

/// A set of points that is quick to change, to test for emptiness, and to walk row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PointSet {
    rows: [u32; Point::STRIDE],
    /// A bit for each row that is not empty.
    used: u32,
}

impl PointSet {
    /// Whether the set holds no point.
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// How many points the set holds.
    pub fn len(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Whether the set holds `point`.
    pub fn contains(&self, point: Point) -> bool {
        self.rows[point.y()] >> point.x() & 1 != 0
    }

    /// A bit for each column in which the set holds a point of these `rows`.
    #[inline(always)]
    pub fn columns_in(&self, rows: Range<usize>) -> u32 {
        self.rows[rows].iter().fold(0, |columns, row| columns | row)
    }

    /// Adds `point`.
    pub fn insert(&mut self, point: Point) {
        self.rows[point.y()] |= 1 << point.x();
        self.used |= 1 << point.y();
    }

    /// Takes `point` out.
    pub fn remove(&mut self, point: Point) {
        self.rows[point.y()] &= !(1 << point.x());
        self.used &= !(u32::from(self.rows[point.y()] == 0) << point.y());
    }

    /// Keeps only the points that `other` holds too.
    pub fn intersect(&mut self, other: &Self) {
        self.mask_rows(|y| other.rows[y]);
    }

    /// Takes out the points of `other`.
    pub fn subtract(&mut self, other: &Self) {
        self.mask_rows(|y| !other.rows[y]);
    }

    fn mask_rows(&mut self, mask: impl Fn(usize) -> u32) {
        for y in Bits(self.used.into()) {
            self.rows[y] &= mask(y);
            self.used &= !(u32::from(self.rows[y] == 0) << y);
        }
    }

    /// The points, row by row.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Point> {
        let (mut rows, mut columns, mut y) = (Bits(self.used.into()), Bits(0), 0);
        std::iter::from_fn(move || {
            if columns.0 == 0 {
                y = rows.next()?;
                columns = Bits(self.rows[y].into());
            }
            columns.next().map(|x| Point::from_index(y * Point::STRIDE + x))
        })
    }

    /// The points of `within` that are up to `SQUARE` king's moves from one of this set, or up to
    /// `LINE` steps from one along a line.
    pub fn surroundings<const SQUARE: usize, const LINE: usize>(&self, within: &Self) -> Self {
        // Spare rows above and below save a test at each edge.
        const MARGIN: usize = 5;
        let mut spread = [0; Point::STRIDE + 2 * MARGIN];
        for y in Bits(self.used.into()) {
            let row = self.rows[y];
            let wide = |reach| (1..=reach).fold(row, |wide, by| wide | row << by | row >> by);
            spread[MARGIN + y] |= wide(LINE);
            for by in 1..=LINE {
                let bits = if by <= SQUARE { wide(SQUARE) } else { row | row << by | row >> by };
                spread[MARGIN + y - by] |= bits;
                spread[MARGIN + y + by] |= bits;
            }
        }
        let mut near = within.clone();
        near.mask_rows(|y| spread[MARGIN + y]);
        near
    }
}

impl Extend<Point> for PointSet {
    fn extend<T: IntoIterator<Item = Point>>(&mut self, points: T) {
        points.into_iter().for_each(|point| self.insert(point));
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<T: IntoIterator<Item = Point>>(points: T) -> Self {
        let mut set = Self::default();
        set.extend(points);
        set
    }
}

/// The places of a word's set bits, lowest first.
pub struct Bits(pub u64);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(place)
    }
}
