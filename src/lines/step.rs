//! The record of one move on the fast board.

use super::point_set::Bits;
use super::table::Transition;
use super::view::STEPS;
use super::{Code, Codes, Threat};
use crate::game::{Direction, Point};

/// The points that can see a move: a slot for each direction and each of [`STEPS`].
pub(super) const SLOTS: usize = Direction::ALL.len() * STEPS.len();

/// The direction of a slot, and how far its point's index is from the move's.
pub(super) const fn slot(slot: usize) -> (Direction, isize) {
    let direction = Direction::ALL[slot / STEPS.len()];
    (direction, -(direction.stride() * STEPS[slot % STEPS.len()]) as isize)
}

/// What [`slot`] gives, as a table.
static SLOT_TABLE: [(Direction, i16); 64] = {
    let mut table = [(Direction::Row, 0); 64];
    let mut index = 0;
    while index < SLOTS {
        table[index] = (slot(index).0, slot(index).1 as i16);
        index += 1;
    }
    table
};

/// One line of one point, changed by a move.
#[derive(Clone, Copy, Debug)]
pub struct LineChange {
    /// The point's codes before the move.
    pub before: Codes,
    /// The point whose line changed.
    pub point: Point,
    /// The line that the point shares with the move.
    pub direction: Direction,
    /// The changed line's new code.
    pub after: Code,
}

/// What one move did: enough to undo it, or for an evaluation to catch up with it later.
#[derive(Clone)]
pub struct Delta {
    /// The move, or `None` for a pass.
    pub point: Option<Point>,
    /// The codes that the move's point had while it was free.
    pub codes: Codes,
    /// The board's key before the move.
    pub(super) key: u64,
    pub(super) before: [Codes; SLOTS],
    pub(super) transitions: [Transition; SLOTS],
    /// A bit for each slot whose code changed.
    pub(super) changed: u64,
    /// A bit for each slot whose threats may have changed, and bit [`SLOTS`] for the move's point.
    pub(super) loud: u64,
    /// The threats that the `loud` slots had before the move.
    pub(super) threats: [[Threat; 2]; SLOTS + 1],
}

impl Delta {
    pub(super) const BLANK: Self = Self {
        point: None,
        codes: Codes::DEAD,
        key: 0,
        before: [Codes::DEAD; _],
        transitions: [Transition::NONE; _],
        changed: 0,
        loud: 0,
        threats: [[Threat::None; 2]; _],
    };

    /// The other points whose codes the move changed.
    #[inline(always)]
    pub fn changes(&self) -> impl Iterator<Item = LineChange> {
        slots(self.point.unwrap_or_default(), self.changed).map(|(slot, direction, point)| {
            let before = self.before[slot];
            LineChange {
                before,
                point,
                direction,
                after: before.get(direction).after(self.transitions[slot]),
            }
        })
    }
}

/// The slots in `mask` of a move on `centre`, with their directions and points.
#[inline(always)]
pub(super) fn slots(centre: Point, mask: u64) -> impl Iterator<Item = (usize, Direction, Point)> {
    Bits(mask).map(move |slot| {
        let (direction, offset) = SLOT_TABLE[slot];
        (slot, direction, Point::from_index(centre.index().wrapping_add_signed(offset.into())))
    })
}
