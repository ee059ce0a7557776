//! The board on which the lines of an SGF game are played as they are read.

use crate::game::{Cell, Game, Move, Outcome, Position, Rows};
use crate::record::error::RecordFault;
use crate::record::reading::replay;

/// The position at the end of a line, since its last set-up.
#[derive(Clone)]
pub(super) enum LineBoard {
    /// Only legal moves can be played.
    Refereed(Game),
    /// Any move can be played, as in a library. The number is how many have been.
    Free(Position, usize),
}

impl LineBoard {
    pub fn position(&self) -> &Position {
        match self {
            Self::Refereed(game) => game.position(),
            Self::Free(position, _) => position,
        }
    }

    pub fn moves_played(&self) -> usize {
        match self {
            Self::Refereed(game) => game.moves().len(),
            Self::Free(_, moves) => *moves,
        }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        match self {
            Self::Refereed(game) => game.outcome(),
            Self::Free(..) => None,
        }
    }

    pub fn restart_from(&mut self, start: Position) {
        *self = match self {
            Self::Refereed(_) => Self::Refereed(Game::from_position(start)),
            Self::Free(..) => Self::Free(start, 0),
        };
    }

    /// Plays a move. A fault names its point with these `rows`.
    pub fn play(&mut self, played: Move, rows: Rows) -> Result<(), RecordFault> {
        match self {
            Self::Refereed(game) => return replay(game, played, rows),
            Self::Free(position, moves) => {
                _ = played
                    .point()
                    .map(|point| position.put(point, Cell::Stone(position.to_move())));
                position.pass();
                *moves += 1;
            }
        }
        Ok(())
    }
}
