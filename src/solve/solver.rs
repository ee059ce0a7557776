//! The solver as its users see it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::budget::{PlyHorizon, SolveBudget};
use super::defences::Defences;
use super::ordering::{AttackBreadth, VctMoveOrderer};
use super::request::{ProvedWin, SolveAnswer, SolveRequest, WinKind};
use super::search::ProofSearch;
use super::table::ProofTable;
use super::vcf_cache::VcfFailureCache;
use super::vct::VctGoal;
use crate::game::{Point, Position};
use crate::lines::Board;
use crate::score::Weights;

/// Proves forced wins, under any rule and on any board.
///
/// It keeps its last proof, so the later positions of a win are answered at once.
pub struct Solver {
    table: ProofTable,
    failures: VcfFailureCache,
    weights: Vec<Arc<Weights>>,
    nodes: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::with_memory(Self::DEFAULT_MEMORY)
    }
}

impl Solver {
    /// The bytes that a solver's table may grow to, unless it is told otherwise.
    const DEFAULT_MEMORY: usize = 256 << 20;
    /// A smaller table could not hold a line of play with its alternatives.
    const LEAST_MEMORY: usize = 1 << 20;

    /// A solver whose table grows to about `bytes`, and to at least a mebibyte. The default is
    /// 256 MiB.
    pub fn with_memory(bytes: usize) -> Self {
        let bytes = bytes.max(Self::LEAST_MEMORY);
        let (table, failures) = (ProofTable::new(bytes), VcfFailureCache::new(bytes / 8));
        Self { table, failures, weights: Vec::new(), nodes: 0 }
    }

    /// Orders moves by these weights under their rules, in place of the built-in ones. Weights
    /// change how soon an answer comes and which win is found, but never whether there is one.
    pub fn with_weights(mut self, weights: impl IntoIterator<Item = Arc<Weights>>) -> Self {
        self.weights.extend(weights);
        self
    }

    /// Looks for a win for the side to move, until a limit of `request` or until `stop` is set.
    pub fn solve(
        &mut self,
        position: &Position,
        request: &SolveRequest,
        stop: &AtomicBool,
    ) -> SolveAnswer {
        self.solve_with_progress(position, request, stop, &mut |_| {})
    }

    /// Does as [`Solver::solve`], and shows `progress` each win that it goes on to shorten.
    pub(crate) fn solve_with_progress(
        &mut self,
        position: &Position,
        request: &SolveRequest,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(&ProvedWin),
    ) -> SolveAnswer {
        self.run(position, request, stop, |search| {
            let mut answer = search.answer(request.kind);
            while let SolveAnswer::Win(win) = &mut answer
                && request.shortest
                && !win.shortest
            {
                progress(win);
                search.horizon = PlyHorizon::within(win.plies.saturating_sub(2), &search.board);
                match search.answer(request.kind) {
                    SolveAnswer::Win(shorter) => *win = shorter,
                    SolveAnswer::None => win.shortest = true,
                    SolveAnswer::Unknown => break,
                }
            }
            answer
        })
    }

    /// Looks for a win that the opponent threatens, and tries every legal move against it.
    pub fn defences(
        &mut self,
        position: &Position,
        request: &SolveRequest,
        stop: &AtomicBool,
    ) -> Defences {
        self.defences_with_progress(position, request, stop, &mut |_| {})
    }

    /// Does as [`Solver::defences`], and shows `progress` what is known so far.
    pub(crate) fn defences_with_progress(
        &mut self,
        position: &Position,
        request: &SolveRequest,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Defences),
    ) -> Defences {
        self.run(position, request, stop, |search| {
            search.defences(position.legal_moves(), request.kind, progress)
        })
    }

    /// The last moves of a game whose five is known to be at most `plies` away: the mover's if that
    /// is odd. There are none if about so many `nodes` do not find them.
    pub(crate) fn ending(
        &mut self,
        position: &Position,
        plies: usize,
        nodes: u64,
    ) -> Option<Vec<Point>> {
        let winner = if plies % 2 == 1 { position.to_move() } else { !position.to_move() };
        let request = SolveRequest { time: None, nodes: Some(nodes), ..SolveRequest::default() };
        let answer = self.run(position, &request, &AtomicBool::new(false), |search| {
            search.horizon = PlyHorizon::within(plies, &search.board);
            search.answer_by_vct(winner)
        });
        answer.win().map(|win| win.line.clone())
    }

    /// The moves made on the board for the last request.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn run<T>(
        &mut self,
        position: &Position,
        request: &SolveRequest,
        stop: &AtomicBool,
        job: impl FnOnce(&mut ProofSearch) -> T,
    ) -> T {
        let (budget, board) = (SolveBudget::new(request, stop), Board::new(position));
        let given = self.weights.iter().rfind(|weights| weights.rule() == position.rule());
        let orderer = VctMoveOrderer::new(
            given.map_or_else(|| Weights::embedded(position.rule()), Arc::clone),
        );
        let Self { table, failures, .. } = self;
        let mut search =
            ProofSearch { board, orderer, budget, horizon: PlyHorizon::default(), table, failures };
        // An old search would only slow the table down, unless this position is part of it. A VCF
        // is never in the table, and leaves it alone.
        let goal = VctGoal { attacker: position.to_move(), breadth: AttackBreadth::Likely };
        if request.kind == WinKind::Vct
            && search.edges(goal).is_none()
            && search.vcf_within(goal.breadth).is_none()
        {
            search.table.clear();
        }
        let result = job(&mut search);
        self.nodes = search.budget.nodes();
        result
    }
}
