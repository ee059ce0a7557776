//! Proving forced wins with the engine's weights.

use std::sync::atomic::AtomicBool;

use super::Engine;
use crate::game::Position;
use crate::solve::{SolveAnswer, SolveRequest, Solver};

impl Engine {
    /// Looks for a forced win for the side to move, until a limit of `request` or until `stop` is
    /// set. Nothing is remembered between calls: keep an [`Engine::solver`] for that.
    ///
    /// ```
    /// use std::sync::atomic::AtomicBool;
    ///
    /// use wuzi::engine::{Engine, Settings};
    /// use wuzi::game::{Game, Rule, Size};
    /// use wuzi::solve::SolveRequest;
    ///
    /// let game = Game::from_pos(Rule::Freestyle, Size::default(), "h8a1i8o1g9a15g10o15")?;
    /// let (engine, stop) = (Engine::new(Settings::default()), AtomicBool::new(false));
    /// let answer = engine.solve(game.position(), &SolveRequest::default(), &stop);
    /// assert_eq!(answer.win().map(|win| win.plies), Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(
        &self,
        position: &Position,
        request: &SolveRequest,
        stop: &AtomicBool,
    ) -> SolveAnswer {
        self.solver().solve(position, request, stop)
    }

    /// A new solver that orders its moves by this engine's weights.
    pub fn solver(&self) -> Solver {
        Solver::default().with_weights(self.settings.weights.iter().cloned())
    }
}
