//! What the network makes of a position, without looking ahead.

use super::{Engine, Outlook};
use crate::game::{Cell, Colour, Point, Position};
use crate::lines::{Board, PointSet};
use crate::score::{Evaluator, PolicyMove};

/// What a free point is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal {
    /// The point.
    pub point: Point,
    /// How much the mover's own lines want it, from 0 to 1.
    pub offence: f32,
    /// How much the opponent's lines want it, from 0 to 1.
    pub defence: f32,
}

impl Engine {
    /// The offence and defence of every legal move, row by row.
    pub fn appraise(&self, position: &Position) -> Vec<Appraisal> {
        let points: PointSet = position.legal_moves().collect();
        let [offence, defence] = [position.to_move(), !position.to_move()]
            .map(|colour| self.interest(position, colour, &points));
        let top = offence.iter().chain(&defence).fold(1.0, |top, &interest| interest.max(top));
        let appraise = |(point, (offence, defence))| Appraisal {
            point,
            offence: offence / top,
            defence: defence / top,
        };
        points.iter().zip(offence.into_iter().zip(defence)).map(appraise).collect()
    }

    /// How far above the common run `colour` would score each point, if the other side's stones
    /// were only obstacles. That leaves what it builds, without what it blocks.
    fn interest(&self, position: &Position, colour: Colour, points: &PointSet) -> Vec<f32> {
        let mut alone = position.clone();
        alone.set_to_move(colour);
        for point in position.points_with(Cell::Stone(!colour)) {
            alone.remove(point);
            alone.put(point, Cell::Wall).expect("the point has just been freed");
        }
        let mut moves = Vec::new();
        self.evaluator(position).policy(&Board::new(&alone), points, &mut moves);
        let mut sorted = moves.clone();
        sorted.sort_unstable();
        let common = sorted.get(sorted.len() / 4).map_or(0, |rated| rated.logit());
        moves.iter().map(|rated: &PolicyMove| (rated.logit() - common).max(0) as f32).collect()
    }

    /// How drawish the position is.
    pub fn outlook(&self, position: &Position) -> Outlook {
        self.evaluator(position).outlook(&Board::new(position))
    }

    fn evaluator(&self, position: &Position) -> Evaluator {
        Evaluator::new(self.settings.weights_for(position.rule()))
    }
}
