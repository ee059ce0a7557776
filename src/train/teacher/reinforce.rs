//! The self-play games by which the teacher improves.

use super::chances::WinChances;
use super::sample::TeacherSample;
use super::search::{GumbelSearch, HalvingRounds};

const ROUNDS: &HalvingRounds = &[(8, 8), (4, 8), (2, 8)];
/// The λ of TD(λ): how much of a value target comes from later in the game.
const TD_LAMBDA: f32 = 0.75;
/// The chance that a position of the main line also starts a fork.
const FORK_CHANCE: f32 = 0.25;
/// The most searched moves in a fork.
const FORK_LENGTH: usize = 3;
/// A fork needs only one position of a tree, so only one in this many is a candidate.
const FORK_ODDS: u64 = 8;

/// A searched position that waits for its value target.
struct SearchedPosition {
    ply: usize,
    value: WinChances,
    sample: TeacherSample,
}

/// Plays a game, then forks from it to in-tree positions, which are what the teacher must label.
pub async fn play(mut search: GumbelSearch<'_>) {
    let plies = play_out(&mut search, usize::MAX).await;
    for ply in plies.into_iter().rev() {
        if search.rng.f32() < FORK_CHANCE {
            search.undo_to(ply);
            fork(&mut search).await;
        }
    }
    search.batch.output.borrow_mut().games += 1;
}

/// Plays a few moves on from a position that alpha-beta evaluates when it searches the board.
async fn fork(search: &mut GumbelSearch<'_>) {
    let mut leaves = search.alpha_beta_tree(FORK_ODDS);
    search.rng.shuffle(&mut leaves);
    if leaves.iter().any(|leaf| search.select_for_label(leaf)) {
        search.clear_nodes();
        search.reach().await;
        play_out(search, FORK_LENGTH).await;
    }
}

/// Plays up to `length` searched moves, hands in their samples, and returns their plies.
async fn play_out(search: &mut GumbelSearch<'_>, length: usize) -> Vec<usize> {
    let mut positions = Vec::new();
    let mut target = loop {
        if search.node().edges.is_empty() {
            break search.node().value;
        }
        if search.is_overlong() {
            break WinChances::DRAW;
        }
        let point = search.choose(ROUNDS).await;
        positions.push(searched_position(search));
        if positions.len() == length || search.is_adjudicated() {
            break search.node().value;
        }
        search.play(point).await;
    };
    let output = &mut search.batch.output.borrow_mut();
    for SearchedPosition { value, sample, .. } in positions.iter().rev() {
        target = if value.winner().is_some() { *value } else { value.towards(target, TD_LAMBDA) };
        sample.hand_in(target, output);
    }
    positions.iter().map(|position| position.ply).collect()
}

fn searched_position(search: &mut GumbelSearch<'_>) -> SearchedPosition {
    let node = search.node();
    let (value, policy) = (node.value, node.policy());
    let candidates: Vec<_> = node.edges.iter().map(|edge| edge.point).collect();
    let sample = TeacherSample::new(&mut search.board, search.batch.frame, &candidates, policy);
    SearchedPosition { ply: search.board.ply(), value, sample }
}
