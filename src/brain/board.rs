//! The game as the manager tells it: by "own" and "opponent's", and never by colour.

use wuzi_protocol::{Coord, Owner, Stone};

use crate::game::{Cell, Colour, Foul, Point, Position, Rule, Size};

/// Why a point cannot be used, in the manager's own coordinates.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum BadPoint {
    #[error("{0} is off the board, which is {w} by {h}", w = .1.width(), h = .1.height())]
    OffBoard(Coord, Size),
    #[error("{0} is taken")]
    Taken(Coord),
    #[error("{0} is forbidden: {1}")]
    Forbidden(Coord, Foul),
    #[error("{0} has no stone to take back")]
    Empty(Coord),
}

impl From<Point> for Coord {
    fn from(point: Point) -> Self {
        Self { x: point.x() as i64, y: point.y() as i64 }
    }
}

pub fn point(size: Size, at: Coord) -> Result<Point, BadPoint> {
    size.point(at.x, at.y).ok_or(BadPoint::OffBoard(at, size))
}

/// The position, with the side to move being the one that the engine would search for.
///
/// It does not referee: the manager may play on after a five or a foul.
#[derive(Clone, Debug)]
pub struct Board {
    position: Position,
    /// Whose stone `TURN` gives. Only after `YXBOARD` may that not be the side to move.
    opponent: Colour,
    /// How many more stones Black has when it is Black's turn. In a proper game, none.
    handicap: isize,
}

impl Board {
    pub fn new(rule: Rule, size: Size) -> Self {
        Self { position: Position::new(rule, size), opponent: Colour::Black, handicap: 0 }
    }

    /// The position of `BOARD`. The counts tell the colours if they can.
    pub fn to_play(rule: Rule, size: Size, stones: &[Stone]) -> Result<Self, BadPoint> {
        let count = |owner| stones.iter().filter(|stone| stone.owner == owner).count();
        let own = match count(Owner::Opponent).checked_sub(count(Owner::Own)) {
            Some(0) => Colour::Black,
            Some(1) => Colour::White,
            _ => own_colour_by_order(stones),
        };
        Self::set_up(rule, size, stones, own)
    }

    /// The position of `YXBOARD`, in which either side may move next. Yixin-Board calls the side to
    /// move "own" even when that is the user, so the counts tell whose move a `TURN` would be.
    pub fn to_look_at(rule: Rule, size: Size, stones: &[Stone]) -> Result<Self, BadPoint> {
        let own = own_colour_by_order(stones);
        let mut board = Self::set_up(rule, size, stones, own)?;
        board.opponent = board.turn_by_count(0).unwrap_or(!own);
        Ok(board)
    }

    fn set_up(rule: Rule, size: Size, stones: &[Stone], own: Colour) -> Result<Self, BadPoint> {
        let mut board = Self::new(rule, size);
        for stone in stones {
            let cell = match stone.owner {
                Owner::Own => Cell::Stone(own),
                Owner::Opponent => Cell::Stone(!own),
                Owner::Dead => Cell::Wall,
            };
            board.put(stone.at, cell)?;
        }
        board.give_turn(own);
        Ok(board)
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn size(&self) -> Size {
        self.position.size()
    }

    pub fn set_rule(&mut self, rule: Rule) {
        self.position.set_rule(rule);
    }

    /// Plays the opponent's move, even a forbidden one.
    pub fn turn(&mut self, at: Coord) -> Result<(), BadPoint> {
        self.put(at, Cell::Stone(self.opponent))?;
        self.give_turn(!self.opponent);
        Ok(())
    }

    /// Plays a legal move for the side to move.
    pub fn play(&mut self, at: Coord) -> Result<(), BadPoint> {
        let mover = self.position.to_move();
        if let Some(foul) = self.position.foul(point(self.size(), at)?, mover) {
            return Err(BadPoint::Forbidden(at, foul));
        }
        self.put(at, Cell::Stone(mover))?;
        self.give_turn(!mover);
        Ok(())
    }

    /// Removes a stone. Several may be taken back in any order.
    pub fn take_back(&mut self, at: Coord) -> Result<(), BadPoint> {
        match self.position.remove(point(self.size(), at)?) {
            Cell::Empty => return Err(BadPoint::Empty(at)),
            Cell::Wall => {}
            Cell::Stone(colour) => {
                self.opponent = self.turn_by_count(self.handicap).unwrap_or(colour);
                self.position.set_to_move(self.opponent);
            }
        }
        Ok(())
    }

    fn put(&mut self, at: Coord, cell: Cell) -> Result<(), BadPoint> {
        self.position.put(point(self.size(), at)?, cell).map_err(|_| BadPoint::Taken(at))
    }

    fn give_turn(&mut self, colour: Colour) {
        self.position.set_to_move(colour);
        self.opponent = colour;
        self.handicap = self.black_surplus() - isize::from(colour == Colour::White);
    }

    /// Whose turn it is, if the counts are those of a game with this handicap.
    fn turn_by_count(&self, handicap: isize) -> Option<Colour> {
        match self.black_surplus() - handicap {
            0 => Some(Colour::Black),
            1 => Some(Colour::White),
            _ => None,
        }
    }

    fn black_surplus(&self) -> isize {
        let count = |colour| self.position.points_with(Cell::Stone(colour)).count() as isize;
        count(Colour::Black) - count(Colour::White)
    }
}

/// The engine's colour, given that the first stone in play is Black's.
fn own_colour_by_order(stones: &[Stone]) -> Colour {
    match stones.iter().map(|stone| stone.owner).find(|&owner| owner != Owner::Dead) {
        Some(Owner::Opponent) => Colour::White,
        _ => Colour::Black,
    }
}
