//! Finding the threats that a move makes and stops.

#[cfg(test)]
mod tests;

use super::{Reason, Relation, ThreatShape};
use crate::game::{Direction, Point, Position};
use crate::lines::{Board, LineThreat, Threat, Verdict};
use crate::search::VcfSearch;

/// The most nodes for one VCF search (continuous fours). Nearly all end within a hundred.
const VCF_NODES: u64 = 3_000;

/// Gives the reasons for the moves of one position.
pub struct MoveExplainer {
    board: Board,
    vcf: VcfSearch,
    /// How the opponent would win if the mover passed.
    danger: Option<ThreatShape>,
    only_defence: Option<Point>,
}

impl MoveExplainer {
    /// Looks at what the opponent threatens in `position`.
    pub fn new(position: &Position) -> Self {
        let board = Board::new(position);
        let mut explainer =
            Self { board, vcf: VcfSearch::default(), danger: None, only_defence: None };
        explainer.danger = explainer.after_pass(Self::attack);
        if let Some(danger) = explainer.danger {
            explainer.only_defence = explainer.find_only_defence(position, danger);
        }
        explainer
    }

    /// What a move on `point` does, the most urgent first. A quiet or illegal move has no reasons.
    pub fn reasons(&mut self, point: Point) -> Vec<Reason> {
        let mover = self.board.to_move();
        if !self.board.free().contains(point) || self.board.is_forbidden(point, mover) {
            return Vec::new();
        }
        let made = self.shape(point);
        let makes = made.map(|shape| Reason(Relation::Makes, shape));
        if made == Some(ThreatShape::Five) {
            return Vec::from_iter(makes);
        }
        let is_four = self.board.threat(point, mover) >= Threat::Four;
        let defence = match self.danger {
            Some(danger) => self.answer(point, danger, is_four),
            None => self.prevention(point),
        };
        let is_ignored = matches!(defence, Some(Reason(Relation::Ignores, _)));
        let threatens = (!is_four && !is_ignored).then(|| self.new_threat(point)).flatten();
        if self.danger.is_some() && !is_four {
            [defence, makes, threatens].into_iter().flatten().collect()
        } else {
            [makes, threatens, defence].into_iter().flatten().collect()
        }
    }

    fn answer(&mut self, point: Point, danger: ThreatShape, is_four: bool) -> Option<Reason> {
        let relation = if self.only_defence == Some(point) {
            Relation::OnlyDefence
        } else if urgency(self.danger_after(point)) < urgency(Some(danger)) {
            // An open four wins the race, which is no defence.
            let wins = self.after(point, |this| this.board.verdict() == Verdict::Loss);
            (!wins || danger == ThreatShape::Four).then_some(Relation::Stops)?
        } else {
            // A four keeps the turn, so there is still time for anything slower than a four.
            (!is_four || danger == ThreatShape::Four).then_some(Relation::Ignores)?
        };
        Some(Reason(relation, danger))
    }

    fn prevention(&mut self, point: Point) -> Option<Reason> {
        let shape = self.after_pass(|this| this.shape(point))?;
        (shape >= ThreatShape::OpenThree).then_some(Reason(Relation::Prevents, shape))
    }

    /// What the mover threatens after `point`, beyond what an open three always does.
    fn new_threat(&mut self, point: Point) -> Option<Reason> {
        let before = self.attack();
        let after = self.after(point, |this| this.after_pass(Self::attack))?;
        (before.is_none() && after != ThreatShape::OpenThree)
            .then_some(Reason(Relation::Threatens, after))
    }

    fn find_only_defence(&mut self, position: &Position, danger: ThreatShape) -> Option<Point> {
        // A mover who wins first needs no defence.
        if danger != ThreatShape::Four && self.attack().is_some() {
            return None;
        }
        let defences: Vec<(Point, Option<ThreatShape>)> = position
            .legal_moves()
            .map(|point| (point, self.danger_after(point)))
            .filter(|&(_, left)| urgency(left) < urgency(Some(danger)))
            .collect();
        let mut sound = defences.iter().filter(|(_, left)| left.is_none() || defences.len() == 1);
        sound.next().filter(|_| sound.next().is_none()).map(|&(point, _)| point)
    }

    /// How the opponent still wins after `point`.
    fn danger_after(&mut self, point: Point) -> Option<ThreatShape> {
        self.after(point, |this| match this.board.verdict() {
            // A four of the mover's only puts a slower danger off until it is blocked.
            Verdict::Forced(blocks) if this.danger != Some(ThreatShape::Four) => {
                this.after(blocks[0], |this| this.after_pass(Self::attack))
            }
            _ => this.attack(),
        })
    }

    /// How the side to move wins by fours alone, named as its opponent sees it coming.
    fn attack(&mut self) -> Option<ThreatShape> {
        let first = match self.board.verdict() {
            Verdict::Win { plies: 1, .. } => return Some(ThreatShape::Four),
            Verdict::Loss | Verdict::Forced(_) => return None,
            Verdict::Win { point, .. } => point,
            Verdict::Open => self.vcf.find(&mut self.board, VCF_NODES)?.point,
        };
        match self.shape(first)? {
            ThreatShape::OpenFour => Some(ThreatShape::OpenThree),
            ThreatShape::DoubleThree => None,
            ThreatShape::Four => Some(ThreatShape::Vcf),
            shape => Some(shape),
        }
    }

    /// What the side to move makes on a free point, if it may play there.
    fn shape(&mut self, point: Point) -> Option<ThreatShape> {
        let mover = self.board.to_move();
        if self.board.is_forbidden(point, mover) {
            return None;
        }
        let lines = Direction::ALL.map(|line| self.real_line_threat(point, line));
        let count = |threat| lines.iter().filter(|&&line| line == threat).count();
        match lines.into_iter().max()? {
            LineThreat::Five => Some(ThreatShape::Five),
            LineThreat::OpenFour => Some(ThreatShape::OpenFour),
            LineThreat::DoubleFour => Some(ThreatShape::DoubleFour),
            LineThreat::Four if count(LineThreat::Four) > 1 => Some(ThreatShape::DoubleFour),
            LineThreat::Four if self.is_trap(point) => Some(ThreatShape::Trap),
            LineThreat::Four if count(LineThreat::OpenThree) > 0 => Some(ThreatShape::FourThree),
            LineThreat::Four => Some(ThreatShape::Four),
            LineThreat::OpenThree if count(LineThreat::OpenThree) > 1 => {
                Some(ThreatShape::DoubleThree)
            }
            LineThreat::OpenThree => Some(ThreatShape::OpenThree),
            LineThreat::Three => Some(ThreatShape::Three),
            LineThreat::OpenTwo if count(LineThreat::OpenTwo) > 1 => Some(ThreatShape::DoubleTwo),
            LineThreat::OpenTwo => Some(ThreatShape::OpenTwo),
            LineThreat::Two | LineThreat::None => None,
        }
    }

    /// In renju, a three of Black's is not open if each way to an open four is forbidden.
    fn real_line_threat(&mut self, point: Point, line: Direction) -> LineThreat {
        let mover = self.board.to_move();
        let threat = self.board.line_threat(point, line, mover);
        let mut ends = self.board.raisers(point, line, mover).points(point, line);
        let is_dead = threat == LineThreat::OpenThree
            && self.after(point, |this| ends.all(|end| this.board.is_forbidden(end, mover)));
        if is_dead { LineThreat::Three } else { threat }
    }

    /// Whether a single four leaves no legal block.
    fn is_trap(&mut self, four: Point) -> bool {
        self.board.rule().restricts(!self.board.to_move())
            && self.after(four, |this| this.board.verdict() == Verdict::Loss)
    }

    fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.board.make(point);
        let seen = look(self);
        self.board.undo();
        seen
    }

    fn after_pass<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        self.board.pass();
        let seen = look(self);
        self.board.undo();
        seen
    }
}

/// How soon a danger wins. A defence has to lower this.
fn urgency(danger: Option<ThreatShape>) -> u8 {
    match danger {
        Some(ThreatShape::Four) => 3,
        Some(ThreatShape::OpenThree | ThreatShape::DoubleFour | ThreatShape::Trap) => 2,
        Some(_) => 1,
        None => 0,
    }
}
