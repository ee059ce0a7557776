//! The game as the manager tells it: by "own" and "opponent's", and never by colour.

use wuzi_protocol::{Coord, Owner, Stone};

use crate::game::{Cell, Colour, Foul, Point, Position, Rule, Size};

/// Why a point cannot be used, in the manager's own coordinates.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum BadCoord {
    #[error("{0} is off the board, which is {w} by {h}", w = .1.width(), h = .1.height())]
    OffBoard(Coord, Size),
    #[error("{0} is taken")]
    Taken(Coord),
    #[error("{0} is forbidden: {1}")]
    Forbidden(Coord, Foul),
    #[error("{0} has no stone to take back")]
    Empty(Coord),
}

pub fn point(size: Size, at: Coord) -> Result<Point, BadCoord> {
    size.point(at.x, at.y).ok_or(BadCoord::OffBoard(at, size))
}

/// The position, with the side to move being the one that the engine would search for.
///
/// It does not referee: the manager may play on after a five or a foul.
#[derive(Clone, Debug)]
pub struct ProtocolBoard {
    position: Position,
    /// Whose stone `TURN` gives. Only after `YXBOARD` may that not be the side to move.
    opponent: Colour,
    /// How many more stones Black has when it is Black's turn. In a proper game, none.
    handicap: isize,
}

impl ProtocolBoard {
    pub fn new(rule: Rule, size: Size) -> Self {
        Self { position: Position::new(rule, size), opponent: Colour::Black, handicap: 0 }
    }

    /// The position of `BOARD`. The counts tell the colours if they can.
    pub fn to_play(rule: Rule, size: Size, stones: &[Stone]) -> Result<Self, BadCoord> {
        let count = |owner| stones.iter().filter(|stone| stone.owner == owner).count();
        let lead = count(Owner::Opponent) as isize - count(Owner::Own) as isize;
        let own = turn_by_lead(lead, count(Owner::Dead));
        let own = own.unwrap_or_else(|| own_colour_by_order(stones));
        Self::set_up(rule, size, stones, own)
    }

    /// The position of `YXBOARD`, in which either side may move next. Yixin-Board calls the side to
    /// move "own" even when that is the user, so the counts tell whose move a `TURN` would be.
    pub fn to_look_at(rule: Rule, size: Size, stones: &[Stone]) -> Result<Self, BadCoord> {
        let own = own_colour_by_order(stones);
        let mut board = Self::set_up(rule, size, stones, own)?;
        board.opponent = board.turn_by_count(0).unwrap_or(!own);
        Ok(board)
    }

    fn set_up(rule: Rule, size: Size, stones: &[Stone], own: Colour) -> Result<Self, BadCoord> {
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
    pub fn turn(&mut self, at: Coord) -> Result<(), BadCoord> {
        self.put(at, Cell::Stone(self.opponent))?;
        self.give_turn(!self.opponent);
        Ok(())
    }

    /// Plays a legal move for the side to move.
    pub fn play(&mut self, at: Coord) -> Result<(), BadCoord> {
        let mover = self.position.to_move();
        if let Some(foul) = self.position.foul(point(self.size(), at)?, mover) {
            return Err(BadCoord::Forbidden(at, foul));
        }
        self.put(at, Cell::Stone(mover))?;
        self.give_turn(!mover);
        Ok(())
    }

    /// Removes a stone. Several may be taken back in any order.
    pub fn take_back(&mut self, at: Coord) -> Result<(), BadCoord> {
        let mover = match self.position.remove(point(self.size(), at)?) {
            Cell::Empty => return Err(BadCoord::Empty(at)),
            Cell::Wall => !self.position.to_move(),
            Cell::Stone(colour) => colour,
        };
        self.opponent = self.turn_by_count(self.handicap).unwrap_or(mover);
        self.position.set_to_move(self.opponent);
        Ok(())
    }

    fn put(&mut self, at: Coord, cell: Cell) -> Result<(), BadCoord> {
        self.position.put(point(self.size(), at)?, cell).map_err(|_| BadCoord::Taken(at))
    }

    fn give_turn(&mut self, colour: Colour) {
        self.position.set_to_move(colour);
        self.opponent = colour;
        self.handicap = if self.turn_by_count(0) == Some(colour) {
            0
        } else {
            self.black_surplus() - isize::from(colour == Colour::White) - self.dead() as isize % 2
        };
    }

    /// Whose turn it is, if the counts are those of a game with this handicap.
    fn turn_by_count(&self, handicap: isize) -> Option<Colour> {
        turn_by_lead(self.black_surplus() - handicap, self.dead())
    }

    fn black_surplus(&self) -> isize {
        let count = |colour| self.position.points_with(Cell::Stone(colour)).count() as isize;
        count(Colour::Black) - count(Colour::White)
    }

    fn dead(&self) -> usize {
        self.position.points_with(Cell::Wall).count()
    }
}

/// Whose turn it is when one side has `lead` more live stones: Black's if the `dead` stones, each
/// of which was a move of either side, can make that lead 0, and White's if they can make it 1.
fn turn_by_lead(lead: isize, dead: usize) -> Option<Colour> {
    let can_be = |whole: isize| {
        dead.checked_sub(lead.abs_diff(whole)).is_some_and(|paired| paired.is_multiple_of(2))
    };
    [(0, Colour::Black), (1, Colour::White)]
        .into_iter()
        .find(|&(whole, _)| can_be(whole))
        .map(|it| it.1)
}

/// The engine's colour, given that the stones are in playing order, dead ones too, Black's first.
fn own_colour_by_order(stones: &[Stone]) -> Colour {
    let first_live = stones.iter().position(|stone| stone.owner != Owner::Dead);
    let index = first_live.unwrap_or(stones.len());
    let colour = Colour::ALL[index % 2];
    if stones.get(index).is_some_and(|stone| stone.owner == Owner::Opponent) {
        !colour
    } else {
        colour
    }
}
