//! Parallel search (SMP): all threads search the same root, and share the transposition table.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::claims::{ClaimTable, Claims};
use super::root::RootSearch;
use super::transposition::TranspositionTable;
use super::worker::{SharedState, ThreadData, Worker};
use super::{Analysis, Limits, Progress, Request, Tuning};
use crate::game::Point;
use crate::lines::Board;
use crate::score::simd::Instructions;
use crate::score::{Evaluator, Weights};

/// All that one search needs to know.
pub struct SearchTask<'a> {
    /// The position, with no moves made on it.
    pub board: &'a Board,
    /// The legal moves to choose from: at least one. Among equals, the earlier is preferred.
    pub allowed: &'a [Point],
    /// The limits and the goal.
    pub request: &'a Request,
    /// The weights for the position's rule.
    pub weights: &'a Arc<Weights>,
    /// The margins and reductions of the search.
    pub tuning: Tuning,
    /// The vector instructions to use.
    pub instructions: Instructions,
    /// How many threads search.
    pub threads: usize,
    /// The most memory for the transposition table.
    pub hash_bytes: usize,
}

/// What lasts from one search to the next.
#[derive(Default)]
pub struct Searcher {
    table: TranspositionTable,
    thread_data: Vec<ThreadData>,
}

impl Searcher {
    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Searches until a limit is reached or `stop` is set.
    pub fn search(
        &mut self,
        task: &SearchTask<'_>,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Analysis {
        let Request { limits, started, .. } = task.request;
        self.prepare_table(task);
        self.thread_data.resize_with(task.threads.max(1), ThreadData::default);
        let budget = limits.clock.budget_at(task.board.stones().len());
        let deadline = budget.and_then(|budget| started.checked_add(budget.most));
        let shared = &SharedState::new(&self.table, stop, deadline);
        let claim_table = ClaimTable::new(task.threads);
        let run = |(thread, data): (usize, &mut ThreadData),
                   progress: &mut dyn FnMut(Progress<'_>)| {
            let board = task.board.clone();
            let evaluator = Evaluator::using(Arc::clone(task.weights), task.instructions);
            let claims = Claims::new(&claim_table, thread);
            let mut worker = Worker::new(board, evaluator, task.tuning, data, shared, claims);
            // Only one thread has to finish an iteration for there to be a move.
            worker.may_stop = thread > 0;
            worker.node_limit = limits.nodes.unwrap_or(u64::MAX);
            let mut root = RootSearch::new(worker, task.request, task.allowed, progress);
            root.iterative_deepening();
            shared.done.store(true, Relaxed);
            (thread_rank(&root), root.analysis())
        };

        let mut team = self.thread_data.iter_mut().enumerate();
        let first = team.next().expect("there is a thread");
        let (_, best) = std::thread::scope(|scope| {
            let helpers: Vec<_> =
                team.map(|one| scope.spawn(move || run(one, &mut |_| {}))).collect();
            let own = run(first, progress);
            let answers =
                helpers.into_iter().map(|helper| helper.join().expect("a search does not panic"));
            answers.fold(own, |best, other| if other.0 > best.0 { other } else { best })
        });
        Analysis { nodes: shared.nodes.load(Relaxed), elapsed: started.elapsed(), ..best }
    }

    /// A table no larger than the search can fill stays in cache, and costs fewer page faults.
    fn prepare_table(&mut self, task: &SearchTask<'_>) {
        let Limits { clock, nodes, depth } = task.request.limits;
        let by_time =
            clock.budget().map(|budget| budget.usual.as_micros() * 2 * task.threads as u128);
        let expected_nodes =
            by_time.into_iter().chain(nodes.map(u128::from)).min().unwrap_or(u64::MAX.into());
        let wanted = expected_nodes
            .saturating_mul(24)
            .max(1 << 18)
            .next_power_of_two()
            .min(task.hash_bytes as u128) as usize;

        // Under a node or depth limit, the answer must not depend on what came before.
        let repeatable = nodes.is_some() || depth.is_some();
        if repeatable {
            self.table.fit(wanted, wanted..=wanted);
            self.table.clear();
        } else {
            self.table.fit(wanted, wanted / 2..=task.hash_bytes);
        }
        self.table.new_search();
    }
}

/// A proven win outranks all else, then the deeper search, and then the one with the latest news.
fn thread_rank(root: &RootSearch<'_, '_>) -> (i32, u32, bool) {
    let score = root.moves[0].line.score;
    (if score.is_win() { score.0 } else { 0 }, root.depth, root.revised)
}
