//! Making and undoing moves.

use super::grid::Grid;
use super::table::{Prospect, WALL};
use super::threat::ThreatCounts;
use super::{Codes, Delta, LineThreat, Offsets, PointSet, Threat};
use crate::game::{Cell, Colour, Direction, Point, Position, Rule, Size};

/// A position that knows the threats on every free point. It trusts its caller with the rules.
#[derive(Clone)]
pub struct Board {
    rule: Rule,
    size: Size,
    to_move: Colour,
    key: u64,
    cells: [Cell; Point::COUNT],
    stones: PointSet,
    free: PointSet,
    free_count: usize,
    grid: Grid,
    /// The undo stack. Entries from `ply` on are spare.
    steps: Vec<Delta>,
    ply: usize,
}

/// The part of a key that says whose turn it is.
const WHITE_TO_MOVE: u64 = 0x5851_F42D_4C95_7F2D;

/// The Zobrist key of a piece on a point: the finaliser of SplitMix64.
fn piece_key(point: Point, piece: usize) -> u64 {
    let seed = ((piece + 1) * Point::COUNT + point.index()) as u64;
    let mut key = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    key = (key ^ key >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    key = (key ^ key >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    key ^ key >> 31
}

impl Board {
    /// Sets up `position`, with no moves to undo.
    pub fn new(position: &Position) -> Self {
        let (rule, size) = (position.rule(), position.size());
        let mut grid = Grid::new(rule, size);
        let cells: [Cell; Point::COUNT] =
            std::array::from_fn(|i| position.cell(Point::from_index(i)));
        let to_move = position.to_move();
        let corner = Point::new(size.width() - 1, size.height() - 1);
        let mut key =
            piece_key(corner, WALL + 1 + rule as usize) ^ (WHITE_TO_MOVE * to_move as u64);
        let (mut stones, mut free, mut step) =
            (PointSet::default(), PointSet::default(), Delta::BLANK);
        for point in size.points() {
            let piece = match cells[point.index()] {
                Cell::Empty => {
                    free.insert(point);
                    continue;
                }
                Cell::Stone(colour) => {
                    stones.insert(point);
                    colour as usize
                }
                Cell::Wall => WALL,
            };
            key ^= piece_key(point, piece);
            grid.occupy(point, piece, &mut step);
        }
        let free_count = free.len();
        Self {
            rule,
            size,
            to_move,
            key,
            cells,
            stones,
            free,
            free_count,
            grid,
            steps: Vec::new(),
            ply: 0,
        }
    }

    /// Plays on a free point for the side to move.
    pub fn make(&mut self, point: Point) {
        debug_assert_eq!(self.cell(point), Cell::Empty);
        let mover = self.to_move;
        self.begin_step(Some(point));
        self.key ^= piece_key(point, mover as usize);
        self.cells[point.index()] = Cell::Stone(mover);
        self.stones.insert(point);
        self.free.remove(point);
        self.free_count -= 1;
        self.grid.occupy(point, mover as usize, &mut self.steps[self.ply - 1]);
    }

    /// A null move: gives the turn away, to see what the opponent threatens. [`Board::undo`] takes it back.
    pub fn pass(&mut self) {
        self.begin_step(None);
        let step = &mut self.steps[self.ply - 1];
        (step.codes, step.changed) = (Codes::DEAD, 0);
    }

    fn begin_step(&mut self, point: Option<Point>) {
        if self.ply == self.steps.len() {
            self.add_spare_step();
        }
        let step = &mut self.steps[self.ply];
        (step.point, step.key) = (point, self.key);
        self.ply += 1;
        self.to_move = !self.to_move;
        self.key ^= WHITE_TO_MOVE;
    }

    #[cold]
    fn add_spare_step(&mut self) {
        self.steps.push(Delta::BLANK);
    }

    /// Takes back the last move or pass.
    pub fn undo(&mut self) {
        self.ply -= 1;
        self.to_move = !self.to_move;
        let step = &self.steps[self.ply];
        self.key = step.key;
        if let Some(point) = step.point {
            self.cells[point.index()] = Cell::Empty;
            self.stones.remove(point);
            self.free.insert(point);
            self.free_count += 1;
            self.grid.vacate(point, step);
        }
    }

    /// Undoes and makes as few moves as it takes for `line` to be the moves since the set-up.
    pub fn go_to(&mut self, line: &[Point]) {
        let steps = self.steps().iter().zip(line);
        let shared = steps.take_while(|&(step, &point)| step.point == Some(point)).count();
        (shared..self.ply).for_each(|_| self.undo());
        line[shared..].iter().for_each(|&point| self.make(point));
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// The Zobrist hash of the rule, the size, the pieces and the turn.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The key as it was after `ply` moves and passes.
    pub fn key_at(&self, ply: usize) -> u64 {
        self.steps().get(ply).map_or(self.key, |step| step.key)
    }

    /// The key after a move on `point`.
    pub fn key_after(&self, point: Point) -> u64 {
        self.key ^ piece_key(point, self.to_move as usize) ^ WHITE_TO_MOVE
    }

    /// The moves and passes since the set-up.
    pub fn steps(&self) -> &[Delta] {
        &self.steps[..self.ply]
    }

    /// How many moves and passes have been made since the set-up.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The move made `ago` plies before the last one, if there was one.
    pub fn recent_move(&self, ago: usize) -> Option<Point> {
        self.steps[self.ply.checked_sub(ago + 1)?].point
    }

    /// What stands on `point`.
    pub fn cell(&self, point: Point) -> Cell {
        self.cells[point.index()]
    }

    /// The stones of both colours.
    pub fn stones(&self) -> &PointSet {
        &self.stones
    }

    /// The free points.
    pub fn free(&self) -> &PointSet {
        &self.free
    }

    /// How many points are free.
    pub fn free_count(&self) -> usize {
        self.free_count
    }

    /// The codes of a point's lines.
    pub fn codes(&self, point: Point) -> Codes {
        self.grid.codes(point)
    }

    /// What a stone of `colour` on `point` makes.
    pub fn threat(&self, point: Point, colour: Colour) -> Threat {
        self.grid.threats[point.index()][colour]
    }

    /// What a stone of `colour` on `point` makes along one line.
    pub fn line_threat(&self, point: Point, direction: Direction, colour: Colour) -> LineThreat {
        self.prospect(point, direction, colour).threat
    }

    /// Where a further stone takes a line's threat its next step: the five points of a four, the open
    /// four points of an open three, the four points of a three, the three points of a two.
    pub fn raisers(&self, point: Point, direction: Direction, colour: Colour) -> Offsets {
        self.prospect(point, direction, colour).raisers
    }

    /// Where, besides `point` itself, a stone of the opponent lessens a line's threat.
    pub fn spoilers(&self, point: Point, direction: Direction, colour: Colour) -> Offsets {
        self.prospect(point, direction, colour).spoilers
    }

    /// The points where `colour` makes exactly `threat`, which is not [`Threat::None`].
    pub fn points(&self, colour: Colour, threat: Threat) -> &PointSet {
        debug_assert_ne!(threat, Threat::None);
        &self.grid.sets[colour][threat as usize]
    }

    /// Whether `colour` makes exactly `threat` on any point.
    pub fn has(&self, colour: Colour, threat: Threat) -> bool {
        !self.points(colour, threat).is_empty()
    }

    fn prospect(&self, point: Point, direction: Direction, colour: Colour) -> &Prospect {
        self.grid.table.prospect(self.codes(point).get(direction), colour)
    }

    pub(super) fn tally(&self, point: Point, colour: Colour) -> ThreatCounts {
        self.grid.table.tallies(self.codes(point))[colour]
    }
}
