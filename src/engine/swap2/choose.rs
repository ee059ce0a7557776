//! The engine's choice at each turn of Swap2.

use std::borrow::Borrow;
use std::sync::atomic::{AtomicBool, Ordering};

use super::balance::{led_by, part, remainder};
use crate::engine::{Analysis, Engine, Goal, NoLegalMove, Progress, Request, Score};
use crate::game::{Colour, Opening, OpeningTask, Point, Position};

/// A lead smaller than this, about 55%, is not trusted in an opening that the opponent prepared.
const CLEAR_LEAD: i32 = Score::PER_LOGIT / 5;

/// What the engine does with a turn of Swap2.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Swap2Choice {
    /// The engine places these stones, in the order of play.
    Place(Vec<Point>),
    /// The engine plays this colour from now on.
    Take(Colour),
}

/// A choice in Swap2, and the search behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swap2Decision {
    /// What to do.
    pub choice: Swap2Choice,
    /// The search. Its line starts with the stones to place or, when a colour is taken, with
    /// White's best move.
    pub analysis: Analysis,
}

impl Swap2Decision {
    fn place(stones: usize, analysis: Analysis) -> Self {
        Self { choice: Swap2Choice::Place(analysis.lines[0].moves[..stones].to_vec()), analysis }
    }
}

impl Borrow<Analysis> for Swap2Decision {
    fn borrow(&self) -> &Analysis {
        &self.analysis
    }
}

impl Engine {
    /// Takes the turn that is due in a Swap2 `opening`, or the rest of one that a person began,
    /// within the limits of one move.
    ///
    /// # Panics
    /// If the opening is over, or asks for something that Swap2 never does.
    pub fn swap2(
        &mut self,
        opening: &Opening,
        request: &Request,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Swap2Decision, NoLegalMove> {
        let (position, left) = (opening.game().position(), opening.actions_left());
        let request = &Request { goal: Goal::Analyse, lines: 1, ..request.clone() };
        let analysis = match (opening.task(), left) {
            (Some(OpeningTask::Swap(deferred)), _) => {
                return self.choose_colour(position, !deferred.is_empty(), request, stop, progress);
            }
            (Some(OpeningTask::Place(_)), 1) => {
                let request = Request { goal: Goal::Balance(Score::ZERO), ..request.clone() };
                self.search(position, &request, stop, progress)?
            }
            (Some(OpeningTask::Place(_)), 2) => {
                self.balance_two(position, Score::ZERO, request, stop, progress)?
            }
            (Some(OpeningTask::Place(_)), 3) => {
                self.balance_three(position, request, stop, progress)?
            }
            (task, _) => panic!("Swap2 has no turn for {task:?}"),
        };
        Ok(Swap2Decision::place(left, analysis))
    }

    /// Takes the better colour. Where neither is clearly better and it `may_defer`, it adds two
    /// stones that keep the balance.
    fn choose_colour(
        &mut self,
        position: &Position,
        may_defer: bool,
        request: &Request,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Swap2Decision, NoLegalMove> {
        let first_look = if may_defer { &part(request, 2) } else { request };
        let analysis = self.search(position, first_look, stop, progress)?;
        let can_search_on = analysis.depth > 0 && !stop.load(Ordering::Relaxed);
        if may_defer && can_search_on && analysis.score().0.abs() < CLEAR_LEAD {
            let request = remainder(request, analysis.nodes);
            let pair = self.balance_two(position, Score::ZERO, &request, stop, progress)?;
            // The opponent will take whichever side these stones favour.
            if pair.score().0.abs() < CLEAR_LEAD {
                return Ok(Swap2Decision::place(2, pair));
            }
        }
        let mover = position.to_move();
        let colour = if analysis.score() >= Score::ZERO { mover } else { !mover };
        Ok(Swap2Decision { choice: Swap2Choice::Take(colour), analysis })
    }

    /// Puts one stone anywhere well inside the board, and balances it with two more.
    fn balance_three(
        &mut self,
        position: &Position,
        request: &Request,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Analysis, NoLegalMove> {
        let size = position.size();
        let reach = size.width().min(size.height()) / 3;
        let inner = position.legal_moves().filter(|point| point.distance(size.centre()) <= reach);
        let mut random = fastrand::Rng::with_seed(self.settings.seed.unwrap_or_default());
        let first = random.choice(inner.collect::<Vec<_>>()).ok_or(NoLegalMove)?;
        let mut after = position.clone();
        after.play(first).map_err(|_| NoLegalMove)?;
        let pair = self.balance_two(&after, Score::ZERO, request, stop, progress)?;
        Ok(led_by(first, &pair))
    }
}
