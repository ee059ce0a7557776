//! Requests whose rows are counted from the bottom.
//!
//! The rules are symmetrical, so the referee takes the points of a request as they are named. The
//! engine and the files need their places, and what they answer is named again.

use super::referee::RefereedGame;
use super::reply::ApiReply;
use super::request::TurnStep;
use super::solution::Solution;
use crate::game::{HasPoints, Point};
use crate::study::PositionLabel;

impl HasPoints for RefereedGame {
    fn map_points(mut self, map: &impl Fn(Point) -> Point) -> Self {
        (self.whole, self.shown) = (self.whole.map_points(map), self.shown.map_points(map));
        self
    }
}

impl HasPoints for ApiReply {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Step(step) => Self::Step(TurnStep { moves: step.moves.map_points(map), ..step }),
            Self::Analysis(analysis) => Self::Analysis(analysis.map_points(map)),
            Self::Label(label) => {
                Self::Label(PositionLabel { best: label.best.map_points(map), ..label })
            }
            Self::Solution(solution) => Self::Solution(solution.map_points(map)),
            Self::Review(review) => Self::Review(review.map_points(map)),
            // Only the replies of searches are made from places.
            other => other,
        }
    }
}

impl HasPoints for Solution {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Win { line, trap, plies, shortest } => {
                Self::Win { line: line.map_points(map), trap: trap.map(map), plies, shortest }
            }
            Self::Defences { holding, delaying, unknown } => Self::Defences {
                holding: holding.map_points(map),
                delaying: delaying.map_points(map),
                unknown: unknown.map_points(map),
            },
            Self::None | Self::Unknown | Self::Safe => self,
        }
    }
}
