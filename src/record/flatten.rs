//! A game as legal moves in turn on an empty board, which is all that most formats can hold.

use std::borrow::Cow;
use std::time::Duration;

use itertools::interleave;

use super::loss::{FormatLoss, FormatLosses};
use super::model::Record;
use crate::game::{Colour, GameTree, Move, NodeId, Position};

/// The main line as alternating moves on an empty board, Black first.
pub(super) fn as_moves_alone<'a>(record: &'a Record, losses: &mut FormatLosses) -> Cow<'a, Record> {
    if record.tree.set_ups().next().is_none() && !record.is_library() {
        return Cow::Borrowed(record);
    }
    let (start, legal) = (record.start(), record.game().moves().len());
    if legal < record.moves().len() {
        losses.insert(FormatLoss::IllegalMoves);
    }
    let set_up = set_up_as_moves(&start, losses).map(|played| (played, Duration::ZERO));
    let (moves, times): (Vec<_>, Vec<_>) = set_up.chain(record.timed_moves().take(legal)).unzip();
    let mut tree = GameTree::new(&Position::new(start.rule(), start.size()));
    tree.merge_line(NodeId::ROOT, moves);
    let (players, ending) = (record.players.clone(), record.ending.clone());
    let mut flat = Record { tree, players, ending, ..*record };
    flat.set_times(times);
    Cow::Owned(flat)
}

/// As many stones of `start` as can be played in turn, so that the right side moves next.
fn set_up_as_moves(
    start: &Position,
    losses: &mut FormatLosses,
) -> impl Iterator<Item = Move> + use<> {
    let [mut black, mut white] = start.stones();
    let stones = black.len() + white.len();
    let lead = usize::from(start.to_move() == Colour::White);
    if lead > black.len() {
        losses.insert(FormatLoss::WhiteBegins);
    }
    white.truncate(black.len().saturating_sub(lead));
    black.truncate(white.len() + lead);
    if !black.is_empty() {
        losses.insert(FormatLoss::SetUpStones);
    }
    if black.len() + white.len() < stones {
        losses.insert(FormatLoss::UnevenStones);
    }
    interleave(black, white).map(Move::Stone)
}
