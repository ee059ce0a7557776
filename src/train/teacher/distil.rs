//! A new teacher's first samples: the built-in networks' value and policy on in-tree positions.

use std::io::{Read, Write};

use fastrand::Rng;

use super::batch::LaneOutput;
use super::chances::WinChances;
use super::sample::TeacherSample;
use super::start::rule_and_size;
use super::tactics::candidate_moves;
use super::{InputFrame, NetworkPipe, TeacherError};
use crate::engine::{Engine, Settings, opening};
use crate::game::{Point, Position};
use crate::lines::{Board, Verdict};
use crate::score::{Evaluator, PolicyMove, Weights};
use crate::search::{VcfSearch, candidates};
use crate::train::chances::softmax;
use crate::train::games::LabelledGame;
use crate::train::recipe::Recipe;
use crate::train::selfplay::SelfPlay;

/// The nodes of each move. Such small trees spread the samples over many games.
const MOVE_NODES: u64 = 300;
/// The share of a policy target that is spread evenly. The teacher has more candidates than the
/// engine rates, and its search would never try a move that it had learned to rule out.
const POLICY_SMOOTHING: f32 = 0.01;

/// Sends samples, a game at a time, until the network's process closes its pipe or that fails.
pub fn distil(
    frame: InputFrame,
    seed: u64,
    mut network: NetworkPipe<impl Read, impl Write>,
) -> TeacherError {
    let (mut engine, mut rng) = (opening::engine(), Rng::with_seed(seed));
    loop {
        let game = self_play(&mut engine, frame, &mut rng);
        if let Err(end) = network.send(&[], &samples(&game, frame)) {
            return end;
        }
    }
}

/// A game of `selfplay`, of which only the positions are wanted.
fn self_play(engine: &mut Engine, frame: InputFrame, rng: &mut Rng) -> LabelledGame {
    let (rule, size) = rule_and_size(frame, rng.f32(), rng);
    let run = SelfPlay {
        rule,
        sizes: vec![size],
        nodes: MOVE_NODES,
        label_nodes: 1,
        seed: 0,
        indexes: Vec::new(),
        settings: Settings::default(),
        build: Recipe::default(),
    };
    run.play_game(engine, size, rng.u32(..))
}

fn samples(game: &LabelledGame, frame: InputFrame) -> LaneOutput {
    let mut board = Board::new(&Position::new(game.rule, game.size));
    let (mut evaluator, mut fours) =
        (Evaluator::new(Weights::embedded(game.rule)), VcfSearch::default());
    let mut output = LaneOutput { games: 1, ..LaneOutput::default() };
    game.visit(|_, line, _| {
        board.go_to(line);
        let verdict = board.verdict();
        // The built-in networks know nothing of positions with a four on the board.
        if verdict == Verdict::Open
            && let Ok(moves) = candidate_moves(&mut board, verdict, &mut fours)
        {
            let chances = evaluator.outlook(&board).chances(evaluator.value(&board));
            let value =
                WinChances::guessed(board.to_move(), chances.win as f32, chances.loss as f32);
            let policy = policy(&mut evaluator, &mut board, &moves);
            TeacherSample::new(&mut board, frame, &moves, policy).hand_in(value, &mut output);
        }
    });
    output
}

/// The built-in network's policy over the teacher's candidate `moves`.
fn policy(evaluator: &mut Evaluator, board: &mut Board, moves: &[Point]) -> Vec<(Point, f32)> {
    let known = board.replies().unwrap_or_else(|| candidates(board));
    let mut rated = Vec::new();
    evaluator.policy(board, &moves.iter().copied().collect(), &mut rated);
    let logit = |rated: &PolicyMove| match known.contains(rated.point()) {
        true => rated.logit() as f32 / PolicyMove::PER_NAT as f32,
        false => f32::MIN,
    };
    let mut shares: Vec<f32> = rated.iter().map(logit).collect();
    softmax(&mut shares);
    let even = (moves.len() as f32).recip();
    let smooth = |share: f32| share + POLICY_SMOOTHING * (even - share);
    rated.iter().zip(shares).map(|(rated, share)| (rated.point(), smooth(share))).collect()
}
