//! Many short searches on one board, for labelling the positions that a search evaluates.
//!
//! An ordinary root searches every move in every iteration, which would take half of a search this
//! short. Here the root is pruned like any node of the principal variation, and all searches of a
//! game share a transposition table.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::claims::{ClaimTable, Claims};
use super::node::Node;
use super::transposition::TranspositionTable;
use super::worker::{EvaluatedPosition, SharedState, ThreadData, Worker};
use super::{PLY, Tuning};
use crate::game::Point;
use crate::lines::Board;
use crate::score::{Evaluator, Score, Weights};

const TABLE_BYTES: usize = 2 << 20;
const LAST_ITERATION: i32 = 30;
/// An iteration that overruns the budget by this factor is given up.
const OVERRUN: u64 = 4;

/// The result of a [`Labeller`]'s search.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The value to the side to move.
    pub score: Score,
    /// The best move, unless the game is over or lost to the next move.
    pub best: Option<Point>,
}

/// One thread's searcher of one game.
pub struct Labeller<'a> {
    worker: Worker<'a>,
}

impl Labeller<'_> {
    /// Lends `work` a labeller that has searched nothing yet.
    pub fn with<T>(
        board: Board,
        weights: Arc<Weights>,
        tuning: Tuning,
        work: impl FnOnce(&mut Labeller<'_>) -> T,
    ) -> T {
        let (mut table, mut data) = (TranspositionTable::default(), ThreadData::default());
        table.fit(TABLE_BYTES, TABLE_BYTES..=TABLE_BYTES);
        table.new_search();
        let (stop, claim_table) = (AtomicBool::new(false), ClaimTable::new(1));
        let (shared, claims) =
            (SharedState::new(&table, &stop, None), Claims::new(&claim_table, 0));
        let evaluator = Evaluator::new(weights);
        let worker = Worker::new(board, evaluator, tuning, &mut data, &shared, claims);
        work(&mut Labeller { worker })
    }

    /// The board, on which the caller makes and undoes moves between searches.
    pub fn board(&mut self) -> &mut Board {
        &mut self.worker.board
    }

    /// The network's chance of a draw, if the position on the board is worth `score`.
    pub fn draw_chance(&mut self, score: Score) -> f64 {
        self.worker.evaluator.outlook(&self.worker.board).chances(score).draw
    }

    /// Searches as [`Labeller::search`] does, and returns one in `odds` of the evaluated positions.
    pub fn search_and_sample(
        &mut self,
        nodes: u64,
        odds: u64,
    ) -> (Estimate, Vec<EvaluatedPosition>) {
        self.worker.sampled_keys = u64::MAX / odds;
        let estimate = self.search(nodes);
        self.worker.sampled_keys = 0;
        (estimate, std::mem::take(&mut self.worker.sampled))
    }

    /// Deepens until an iteration ends with `nodes` spent. Finishing it wastes none of them.
    pub fn search(&mut self, nodes: u64) -> Estimate {
        let start = self.worker.share_nodes();
        self.worker.node_limit = start.saturating_add(nodes.saturating_mul(OVERRUN));
        (self.worker.may_stop, self.worker.stopped) = (false, false);
        let mut last = self.iterate(1, None);
        let mut score = last.score;
        self.worker.may_stop = true;
        for depth in 2..=LAST_ITERATION {
            if last.score.is_forced() || self.worker.share_nodes() - start >= nodes {
                break;
            }
            let next = self.iterate(depth, Some(last.score));
            if self.worker.stopped {
                break;
            }
            // Successive iterations favour each side in turn, so a blend is the steadier.
            let blend = Score((2 * next.score.0 + last.score.0) / 3);
            (score, last) = (if next.score.is_forced() { next.score } else { blend }, next);
        }
        Estimate { score, ..last }
    }

    /// One iteration, within an aspiration window around `guess` at first.
    fn iterate(&mut self, depth: i32, guess: Option<Score>) -> Estimate {
        let (mut alpha, mut beta) = guess.map_or((-Score::INFINITE, Score::INFINITE), |guess| {
            let width = 100 + guess.0.abs() / 4;
            (guess - width, guess + width)
        });
        loop {
            let score = self.worker.search(Node::exact(alpha, beta, depth * PLY));
            if self.worker.stopped || alpha < score && score < beta {
                return Estimate { score, best: self.worker.frame().pv.first().copied() };
            } else if score <= alpha {
                alpha = -Score::INFINITE;
            } else {
                beta = Score::INFINITE;
            }
        }
    }
}
