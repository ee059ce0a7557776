//! Moves that are mirror images of each other in a symmetrical position, and so are one move.

use super::Request;
use crate::game::{Point, Position};

impl Position {
    /// The other points on which a move is the same as on `point`, by symmetry, in order.
    pub fn twins(&self, point: Point) -> Vec<Point> {
        let mut twins: Vec<Point> = self.symmetries().map(|mirror| mirror.apply(point)).collect();
        twins.retain(|&twin| twin != point);
        twins.sort_unstable();
        twins.dedup();
        twins
    }
}

impl Request {
    /// Also excludes all but one of each set of twins, so that every line has a distinct move.
    pub(crate) fn without_twins(mut self, position: &Position) -> Self {
        if position.legal_moves().all(|point| self.excluded.contains(&point)) {
            self.excluded.clear();
        }
        if position.symmetries().count() > 1 {
            for point in position.legal_moves() {
                if !self.excluded.contains(&point) {
                    self.excluded.extend(position.twins(point));
                }
            }
        }
        self
    }
}
