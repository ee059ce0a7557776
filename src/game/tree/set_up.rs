//! Changes to the board that are not moves.

use crate::game::{Cell, Colour, Point, Position};

/// Stones and walls that are put on the board or taken off it, and who moves next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetUp {
    /// What stands on these points afterwards, whatever stood there before.
    pub changes: Vec<(Point, Cell)>,
    /// The side that moves next.
    pub to_move: Colour,
}

impl SetUp {
    /// The set-up that turns `before` into `after`, a position of the same size.
    pub fn between(before: &Position, after: &Position) -> Self {
        let changed =
            after.size().points().filter(|&point| before.cell(point) != after.cell(point));
        let changes = changed.map(|point| (point, after.cell(point))).collect();
        Self { changes, to_move: after.to_move() }
    }

    /// Makes the changes to `position`. Those off its board are ignored.
    pub fn apply(&self, position: &mut Position) {
        self.changes.iter().for_each(|&(point, cell)| _ = position.replace(point, cell));
        position.set_to_move(self.to_move);
    }
}
