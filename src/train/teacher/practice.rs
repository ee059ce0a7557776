//! The games that the teacher learns from.

use super::chances::WinChances;
use super::features::describe;
use super::search::{GumbelSearch, HalvingRounds};
use crate::game::Colour;

const ROUNDS: &HalvingRounds = &[(8, 8), (4, 8), (2, 8)];
/// The λ of TD(λ): how much of a value target comes from later in the game.
const HINDSIGHT: f32 = 0.75;
/// The chance that a position is also the start of a short fork, and that fork's length.
const FORK_CHANCE: f32 = 0.14;
const FORK_LENGTH: usize = 3;

/// A searched position that waits for its value target.
struct Lesson {
    ply: usize,
    mover: Colour,
    value: WinChances,
    /// Its features and its policy target.
    words: Vec<u32>,
}

/// Plays a game, then forks from it by careless moves: the teacher must judge those well too.
pub async fn play(mut search: GumbelSearch<'_>) {
    let plies = play_out(&mut search, usize::MAX).await;
    let mut positions = plies.len();
    for ply in plies.into_iter().rev() {
        if search.rng.f32() < FORK_CHANCE {
            search.undo_to(ply);
            search.forget();
            search.reach().await;
            for _ in 0..search.rng.usize(1..=4) {
                if let Some(point) = search.stray(&[]) {
                    search.play(point).await;
                }
            }
            positions += play_out(&mut search, FORK_LENGTH).await.len();
        }
    }
    search.finish(positions);
}

/// Plays up to `length` searched moves, hands in their samples, and returns their plies.
async fn play_out(search: &mut GumbelSearch<'_>, length: usize) -> Vec<usize> {
    let mut lessons = Vec::new();
    let mut target = loop {
        if search.node().edges.is_empty() {
            break search.node().value;
        }
        if search.is_overlong() {
            break WinChances::DRAW;
        }
        let point = search.choose(ROUNDS).await;
        lessons.push(lesson(search));
        if lessons.len() == length || search.loses_interest() {
            break search.node().value;
        }
        search.play(point).await;
    };
    let samples = &mut search.batch.harvest.borrow_mut().samples;
    for &Lesson { mover, value, ref words, .. } in lessons.iter().rev() {
        target = if value.winner().is_some() { value } else { value.towards(target, HINDSIGHT) };
        samples.extend(words);
        samples.extend([target.win(mover), target.win(!mover), target.draw()].map(f32::to_bits));
    }
    lessons.iter().map(|lesson| lesson.ply).collect()
}

fn lesson(search: &mut GumbelSearch<'_>) -> Lesson {
    let (frame, node) = (search.batch.frame, search.node());
    let mut words = vec![0; 2 * frame.area()];
    let (features, policy) = words.split_at_mut(frame.area());
    for (point, share) in node.policy() {
        policy[frame.place(point)] = share.to_bits();
    }
    let (mover, value) = (node.mover, node.value);
    let candidates: Vec<_> = node.edges.iter().map(|edge| edge.point).collect();
    describe(&mut search.board, candidates.into_iter(), frame, features);
    Lesson { ply: search.board.ply(), mover, value, words }
}
