//! A game from its first position to its result.

use super::{
    BadPos, Cell, Colour, Foul, IllegalMove, Move, Point, Position, Rule, Size, parse_moves,
};

/// How a game ended on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A side made a winning row, given from end to end.
    Five(Colour, Vec<Point>),
    /// Black played a forbidden point, and so lost.
    Foul(Foul),
    /// The side to move has no legal point, or both sides have passed in a row.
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
    moves: Vec<Move>,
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
    pub fn from_moves(
        rule: Rule,
        size: Size,
        moves: &[impl Copy + Into<Move>],
    ) -> Result<Self, BadGame> {
        Self::replay(Position::new(rule, size), moves)
    }

    /// Replays `moves` from a set-up position. The last may be a foul that loses.
    pub fn replay(start: Position, moves: &[impl Copy + Into<Move>]) -> Result<Self, BadGame> {
        let mut game = Self::from_position(start);
        for (number, &played) in (1..).zip(moves) {
            game.play_or_foul(played).map_err(|cause| BadGame::Move(number, cause))?;
        }
        Ok(game)
    }

    /// Replays moves in pos notation from an empty board. The last may be a foul that loses.
    pub fn from_pos(rule: Rule, size: Size, pos: &str) -> Result<Self, BadGame> {
        Self::from_moves(rule, size, &parse_moves(pos)?)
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
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The points played so far, without any passes.
    pub fn stones(&self) -> Vec<Point> {
        self.moves.iter().filter_map(|played| played.point()).collect()
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Plays a stone on a legal point. After an error the game is as it was.
    pub fn play(&mut self, point: Point) -> Result<(), IllegalMove> {
        self.play_move(point.into())
    }

    /// Plays a legal stone or a pass. After an error the game is as it was.
    pub fn play_move(&mut self, played: Move) -> Result<(), IllegalMove> {
        let mover = self.position.to_move();
        if self.outcome.is_some() {
            return Err(IllegalMove::GameOver(played));
        }
        match played {
            Move::Stone(point) => self.position.play(point)?,
            Move::Pass => self.position.pass(),
        }
        self.moves.push(played);
        self.outcome = match played.point().and_then(|at| self.position.winning_row(at, mover)) {
            Some(row) => Some(Outcome::Five(mover, row)),
            None => self.is_drawn().then_some(Outcome::Draw),
        };
        Ok(())
    }

    fn is_drawn(&self) -> bool {
        self.moves.ends_with(&[Move::Pass; 2]) || self.position.legal_moves().next().is_none()
    }

    /// Plays a move as in a tournament, where a forbidden point is not refused but loses.
    pub fn play_or_foul(&mut self, played: impl Into<Move>) -> Result<(), IllegalMove> {
        match self.play_move(played.into()) {
            Err(IllegalMove::Forbidden(point, foul)) => {
                self.position.put(point, Cell::Stone(Colour::Black))?;
                self.position.pass();
                self.moves.push(point.into());
                self.outcome = Some(Outcome::Foul(foul));
                Ok(())
            }
            result => result,
        }
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let played = self.moves.pop()?;
        if let Move::Stone(point) = played {
            self.position.remove(point);
        }
        self.position.pass();
        self.outcome = None;
        Some(played)
    }
}
