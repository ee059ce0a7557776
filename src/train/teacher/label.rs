//! The games that the student learns from: a searched main line, and careless side lines.

use arrayvec::ArrayVec;

use super::search::{GumbelSearch, HalvingRounds};
use crate::game::Point;
use crate::lines::Verdict;
use crate::score::Score;
use crate::train::games::{LabelledGame, LabelledTurn, PositionLabel};

const ROUNDS: &HalvingRounds = &[(4, 4), (2, 4)];
/// The most moves that a [`LabelledTurn`] can take back.
const LONGEST_SIDE_LINE: usize = 7;
/// A label lists up to this many moves that have at least this share, and one for all the rest.
const LISTED_MOVES: usize = 4;
const LISTED_SHARE: f32 = 0.08;
/// Tails below this share are left out.
const SMALLEST_TAIL: f32 = 0.01;
/// The chance that a side line goes on from, or ends in, a position that is as good as decided.
const LOPSIDED_CHANCE: f32 = 0.3;

/// A game being written down.
struct LabelledGameInProgress<'a> {
    search: GumbelSearch<'a>,
    turns: Vec<LabelledTurn>,
    /// The board's ply after the last turn.
    ply: usize,
    positions: usize,
}

/// Plays a game and hands it in.
pub async fn play(search: GumbelSearch<'_>) {
    let mut from = search.board.ply() - 1;
    let opening = moves(&search).take(from).collect();
    let mut script = LabelledGameInProgress { search, turns: Vec::new(), ply: from, positions: 0 };
    while !script.search.node().edges.is_empty() && !script.search.is_overlong() {
        let point = script.search.choose(ROUNDS).await;
        script.write(from);
        from = script.search.board.ply();
        script.add_side_lines(point).await;
        if script.search.loses_interest() {
            break;
        }
        script.search.play(point).await;
    }
    let LabelledGameInProgress { mut search, turns, positions, .. } = script;
    let (number, rule, size) = (search.rng.u32(..), search.board.rule(), search.board.size());
    let game = LabelledGame { number, rule, size, opening, turns, result: None };
    search.batch.harvest.borrow_mut().games.push(game);
    search.finish(positions);
}

fn moves(search: &GumbelSearch<'_>) -> impl Iterator<Item = Point> {
    search.board.steps().iter().filter_map(|step| step.point)
}

impl LabelledGameInProgress<'_> {
    /// Writes the board's moves since ply `from`. Only the last gets a label: the positions before
    /// it had a forced reply.
    fn write(&mut self, from: usize) {
        let mut back = (self.ply - from) as u16;
        for point in moves(&self.search).skip(from) {
            self.turns.push(LabelledTurn {
                back: std::mem::take(&mut back),
                via: Vec::new(),
                point,
                label: PositionLabel::default(),
            });
        }
        self.turns.last_mut().expect("a move was made").label = label(&mut self.search);
        self.ply = self.search.board.ply();
        self.positions += 1;
    }

    async fn add_side_lines(&mut self, main_move: Point) {
        let root = self.search.board.ply();
        let count = if self.search.node().value.imbalance() < 0.7 { 2 } else { 1 };
        let mut taken = vec![main_move];
        for _ in 0..count {
            for depth in 0..self.search.rng.usize(1..=4) {
                let is_lopsided = self.search.node().value.imbalance() > 0.9;
                if is_lopsided && self.search.rng.f32() > LOPSIDED_CHANCE {
                    break;
                }
                let Some(point) = self.search.stray(if depth == 0 { &taken } else { &[] }) else {
                    break;
                };
                taken.extend((depth == 0).then_some(point));
                let from = self.search.board.ply();
                self.search.play(point).await;
                if self.search.board.ply() - root > LONGEST_SIDE_LINE || !self.is_worth_writing() {
                    break;
                }
                self.write(from);
            }
            self.search.undo_to(root);
        }
    }

    fn is_worth_writing(&mut self) -> bool {
        self.search.board.verdict() == Verdict::Open
            && (self.search.node().value.imbalance() < 0.98
                || self.search.rng.f32() < LOPSIDED_CHANCE)
    }
}

fn label(search: &mut GumbelSearch<'_>) -> PositionLabel {
    let lot = search.rng.f32();
    let node = search.node();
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
