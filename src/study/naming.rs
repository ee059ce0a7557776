//! The points within results, so that they can be named with rows from either edge.

use super::{AnalysisReport, Candidate, Review, ReviewedMove};
use crate::game::{HasPoints, Point};
use crate::solve::{Defences, ProvedWin, SolveAnswer};

impl HasPoints for Candidate {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        Self {
            point: map(self.point),
            twins: self.twins.map_points(map),
            continuation: self.continuation.map_points(map),
            ..self
        }
    }
}

impl HasPoints for AnalysisReport {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        Self { lines: self.lines.map_points(map), ..self }
    }
}

impl HasPoints for ReviewedMove {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        Self { played: self.played.map_points(map), better: self.better.map_points(map), ..self }
    }
}

impl HasPoints for Review {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        Self { moves: self.moves.map_points(map), ..self }
    }
}

impl HasPoints for SolveAnswer {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        let Self::Win(win) = self else { return self };
        Self::Win(ProvedWin {
            line: win.line.map_points(map),
            forbidden_block: win.forbidden_block.map_points(map),
            ..win
        })
    }
}

impl HasPoints for Defences {
    fn map_points(self, map: &impl Fn(Point) -> Point) -> Self {
        Self {
            threat: self.threat.map_points(map),
            holding: self.holding.map_points(map),
            delaying: self.delaying.map_points(map),
            unknown: self.unknown.map_points(map),
        }
    }
}
