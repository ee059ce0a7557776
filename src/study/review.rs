//! Judging each move of a game.
//!
//! The game is read from its end. A move is worth what the position after it was found to be worth,
//! and the search is spent on its rivals. So what the rest of the game shows is never overlooked.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use super::examiner::PositionExaminer;
use super::{Candidate, MoveExplainer, Reason, json};
use crate::engine::{Engine, Limits, Line, Score};
use crate::game::{Colour, Game, Move};

/// What is wrong with a move, mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Judgement {
    /// The move still wins by force, but a short win was there.
    SlowerWin,
    /// The move costs 10 points of win rate or more.
    Inaccuracy,
    /// The move costs 20 points of win rate or more.
    Mistake,
    /// The move costs 35 points of win rate or more.
    Blunder,
    /// Another move wins by force.
    MissedWin,
}

impl Judgement {
    /// Every judgement.
    pub const ALL: [Self; 5] =
        [Self::SlowerWin, Self::Inaccuracy, Self::Mistake, Self::Blunder, Self::MissedWin];

    const COSTS: [(f64, Self); 3] =
        [(0.35, Self::Blunder), (0.2, Self::Mistake), (0.1, Self::Inaccuracy)];

    /// A win of this many moves is one that a player can be expected to see.
    const SHORT_WIN: usize = 7;

    /// Judges the move `played` by the best of its rivals.
    pub fn of(played: Score, rival: Score) -> Option<Self> {
        let cost = rival.win_rate() - played.win_rate();
        let by_cost = Self::COSTS.into_iter().find(|&(least, _)| cost >= least).map(|(_, it)| it);
        let is_short_win = rival >= Score::win_in(Self::SHORT_WIN);
        if played.is_win() {
            (is_short_win && rival > played).then_some(Self::SlowerWin)
        } else if is_short_win || (rival.is_win() && by_cost.is_some()) {
            // A move that keeps nearly all of a long win may be a win too, only not yet proved.
            Some(Self::MissedWin)
        } else {
            by_cost
        }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::SlowerWin => "slower win",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "missed win",
        })
    }
}

/// One move of a game, judged.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewedMove {
    /// The move's number, counted from 1.
    pub number: usize,
    /// The side that played the move.
    #[serde(serialize_with = "json::colour")]
    pub colour: Colour,
    /// The move.
    #[serde(rename = "move", serialize_with = "json::text")]
    pub played: Move,
    /// The move's value to the side that played it.
    #[serde(flatten, serialize_with = "json::score")]
    pub score: Score,
    /// Black's expected points after the move, whoever played it.
    #[serde(serialize_with = "json::share")]
    pub black_win_rate: f64,
    /// What the move does, the most urgent first.
    pub reasons: Vec<Reason>,
    /// What is wrong with the move, if anything.
    pub judgement: Option<Judgement>,
    /// What to play instead. Present just when there is a judgement.
    pub better: Option<Candidate>,
}

impl ReviewedMove {
    fn excuse(&mut self) {
        (self.judgement, self.better) = (None, None);
    }
}

/// A game, judged. It prints as a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    /// The moves, in playing order. A review that was stopped lacks the first moves.
    pub moves: Vec<ReviewedMove>,
    /// Whether every move of the game was judged.
    pub complete: bool,
}

impl Review {
    /// Withdraws the judgements on the first `moves` moves, which the players did not choose.
    pub fn excuse_opening(&mut self, moves: usize) {
        let opening = self.moves.iter_mut().take_while(|step| step.number <= moves);
        opening.for_each(ReviewedMove::excuse);
    }

    /// How many of a side's moves got this judgement.
    pub fn count(&self, colour: Colour, judgement: Judgement) -> usize {
        self.moves.iter().filter(|m| m.colour == colour && m.judgement == Some(judgement)).count()
    }
}

impl Engine {
    /// Judges each move of `game`, searching every position within `limits`, from the last to the
    /// first. `progress` sees the review grow, move by move.
    pub fn review(
        &mut self,
        game: &Game,
        limits: Limits,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(&Review),
    ) -> Review {
        let mut examiner = PositionExaminer::new(self, limits, stop);
        let mut game = game.clone();
        let mut review = Review { moves: Vec::new(), complete: game.moves().is_empty() };
        progress(&review);
        let mut value = examiner.last_value(&game);
        while let Some(played) = game.undo() {
            let (score, rival) = examiner.examine(game.position(), played, one_move_earlier(value));
            if stop.load(Ordering::Relaxed) {
                break;
            }
            value = rival.as_ref().map_or(score, |rival| rival.score.max(score));
            if let Some(reply) = review.moves.first_mut().filter(|_| score.is_win()) {
                // Every reply loses, whatever the search made of them.
                reply.excuse();
            }
            review.moves.insert(0, judge(examiner.engine, &game, played, score, rival));
            review.complete = game.moves().is_empty();
            progress(&review);
        }
        review
    }
}

fn judge(
    engine: &Engine,
    before: &Game,
    played: Move,
    score: Score,
    rival: Option<Line>,
) -> ReviewedMove {
    let position = before.position();
    let colour = position.to_move();
    let mut explainer = MoveExplainer::new(position);
    let judgement = rival.as_ref().and_then(|rival| Judgement::of(score, rival.score));
    let better = judgement.and(rival);
    ReviewedMove {
        number: before.moves().len() + 1,
        colour,
        played,
        score,
        black_win_rate: [score, -score][colour].win_rate(),
        reasons: played.point().map(|point| explainer.reasons(point)).unwrap_or_default(),
        judgement,
        better: better.map(|line| {
            Candidate::new(position, &line, &engine.appraise(position), &mut explainer)
        }),
    }
}

/// The value of a move to the side that played it, from the value of the position that it leaves.
fn one_move_earlier(value: Score) -> Score {
    match value.plies_to_end() {
        Some(plies) if value.is_win() => Score::loss_in(plies + 1),
        Some(plies) => Score::win_in(plies + 1),
        None => -value,
    }
}
