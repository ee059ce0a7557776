//! What the network sees: 32 bits for each point of a square frame.

use crate::game::{Cell, Colour, Direction, Point, Rule, Size};
use crate::lines::{Board, LineThreat};

/// The square that a batch's boards lie in, at its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum InputFrame {
    /// Boards up to 15 by 15.
    #[value(name = "15")]
    Small = 15,
    /// Boards up to 20 by 20, where the teacher learns only freestyle.
    #[value(name = "20")]
    Large = 20,
}

impl InputFrame {
    /// The smallest frame that holds a board of `size`, if any does.
    pub fn around(size: Size) -> Option<Self> {
        let side = size.width().max(size.height());
        [Self::Small, Self::Large].into_iter().find(|&frame| side <= frame as usize)
    }

    /// How many points the frame has.
    pub const fn area(self) -> usize {
        self as usize * self as usize
    }

    /// A point's place in the frame, row by row.
    pub const fn place(self, point: Point) -> usize {
        point.y() * self as usize + point.x()
    }
}

/// teacher/network.py masks the policy by this bit.
const CANDIDATE: u32 = 1;
const ON_BOARD: u32 = 1 << 1;
const OWN_STONE: u32 = 1 << 2;
const OTHER_STONE: u32 = 1 << 3;
const FORBIDDEN: u32 = 1 << 4;
const EXACT_FIVE: u32 = 1 << 5;
const OWN_FOULS: u32 = 1 << 6;
const OTHER_FOULS: u32 = 1 << 7;
const FLANKS: u32 = 1 << 8;
const FREE_SIX: u32 = 1 << 9;
const OWN_THREATS_SHIFT: u32 = 10;
const OTHER_THREATS_SHIFT: u32 = 21;

/// Describes `board` from the mover's side. No bit depends on a line's direction, so the
/// symmetries only move whole words about.
pub fn describe(
    board: &mut Board,
    candidates: impl Iterator<Item = Point>,
    frame: InputFrame,
    words: &mut [u32],
) {
    let (mover, size) = (board.to_move(), board.size());
    words.fill(0);
    for row in words.chunks_mut(frame as usize).take(size.height()) {
        row[..size.width()].fill(ON_BOARD | rule_bits(board.rule(), mover));
    }
    for point in candidates {
        words[frame.place(point)] |= CANDIDATE;
    }
    for point in board.stones().iter() {
        let is_own = board.cell(point) == Cell::Stone(mover);
        words[frame.place(point)] |= if is_own { OWN_STONE } else { OTHER_STONE };
    }
    for point in board.stones().surroundings::<1, 4>(board.free()).iter() {
        words[frame.place(point)] |= threat_bits(board, point, mover) << OWN_THREATS_SHIFT
            | threat_bits(board, point, !mover) << OTHER_THREATS_SHIFT;
    }
    if board.rule().restricts(Colour::Black) {
        for point in board.stones().surroundings::<1, 2>(board.free()).iter() {
            if board.is_forbidden(point, Colour::Black) {
                words[frame.place(point)] |= FORBIDDEN;
            }
        }
    }
}

fn rule_bits(rule: Rule, mover: Colour) -> u32 {
    match (rule, mover) {
        (Rule::Freestyle, _) => 0,
        (Rule::Standard, _) => EXACT_FIVE,
        (Rule::Renju, Colour::Black) => OWN_FOULS,
        (Rule::Renju, Colour::White) => OTHER_FOULS,
        (Rule::Caro, _) => FLANKS | EXACT_FIVE,
        (Rule::Caro6, _) => FLANKS | FREE_SIX,
    }
}

/// How many lines make each kind of threat, in unary. What beats a four counts as two fours.
fn threat_bits(board: &Board, point: Point, colour: Colour) -> u32 {
    Direction::ALL.into_iter().fold(0, |bits, direction| {
        let (field, least) = match board.line_threat(point, direction, colour) {
            LineThreat::None => (0, 0),
            LineThreat::Two => (0b11, 1),
            LineThreat::OpenTwo => (0b111 << 2, 1 << 2),
            LineThreat::Three => (0b11 << 5, 1 << 5),
            LineThreat::OpenThree => (0b11 << 7, 1 << 7),
            LineThreat::Four => (0b11 << 9, 1 << 9),
            LineThreat::DoubleFour | LineThreat::OpenFour | LineThreat::Five => (0, 0b11 << 9),
        };
        bits | (bits << 1 & field) | least
    })
}
