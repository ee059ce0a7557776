//! Stones on a board, with a side to move.

use super::{Colour, Direction, Foul, Move, Point, Rule, Size, renju};

/// What stands on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Nothing.
    Empty,
    /// A stone.
    Stone(Colour),
    /// A dead stone of a continuous game, or anywhere off the board.
    Wall,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The point is outside the board.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// Something stands on the point.
    #[error("{0} is taken")]
    Taken(Point),
    /// Renju forbids the point to Black.
    #[error("{0} is forbidden: {1}")]
    Forbidden(Point, Foul),
    /// The game has ended.
    #[error("the game is over before {0}")]
    GameOver(Move),
}

/// Any arrangement of stones and walls. It need not have come from a game, and may hold fives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    rule: Rule,
    size: Size,
    to_move: Colour,
    cells: [Cell; Point::COUNT],
}

impl Position {
    /// An empty board with Black to move.
    pub fn new(rule: Rule, size: Size) -> Self {
        let mut cells = [Cell::Wall; Point::COUNT];
        for row in cells.chunks_mut(Point::STRIDE).take(size.height()) {
            row[..size.width()].fill(Cell::Empty);
        }
        Self { rule, size, to_move: Colour::Black, cells }
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Judges the same stones by another rule.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// Gives the turn to `colour`.
    pub fn set_to_move(&mut self, colour: Colour) {
        self.to_move = colour;
    }

    /// Whose turn it is when nobody says: White's if Black has more stones, and else Black's.
    pub fn turn_by_count(&self) -> Colour {
        let [black, white] = self.stones();
        if black.len() > white.len() { Colour::White } else { Colour::Black }
    }

    /// What stands on `point`.
    pub fn cell(&self, point: Point) -> Cell {
        self.cells[point.index()]
    }

    /// The points that hold `cell`, row by row.
    pub fn points_with(&self, cell: Cell) -> impl Iterator<Item = Point> {
        self.size.points().filter(move |&point| self.cell(point) == cell)
    }

    /// Black's stones and White's, each row by row.
    pub fn stones(&self) -> [Vec<Point>; 2] {
        Colour::ALL.map(|colour| self.points_with(Cell::Stone(colour)).collect())
    }

    /// Sets up `cell` on a free point. The turn stays as it is.
    pub fn put(&mut self, point: Point, cell: Cell) -> Result<(), IllegalMove> {
        self.check_free(point)?;
        self.cells[point.index()] = cell;
        Ok(())
    }

    /// Empties a point of the board, and returns what stood there. The turn stays as it is.
    pub fn remove(&mut self, point: Point) -> Cell {
        self.replace(point, Cell::Empty)
    }

    /// Sets up `cell` on any point of the board, and returns what stood there. A point off the
    /// board stays a wall.
    pub fn replace(&mut self, point: Point, cell: Cell) -> Cell {
        if self.size.contains(point) {
            std::mem::replace(&mut self.cells[point.index()], cell)
        } else {
            Cell::Wall
        }
    }

    /// Plays a stone on a legal point, and gives the turn to the opponent.
    pub fn play(&mut self, point: Point) -> Result<(), IllegalMove> {
        self.check(point)?;
        self.cells[point.index()] = Cell::Stone(self.to_move);
        self.pass();
        Ok(())
    }

    /// Gives the turn to the opponent.
    pub fn pass(&mut self) {
        self.to_move = !self.to_move;
    }

    /// Whether the side to move may play `point`.
    pub fn check(&self, point: Point) -> Result<(), IllegalMove> {
        self.check_free(point)?;
        match self.foul(point, self.to_move) {
            Some(foul) => Err(IllegalMove::Forbidden(point, foul)),
            None => Ok(()),
        }
    }

    fn check_free(&self, point: Point) -> Result<(), IllegalMove> {
        match self.cell(point) {
            Cell::Empty => Ok(()),
            _ if self.size.contains(point) => Err(IllegalMove::Taken(point)),
            _ => Err(IllegalMove::OffBoard(point)),
        }
    }

    /// The points that the side to move may play, row by row.
    pub fn legal_moves(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.check(point).is_ok())
    }

    /// Why a free `point` is forbidden to `colour`, if it is.
    pub fn foul(&self, point: Point, colour: Colour) -> Option<Foul> {
        let applies = self.rule.restricts(colour) && self.cell(point) == Cell::Empty;
        applies.then(|| renju::foul(self, point)).flatten()
    }

    /// Every point that is forbidden to Black, whoever is to move.
    pub fn forbidden_points(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.foul(point, Colour::Black).is_some())
    }

    /// The winning row that a stone of `colour` on `point` is, or would be, part of.
    pub fn winning_row(&self, point: Point, colour: Colour) -> Option<Vec<Point>> {
        let direction = Direction::ALL.into_iter().find(|&d| self.wins_along(point, d, colour))?;
        let (back, ahead) = self.run(point, direction, colour);
        Some((-back..=ahead).map(|steps| point.step(direction, steps)).collect())
    }

    /// A stone of a winning row that already stands on the board, with its colour.
    pub fn winning_stone(&self) -> Option<(Colour, Point)> {
        Colour::ALL.into_iter().find_map(|colour| {
            let mut stones = self.points_with(Cell::Stone(colour));
            Some((colour, stones.find(|&stone| self.winning_row(stone, colour).is_some())?))
        })
    }

    /// Whether a stone of `colour` on `point` makes a winning row in this direction.
    pub fn wins_along(&self, point: Point, direction: Direction, colour: Colour) -> bool {
        let (back, ahead) = self.run(point, direction, colour);
        let blocked = |steps| self.cell(point.step(direction, steps)) == Cell::Stone(!colour);
        let enclosed = blocked(-back - 1) && blocked(ahead + 1);
        self.rule.wins(colour, (back + 1 + ahead) as usize, enclosed)
    }

    /// How many stones of `colour` follow `point` without a gap, backwards and forwards.
    pub(super) fn run(&self, point: Point, direction: Direction, colour: Colour) -> (i32, i32) {
        let count = |sign: i32| {
            let own = |&steps: &i32| {
                self.cell(point.step(direction, sign * steps)) == Cell::Stone(colour)
            };
            (1..).take_while(own).count() as i32
        };
        (count(-1), count(1))
    }
}
