//! What is certain without searching: short wins, and the only replies that do not lose at once.

use arrayvec::ArrayVec;

use super::{Board, LineThreat, PointSet, Threat};
use crate::game::{Colour, Direction, Point};

/// The moves that stop a five. Only in caro, where a flank will do, can there be more than one.
pub type Blocks = ArrayVec<Point, 3>;

/// What the threats on the board settle for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This move wins, with the five made by move number `plies`: 1, 3 or 5.
    Win {
        /// The move.
        point: Point,
        /// The moves of both sides up to the five.
        plies: usize,
    },
    /// The opponent makes five next, whatever legal move is played.
    Loss,
    /// The opponent has a four, and these legal moves stop it.
    Forced(Blocks),
    /// No short win or four is on the board, or there is no legal move.
    Open,
}

impl Board {
    /// With fewer free points, Black may be left with only forbidden ones, which is a draw.
    const ROOMY: usize = 10;

    /// Judges the position by its threats alone. A win or a loss is certain.
    #[inline]
    pub fn verdict(&mut self) -> Verdict {
        let mover = self.to_move();
        if let Some(point) = self.points(mover, Threat::Five).iter().next() {
            return Verdict::Win { point, plies: 1 };
        }
        if self.has(!mover, Threat::Five) {
            let mut blocks = self.blocks();
            blocks.retain(|&mut point| !self.is_forbidden(point, mover));
            return match blocks[..] {
                [_, ..] => Verdict::Forced(blocks),
                [] if self.has_legal_move() => Verdict::Loss,
                [] => Verdict::Open,
            };
        }
        if self.free_count() < Self::ROOMY && self.rule().restricts(!mover) {
            return Verdict::Open;
        }
        if let Some(point) = self.sure_open_fours(mover).next() {
            return Verdict::Win { point, plies: 3 };
        }
        match self.winning_four_three(mover).or_else(|| self.winning_double_three(mover)) {
            Some(point) => Verdict::Win { point, plies: 5 },
            None => Verdict::Open,
        }
    }

    fn has_legal_move(&mut self) -> bool {
        self.free_count() >= Self::ROOMY
            || self.free().clone().iter().any(|point| !self.is_forbidden(point, self.to_move()))
    }

    /// The moves, forbidden or not, that take away all of the opponent's five points.
    pub fn blocks(&self) -> Blocks {
        let attacker = !self.to_move();
        let mut fives = self.points(attacker, Threat::Five).iter();
        let mut blocks: Blocks = fives.next().into_iter().collect();
        if !self.rule().is_caro() {
            return if fives.next().is_some() { Blocks::new() } else { blocks };
        }
        let Some(&first) = blocks.first() else { return blocks };
        for direction in self.lines_with(first, attacker, LineThreat::Five).take(1) {
            blocks.extend(self.spoilers(first, direction, attacker).points(first, direction));
        }
        let stops = |block: Point, five: Point| {
            let spoils =
                |line| self.spoilers(five, line, attacker).points(five, line).any(|p| p == block);
            block == five || self.lines_with(five, attacker, LineThreat::Five).all(spoils)
        };
        blocks.retain(|&mut block| {
            self.points(attacker, Threat::Five).iter().all(|five| stops(block, five))
        });
        blocks
    }

    /// The points where `colour` makes a four of any kind, strongest first. Some may be forbidden.
    pub fn fours(&self, colour: Colour) -> impl Iterator<Item = Point> {
        let points = |threat| self.points(colour, threat).iter();
        points(Threat::OpenFour).chain(points(Threat::FourThree)).chain(points(Threat::Four))
    }

    /// Whether `colour` makes a four of any kind on any point.
    pub fn can_make_four(&self, colour: Colour) -> bool {
        let has = |threat| self.has(colour, threat);
        has(Threat::OpenFour) | has(Threat::FourThree) | has(Threat::Four)
    }

    /// If the opponent threatens an open four or a winning four-three, a set that holds every move
    /// that does not lose to it, the mover's own fours among them. Some may be forbidden.
    ///
    /// This presumes a verdict of [`Verdict::Open`].
    pub fn replies(&self) -> Option<PointSet> {
        let attacker = !self.to_move();
        let mut replies =
            self.open_four_defences(attacker).or_else(|| self.four_three_defences(attacker))?;
        replies.extend(self.fours(!attacker));
        Some(replies)
    }

    fn open_four_defences(&self, attacker: Colour) -> Option<PointSet> {
        let mut threats = self.sure_open_fours(attacker);
        let mut common = self.spoilers_from(threats.next()?, attacker, LineThreat::Four);
        for point in threats {
            common.intersect(&self.spoilers_from(point, attacker, LineThreat::Four));
        }
        Some(common)
    }

    fn four_three_defences(&self, attacker: Colour) -> Option<PointSet> {
        // In caro a quiet move can add to the blocks of a four, so nothing is ruled out.
        let point = self.winning_four_three(attacker).filter(|_| !self.rule().is_caro())?;
        let mut defences = self.spoilers_from(point, attacker, LineThreat::OpenThree);
        if self.rule().restricts(attacker) {
            // Black's three can also be left with only a forbidden way to become a four.
            for line in self.lines_with(point, attacker, LineThreat::OpenThree) {
                let near = (-5..=5).map(|steps| point.step(line, steps));
                defences.extend(near.filter(|&point| self.free().contains(point)));
            }
        }
        for block in self.blocks_after(point, attacker) {
            for line in self.lines_with(block, !attacker, LineThreat::Three) {
                defences.extend(self.four_makers(block, line, !attacker));
            }
        }
        Some(defences)
    }

    /// The moves after which a stone on `point` would make a four on this line.
    fn four_makers(
        &self,
        point: Point,
        line: Direction,
        colour: Colour,
    ) -> impl Iterator<Item = Point> {
        let near = (-4..=4).map(move |steps| point.step(line, steps));
        near.filter(move |&other| self.line_threat(other, line, colour) >= LineThreat::Three)
    }

    /// `point`, and the spoilers of each of its lines that makes `least` or more.
    fn spoilers_from(&self, point: Point, attacker: Colour, least: LineThreat) -> PointSet {
        let mut spoilers = PointSet::default();
        spoilers.insert(point);
        for line in self.lines_with(point, attacker, least) {
            spoilers.extend(self.spoilers(point, line, attacker).points(point, line));
        }
        spoilers
    }

    /// The lines on which a stone on `point` makes `least` or more.
    pub fn lines_with(
        &self,
        point: Point,
        colour: Colour,
        least: LineThreat,
    ) -> impl Iterator<Item = Direction> {
        Direction::ALL
            .into_iter()
            .filter(move |&line| self.line_threat(point, line, colour) >= least)
    }

    /// The moves that would stop the four that `attacker` makes on `point`.
    pub fn blocks_after(&self, point: Point, attacker: Colour) -> impl Iterator<Item = Point> {
        let lines = self.lines_with(point, attacker, LineThreat::Four);
        lines.flat_map(move |line| self.spoilers(point, line, attacker).points(point, line))
    }

    fn sure_open_fours(&self, colour: Colour) -> impl Iterator<Item = Point> {
        let points = self.points(colour, Threat::OpenFour).iter();
        points.filter(move |&point| self.is_surely_allowed(point, colour))
    }

    /// A four-three wins unless the forced block makes a four.
    fn winning_four_three(&self, colour: Colour) -> Option<Point> {
        self.points(colour, Threat::FourThree).iter().find(|&point| {
            self.blocks_after(point, colour).all(|block| self.tally(block, !colour).fours() == 0)
                && (!self.rule().restricts(colour) || self.is_sure_four_three(point, colour))
        })
    }

    /// Whether Black may play the four-three and then its open four.
    fn is_sure_four_three(&self, point: Point, colour: Colour) -> bool {
        let is_three =
            |&line: &Direction| self.line_threat(point, line, colour) == LineThreat::OpenThree;
        let threes = Direction::ALL.into_iter().filter(is_three);
        let mut ends =
            threes.flat_map(|line| self.raisers(point, line, colour).points(point, line));
        self.is_surely_allowed(point, colour)
            && ends.any(|end| {
                // One of the threes counted is the line that becomes the open four.
                let tally = self.tally(end, colour);
                tally.fours() == 0 && tally.threes() <= 2 && !self.is_overline(end)
            })
    }

    /// A double three wins if the opponent has no four to play.
    fn winning_double_three(&self, colour: Colour) -> Option<Point> {
        let point = self.points(colour, Threat::DoubleThree).iter().next()?;
        (!self.rule().restricts(colour) && !self.can_make_four(!colour)).then_some(point)
    }
}
