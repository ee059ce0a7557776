//! The games that the engine's networks are fitted to: a main line that the teacher searches, and
//! at each of its moves the positions of a small alpha-beta tree, judged by the network alone.

use arrayvec::ArrayVec;
use rustc_hash::FxHashSet;

use super::node::MctsNode;
use super::search::{GumbelSearch, HalvingRounds};
use crate::game::Point;
use crate::lines::Verdict;
use crate::score::Score;
use crate::train::games::{LabelledGame, LabelledTurn, PositionLabel};

const ROUNDS: &HalvingRounds = &[(4, 4), (2, 4)];
/// One in this many of a tree's positions is a candidate for a label. Higher odds give more varied
/// positions, but take more processor time for each, and the cores must keep up with the GPU.
const TREE_ODDS: u64 = 2;
/// A game is stored in records of this many positions, since a fit decodes a whole record for each
/// few positions that it takes.
const RECORD_POSITIONS: usize = 256;
/// A label lists up to this many moves, and one for all the rest.
const LISTED_MOVES: usize = 4;
/// A move with a smaller share of the policy is not listed by itself.
const LISTED_SHARE: f32 = 0.08;
/// The moves that are not listed are left out if together they have less than this share.
const SMALLEST_TAIL: f32 = 0.01;

/// Plays and labels one game, and hands in its records.
pub async fn play(mut search: GumbelSearch<'_>) {
    let mut recorder = LabelRecorder::new(&mut search);
    // The trees of successive moves overlap.
    let mut labelled = FxHashSet::default();
    while !search.node().edges.is_empty() && !search.is_overlong() {
        let point = search.choose(ROUNDS).await;
        let (root, lot) = (search.line(), search.rng.f32());
        labelled.insert(search.board.key());
        recorder.add(&search, &root, label(search.node(), lot));
        for leaf in search.alpha_beta_tree(TREE_ODDS) {
            if search.select_for_label(&leaf) && labelled.insert(search.board.key()) {
                let (node, lot) = (search.evaluate(Verdict::Open).await, search.rng.f32());
                recorder.add(&search, &leaf.moves, label(&node, lot));
            }
        }
        search.board.go_to(&root);
        if search.is_adjudicated() {
            break;
        }
        search.play(point).await;
    }
    recorder.hand_in(&search);
    search.batch.output.borrow_mut().games += 1;
}

/// Cuts one game's labelled positions into records.
///
/// Each record begins with the game's first position, by which a fit holds whole games out.
struct LabelRecorder {
    record: LabelledGame,
    /// The moves that lead to the record's last turn.
    line: Vec<Point>,
}

impl LabelRecorder {
    /// A recorder for the game that starts on the search's board.
    fn new(search: &mut GumbelSearch<'_>) -> Self {
        let (number, rule, size) = (search.rng.u32(..), search.board.rule(), search.board.size());
        let mut line = search.line();
        line.pop();
        let (opening, turns) = (line.clone(), Vec::new());
        Self { record: LabelledGame { number, rule, size, opening, turns, result: None }, line }
    }

    /// Adds the position that the moves of `line` lead to.
    fn add(&mut self, search: &GumbelSearch<'_>, line: &[Point], label: PositionLabel) {
        if self.record.turns.len() == RECORD_POSITIONS {
            self.hand_in(search);
            self.record.turns.truncate(1);
            self.line = [&self.record.opening[..], &[self.record.turns[0].point]].concat();
        }
        self.record.turns.push(LabelledTurn::between(&self.line, line, label));
        line.clone_into(&mut self.line);
    }

    fn hand_in(&self, search: &GumbelSearch<'_>) {
        let mut output = search.batch.output.borrow_mut();
        output.positions += self.record.turns.len() as u32;
        output.records.push(self.record.clone());
    }
}

fn label(node: &MctsNode, lot: f32) -> PositionLabel {
    let score =
        Score((Score::PER_LOGIT as f32 * node.value.logit(node.mover, 1e-5)).round() as i32);
    PositionLabel { score, draw: node.value.draw(), moves: abridge(node.policy(), lot) }
}

/// The best moves, and one drawn by `lot` that carries the share of all the others, so that the
/// label is right on average.
pub fn abridge(
    mut policy: Vec<(Point, f32)>,
    lot: f32,
) -> ArrayVec<(Point, f32), { PositionLabel::MOST_MOVES }> {
    policy.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
    let listed = policy.iter().take(LISTED_MOVES).filter(|(_, share)| *share >= LISTED_SHARE);
    let mut moves: ArrayVec<_, { PositionLabel::MOST_MOVES }> = listed.copied().collect();
    let tail = &policy[moves.len()..];
    let total: f32 = tail.iter().map(|(_, share)| share).sum();
    let mut left = lot * total;
    let drawn = tail.iter().find(|(_, share)| {
        left -= share;
        left <= 0.0
    });
    moves.extend(drawn.filter(|_| total >= SMALLEST_TAIL).map(|&(point, _)| (point, total)));
    moves
}
