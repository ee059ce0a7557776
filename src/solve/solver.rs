//! The solver as its users see it.

use std::sync::atomic::AtomicBool;

use super::budget::{Budget, Horizon};
use super::fours::Failures;
use super::graph::Graph;
use super::guide::{Breadth, Guide};
use super::search::Search;
use super::threats::Attack;
use super::{Answer, Defences, Kind, Request};
use crate::game::{Point, Position};
use crate::lines::Board;

/// Proves forced wins, under any rule and on any board.
///
/// It keeps its last proof, so the later positions of a win are answered at once.
pub struct Solver {
    graph: Graph,
    failures: Failures,
    nodes: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::with_memory(Self::DEFAULT_MEMORY)
    }
}

impl Solver {
    /// The bytes that a solver's table may grow to, unless it is told otherwise.
    pub const DEFAULT_MEMORY: usize = 256 << 20;
    /// Less could not hold a line of play with its alternatives.
    const LEAST_MEMORY: usize = 1 << 20;

    /// A solver whose table grows to about `bytes`, and to at least a mebibyte.
    pub fn with_memory(bytes: usize) -> Self {
        let graph = Graph::new(bytes.max(Self::LEAST_MEMORY));
        Self { graph, failures: Failures::default(), nodes: 0 }
    }

    /// Looks for a win for the side to move, until a limit of `request` or until `stop` is set.
    pub fn solve(&mut self, position: &Position, request: &Request, stop: &AtomicBool) -> Answer {
        self.run(position, request, stop, |search| {
            let mut answer = search.answer(request.kind);
            while let Answer::Win(win) = &mut answer
                && request.shortest
                && !win.shortest
            {
                search.horizon = Horizon::within(win.plies.saturating_sub(2), &search.board);
                match search.answer(request.kind) {
                    Answer::Win(shorter) => *win = shorter,
                    Answer::None => win.shortest = true,
                    Answer::Unknown => break,
                }
            }
            answer
        })
    }

    /// Looks for a win that the opponent threatens, and tries every legal move against it.
    pub fn defences(
        &mut self,
        position: &Position,
        request: &Request,
        stop: &AtomicBool,
    ) -> Defences {
        self.run(position, request, stop, |search| {
            search.defences(position.legal_moves(), request.kind)
        })
    }

    /// The last moves of a game whose five is known to be at most `plies` away: the mover's if that
    /// is odd. There are none if about so many `nodes` do not find them.
    pub fn ending(&mut self, position: &Position, plies: usize, nodes: u64) -> Option<Vec<Point>> {
        let winner = if plies % 2 == 1 { position.to_move() } else { !position.to_move() };
        let request = Request { time: None, nodes: Some(nodes), ..Request::default() };
        let answer = self.run(position, &request, &AtomicBool::new(false), |search| {
            search.horizon = Horizon::within(plies, &search.board);
            search.answer_by_threats(winner)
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
        request: &Request,
        stop: &AtomicBool,
        job: impl FnOnce(&mut Search) -> T,
    ) -> T {
        let (budget, board) = (Budget::new(request, stop), Board::new(position));
        let Self { graph, failures, .. } = self;
        let guide = Guide::new(&board);
        let mut search =
            Search { board, guide, budget, horizon: Horizon::default(), graph, failures };
        // An old search would only slow the table down, unless this position is part of it. A win
        // by fours is never in the table, and leaves it alone.
        let attack = Attack { attacker: position.to_move(), breadth: Breadth::Likely };
        if request.kind == Kind::Vct
            && search.edges(attack).is_none()
            && search.chain_within(attack.breadth).is_none()
        {
            search.graph.clear();
        }
        let result = job(&mut search);
        self.nodes = search.budget.nodes();
        result
    }
}
