//! The engine's choice at each stage.

use std::borrow::Borrow;
use std::sync::atomic::{AtomicBool, Ordering};

use super::balance::{led_by, part, remainder};
use super::{Choice, Stage};
use crate::engine::{Analysis, Engine, Goal, NoLegalMove, Progress, Request, Score};
use crate::game::Position;

/// A lead smaller than this, about 55%, is not trusted in an opening that the opponent prepared.
const CLEAR_LEAD: i32 = Score::PER_LOGIT / 5;

/// A choice, and the search behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    /// What to do.
    pub choice: Choice,
    /// Its line starts with the stones to place or, when a colour is taken, with White's best move.
    pub analysis: Analysis,
}

impl Decision {
    fn place(stones: usize, analysis: Analysis) -> Self {
        Self { choice: Choice::Place(analysis.lines[0].moves[..stones].to_vec()), analysis }
    }
}

impl Borrow<Analysis> for Decision {
    fn borrow(&self) -> &Analysis {
        &self.analysis
    }
}

impl Engine {
    /// Makes the choice of `stage` in `position`, within the limits of one move.
    pub fn swap2(
        &mut self,
        position: &Position,
        stage: Stage,
        request: &Request,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Decision, NoLegalMove> {
        let request = &Request { goal: Goal::Analyse, lines: 1, ..request.clone() };
        let analysis = match stage {
            Stage::Open => return self.open(position, request, stop, progress),
            Stage::Answer => self.search(position, &part(request, 2), stop, progress)?,
            Stage::Settle => self.search(position, request, stop, progress)?,
        };
        let can_search_on = analysis.depth > 0 && !stop.load(Ordering::Relaxed);
        if stage == Stage::Answer && can_search_on && analysis.score().0.abs() < CLEAR_LEAD {
            let request = remainder(request, analysis.nodes);
            let pair = self.balance_two(position, Score::ZERO, &request, stop, progress)?;
            // The opponent will take whichever side these stones favour.
            if pair.score().0.abs() < CLEAR_LEAD {
                return Ok(Decision::place(2, pair));
            }
        }
        let mover = position.to_move();
        let colour = if analysis.score() >= Score::ZERO { mover } else { !mover };
        Ok(Decision { choice: Choice::Take(colour), analysis })
    }

    /// Puts one stone anywhere well inside the board, and balances it with two more.
    fn open(
        &mut self,
        position: &Position,
        request: &Request,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Decision, NoLegalMove> {
        let size = position.size();
        let reach = size.width().min(size.height()) / 3;
        let inner = position.legal_moves().filter(|point| point.distance(size.centre()) <= reach);
        let mut random = fastrand::Rng::with_seed(self.settings.seed.unwrap_or_default());
        let first = random.choice(inner.collect::<Vec<_>>()).ok_or(NoLegalMove)?;
        let mut after = position.clone();
        after.play(first).map_err(|_| NoLegalMove)?;
        let pair = self.balance_two(&after, Score::ZERO, request, stop, progress)?;
        Ok(Decision::place(3, led_by(first, &pair)))
    }
}
