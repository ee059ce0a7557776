//! Refereeing the moves of a file as they are read.

use super::error::RecordFault;
use crate::game::{Game, Move};

/// Plays a move that a file gives. It may be a foul that loses.
pub(super) fn replay(game: &mut Game, played: impl Into<Move>) -> Result<(), RecordFault> {
    game.play_or_foul(played).map_err(|cause| {
        RecordFault::Illegal(game.moves().len() + 1, cause, game.position().rule())
    })
}
