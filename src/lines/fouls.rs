//! Renju's forbidden points on the fast board. The tallies settle all but double threes.

use super::{Board, LineThreat, Threat};
use crate::game::Colour::Black;
use crate::game::{Cell, Colour, Direction, Point};

impl Board {
    /// Whether the free `point` is forbidden to `colour`. The board is left as it was.
    #[inline]
    pub fn is_forbidden(&mut self, point: Point, colour: Colour) -> bool {
        self.rule().restricts(colour) && self.is_foul(point)
    }

    /// Whether the free `point` is plainly allowed to `colour`, with no three to look into.
    /// No stone of the opponent can change that.
    #[inline]
    pub fn is_surely_allowed(&self, point: Point, colour: Colour) -> bool {
        !self.rule().restricts(colour) || self.foul_at_a_glance(point) == Some(false)
    }

    fn is_foul(&mut self, point: Point) -> bool {
        self.foul_at_a_glance(point).unwrap_or_else(|| self.is_double_three(point))
    }

    fn foul_at_a_glance(&self, point: Point) -> Option<bool> {
        let tally = self.tally(point, Black);
        if self.threat(point, Black) == Threat::Five {
            Some(false)
        } else if tally.fours() >= 2 || self.is_overline(point) {
            Some(true)
        } else {
            (tally.threes() < 2).then_some(false)
        }
    }

    pub(super) fn is_overline(&self, point: Point) -> bool {
        Direction::ALL.into_iter().any(|direction| {
            let black = |steps| self.cell(point.step(direction, steps)) == Cell::Stone(Black);
            let run = |sign: i32| (1..=5).take_while(|steps| black(sign * steps)).count();
            // Any six in a row reaches three steps to one side, and this test is rarely passed.
            ((black(-3) & black(-2) & black(-1)) | (black(1) & black(2) & black(3)))
                && run(-1) + run(1) >= 5
        })
    }

    fn is_double_three(&mut self, point: Point) -> bool {
        let threes = Direction::ALL.map(|direction| {
            let is_three = self.line_threat(point, direction, Black) == LineThreat::OpenThree;
            is_three.then(|| (direction, self.raisers(point, direction, Black)))
        });
        let ply = self.ply();
        if self.to_move() != Black {
            self.pass();
        }
        self.make(point);
        let real = threes.into_iter().flatten().filter(|&(direction, ends)| {
            let mut ends = ends.points(point, direction);
            ends.any(|end| self.threat(end, Black) != Threat::Five && !self.is_foul(end))
        });
        let double = real.count() >= 2;
        while self.ply() > ply {
            self.undo();
        }
        double
    }
}
