//! A game from its first position to its result.

use super::{BadPos, Cell, Colour, Foul, IllegalMove, Point, Position, Rule, Size, parse_pos};

/// How a game ended on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A side made a winning row, given from end to end.
    Five(Colour, Vec<Point>),
    /// Black played a forbidden point, and so lost.
    Foul(Foul),
    /// The side to move has no legal point.
    Draw,
}

impl Outcome {
    /// The side that won, if any.
    pub fn winner(&self) -> Option<Colour> {
        match self {
            Self::Five(colour, _) => Some(*colour),
            Self::Foul(_) => Some(Colour::White),
            Self::Draw => None,
        }
    }
}

/// Why a list of moves is not a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadGame {
    /// The text is not pos notation.
    #[error(transparent)]
    Notation(#[from] BadPos),
    /// A move, counted from 1, cannot be played.
    #[error("move {0}: {1}")]
    Move(usize, IllegalMove),
}

/// A position and the moves that led to it. This is the one referee of every front end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    position: Position,
    moves: Vec<Point>,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game on an empty board.
    pub fn new(rule: Rule, size: Size) -> Self {
        Self::from_position(Position::new(rule, size))
    }

    /// A game from a set-up position. Rows that already stand there do not end it.
    pub fn from_position(position: Position) -> Self {
        let outcome = position.legal_moves().next().is_none().then_some(Outcome::Draw);
        Self { position, moves: Vec::new(), outcome }
    }

    /// Replays `moves` from an empty board. The last may be a foul that loses.
    pub fn from_moves(rule: Rule, size: Size, moves: &[Point]) -> Result<Self, BadGame> {
        Self::replay(Position::new(rule, size), moves)
    }

    /// The same from a set-up position.
    pub fn replay(start: Position, moves: &[Point]) -> Result<Self, BadGame> {
        let mut game = Self::from_position(start);
        for (number, &point) in (1..).zip(moves) {
            game.play_or_foul(point).map_err(|cause| BadGame::Move(number, cause))?;
        }
        Ok(game)
    }

    /// As [`Game::from_moves`], from pos notation.
    pub fn from_pos(rule: Rule, size: Size, pos: &str) -> Result<Self, BadGame> {
        Self::from_moves(rule, size, &parse_pos(pos)?)
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        let mut game = self.clone();
        while game.undo().is_some() {}
        game.position
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Plays a legal move. After an error the game is as it was.
    pub fn play(&mut self, point: Point) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            return Err(IllegalMove::GameOver(point));
        }
        let mover = self.position.to_move();
        self.position.play(point)?;
        self.moves.push(point);
        self.outcome = match self.position.winning_row(point, mover) {
            Some(row) => Some(Outcome::Five(mover, row)),
            None => self.position.legal_moves().next().is_none().then_some(Outcome::Draw),
        };
        Ok(())
    }

    /// As [`Game::play`], except that a forbidden point is played and loses, as in a tournament.
    pub fn play_or_foul(&mut self, point: Point) -> Result<(), IllegalMove> {
        match self.play(point) {
            Err(IllegalMove::Forbidden(_, foul)) => {
                self.position.put(point, Cell::Stone(Colour::Black))?;
                self.position.set_to_move(Colour::White);
                self.moves.push(point);
                self.outcome = Some(Outcome::Foul(foul));
                Ok(())
            }
            result => result,
        }
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        let point = self.moves.pop()?;
        self.position.remove(point);
        self.position.set_to_move(!self.position.to_move());
        self.outcome = None;
        Some(point)
    }
}
