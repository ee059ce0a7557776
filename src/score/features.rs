//! What the weights see of a position. Playing and training both read it from here.

use std::sync::LazyLock;

use crate::game::{Colour, Direction, Point};
use crate::lines::{Board, Codes, LineThreat, Table, Threat};

const KINDS: usize = LineThreat::Five as usize + 1;

/// How many ways four lines can make threats, in any order.
pub const COMBINATIONS: usize = (KINDS + 3) * (KINDS + 2) * (KINDS + 1) * KINDS / 24;

/// The combination of threats that a stone of `colour` makes on a point with these codes.
#[inline]
pub fn combination(table: &Table, codes: Codes, colour: Colour) -> usize {
    const NUMBERS: [u16; KINDS.pow(4)] = {
        let mut numbers = [0; KINDS.pow(4)];
        let mut index = 0;
        while index < numbers.len() {
            let mut kinds = [
                index % KINDS,
                index / KINDS % KINDS,
                index / KINDS.pow(2) % KINDS,
                index / KINDS.pow(3),
            ];
            let mut pass = 0;
            while pass < 9 {
                if kinds[pass % 3] > kinds[pass % 3 + 1] {
                    kinds.swap(pass % 3, pass % 3 + 1);
                }
                pass += 1;
            }
            // The combinatorial number system.
            let [a, b, c, d] = kinds;
            numbers[index] = (a
                + b * (b + 1) / 2
                + c * (c + 1) * (c + 2) / 6
                + d * (d + 1) * (d + 2) * (d + 3) / 24) as u16;
            index += 1;
        }
        numbers
    };
    static LOOKUP: [u16; KINDS.pow(4)] = NUMBERS;
    let kind = |direction| table.threat(codes.get(direction), colour) as usize;
    LOOKUP[Direction::ALL.into_iter().fold(0, |index, direction| index * KINDS + kind(direction))]
        .into()
}

/// How many kinds of [`situation`] there are.
pub const SITUATIONS: usize = 4;

/// The worst that the opponent threatens, which changes what a good move looks like.
pub fn situation(board: &Board) -> usize {
    let threats = [Threat::OpenFour, Threat::FourThree, Threat::DoubleThree];
    threats
        .into_iter()
        .position(|threat| board.has(!board.to_move(), threat))
        .unwrap_or(threats.len())
}

/// How many kinds of [`Bearings::of`] there are.
pub const BEARINGS: usize = 22;

/// Where points lie from an earlier move, up to symmetry.
#[derive(Clone, Copy)]
pub struct Bearings {
    from: Point,
    kinds: &'static [u8; Point::COUNT],
}

impl Bearings {
    /// From the last move and the one before, as far as the board knows them.
    pub fn from_recent_moves(board: &Board) -> [Self; 2] {
        static KINDS: LazyLock<[u8; Point::COUNT]> = LazyLock::new(|| {
            let mut kinds = [BEARINGS as u8 - 1; Point::COUNT];
            for (across, down) in
                (-5_i32..=5).flat_map(|across| (-5_i32..=5).map(move |down| (across, down)))
            {
                let (near, far) = (across.abs().min(down.abs()), across.abs().max(down.abs()));
                let offset =
                    Point::default().step(Direction::Row, across).step(Direction::Column, down);
                kinds[offset.index()] = (far * (far + 1) / 2 + near) as u8;
            }
            kinds
        });
        [0, 1].map(|ago| {
            board.recent_move(ago).map_or(Self::UNKNOWN, |from| Self { from, kinds: &KINDS })
        })
    }

    /// From no known move.
    pub const UNKNOWN: Self = Self { from: Point::new(0, 0), kinds: &[0; Point::COUNT] };

    /// The kind of `point`'s place: 0 for an unknown move, and the last for a distant one.
    #[inline(always)]
    pub fn of(self, point: Point) -> usize {
        self.kinds[point.index().wrapping_sub(self.from.index()) % Point::COUNT].into()
    }
}
