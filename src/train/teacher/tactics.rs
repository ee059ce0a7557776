//! What is settled exactly, so that only the rest costs an evaluation.

use super::chances::WinChances;
use super::node::MctsNode;
use crate::game::Point;
use crate::lines::{Board, Verdict};
use crate::search::VcfSearch;

/// The moves that the search for a victory by continuous fours (VCF) may make at a leaf.
const VCF_BUDGET: u64 = 200;

/// The moves that the network rates, or else the node of a position that tactics settle.
pub fn candidate_moves(
    board: &mut Board,
    verdict: Verdict,
    fours: &mut VcfSearch,
) -> Result<Vec<Point>, MctsNode> {
    let mover = board.to_move();
    let won =
        |board: &Board, point| MctsNode::settled(board, WinChances::won_by(mover), Some(point));
    let lost = |board: &Board| MctsNode::settled(board, WinChances::won_by(!mover), None);
    match verdict {
        Verdict::Win { point, .. } => return Err(won(board, point)),
        Verdict::Loss => return Err(lost(board)),
        Verdict::Forced(blocks) => return Ok(blocks.to_vec()),
        Verdict::Open => {}
    }
    if let Some(win) = fours.find(board, VCF_BUDGET) {
        return Err(won(board, win.point));
    }
    let replies = board.replies();
    let is_threatened = replies.is_some();
    let near = replies.unwrap_or_else(|| board.stones().surroundings::<3, 4>(board.free()));
    let mut moves = Vec::with_capacity(near.len());
    moves.extend(near.iter().filter(|&point| !board.is_forbidden(point, mover)));
    match (moves.is_empty(), is_threatened) {
        (false, _) => Ok(moves),
        (true, true) => Err(lost(board)),
        (true, false) => Err(MctsNode::settled(board, WinChances::DRAW, None)),
    }
}
