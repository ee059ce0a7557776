//! Victory by continuous fours (VCF), depth first: the defender has next to no choice to weigh.
//!
//! Most fours have nothing to do with a win, and their orders multiply. So this is a limited
//! discrepancy search, which allows only so many *detours*: fours that do not build on the last
//! one, or that build nothing themselves. With none it is a dependency-based search.

use std::cmp::Reverse;

use super::search::ProofSearch;
use super::vcf_tree::VcfTree;
use crate::game::{Direction, Point};
use crate::lines::{LineThreat, Threat};

/// How many fours that do not build on the last, or build nothing, a VCF search may play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detours {
    UpTo(u8),
    Any,
}

impl Detours {
    /// A number for the hash key, which stands for all that decides which fours follow `last`.
    fn variant(self, last: Option<Point>) -> u32 {
        let Self::UpTo(count) = self else { return 0 };
        (u32::from(count) + 1) << 16 | last.map_or(0, |last| last.index() as u32 + 1)
    }

    fn after_one(self) -> Option<Self> {
        match self {
            Self::UpTo(count) => count.checked_sub(1).map(Self::UpTo),
            Self::Any => Some(Self::Any),
        }
    }
}

impl ProofSearch<'_> {
    /// Finds a VCF for the side to move if there is one. Iterative broadening keeps idle fours out.
    pub fn any_vcf(&mut self) -> Option<VcfTree> {
        let widths = [Detours::UpTo(0), Detours::UpTo(1), Detours::Any];
        widths.into_iter().find_map(|detours| self.vcf(detours))
    }

    /// Finds a VCF for the side to move within so many detours.
    pub fn vcf(&mut self, detours: Detours) -> Option<VcfTree> {
        self.extend_vcf(None, detours)
    }

    fn extend_vcf(&mut self, last: Option<Point>, detours: Detours) -> Option<VcfTree> {
        let attacker = self.board.to_move();
        if let Some(point) = self.board.points(attacker, Threat::Five).iter().next() {
            let five = VcfTree { point, blocks: Vec::new(), plies: 1 };
            return self.horizon.allows(1, &self.board).then_some(five);
        }
        if !self.board.can_make_four(attacker) || !self.horizon.allows(3, &self.board) {
            return None;
        }
        if self.board.has(!attacker, Threat::Five) {
            // The attack goes on only if stopping the counter-four makes a four too.
            return self.board.blocks().into_iter().find_map(|block| {
                let is_four = self.board.threat(block, attacker) >= Threat::Four;
                is_four.then(|| self.play_four(block, None, detours))?
            });
        }

        let mut fours = self.allowed_fours(last, detours);
        let key = self.horizon.key(self.board.key(), self.board.ply(), detours.variant(last));
        if fours.is_empty() || self.failures.contains(key) {
            return None;
        }
        if detours == Detours::Any {
            fours.retain(|&(four, _)| !self.has_failed(four));
        }
        // Move ordering: the fours that make the most on their other lines come first.
        fours.sort_by_key(|&(four, _)| {
            let made =
                Direction::ALL.map(|line| self.board.line_threat(four, line, attacker) as u8);
            Reverse((self.board.threat(four, attacker), made.iter().sum::<u8>()))
        });
        let vcf = fours.into_iter().find_map(|(four, left)| self.play_four(four, Some(four), left));
        if vcf.is_none() && !self.budget.is_spent() {
            self.failures.insert(key);
        }
        vcf
    }

    /// The fours to try, each with the detours that are left after it.
    fn allowed_fours(&self, last: Option<Point>, detours: Detours) -> Vec<(Point, Detours)> {
        let (board, attacker) = (&self.board, self.board.to_move());
        let allowed = board.fours(attacker).filter_map(|four| {
            let is_direct = detours == Detours::Any
                || board.threat(four, attacker) != Threat::Four
                || last.is_none_or(|last| self.builds_on(four, last)) && self.builds(four);
            Some((four, if is_direct { detours } else { detours.after_one()? }))
        });
        allowed.collect()
    }

    /// Enhanced transposition cutoff: whether the full search has failed after this four and its
    /// block. Most of its positions are transpositions, and asking first saves making the two moves.
    fn has_failed(&mut self, four: Point) -> bool {
        let attacker = self.board.to_move();
        let block = self.board.blocks_after(four, attacker).next();
        let Some(block) = block.filter(|&block| {
            self.board.threat(four, attacker) != Threat::OpenFour
                && self.board.is_surely_allowed(block, !attacker)
        }) else {
            return false;
        };
        let stone = self.after_pass(|this| this.board.key() ^ this.board.key_after(block));
        let (after, ply) = (self.board.key_after(four) ^ stone, self.board.ply() + 2);
        self.failures.contains(self.horizon.key(after, ply, Detours::Any.variant(None)))
    }

    fn play_four(&mut self, four: Point, last: Option<Point>, detours: Detours) -> Option<VcfTree> {
        let attacker = self.board.to_move();
        if self.budget.is_spent() || self.board.is_forbidden(four, attacker) {
            return None;
        }
        self.after(four, |this| {
            let mut vcf = VcfTree { point: four, blocks: Vec::new(), plies: 3 };
            for block in this.board.blocks() {
                if !this.board.is_forbidden(block, !attacker) {
                    let rest = this.after(block, |this| this.extend_vcf(last, detours))?;
                    vcf.plies = vcf.plies.max(2 + rest.plies);
                    vcf.blocks.push((block, rest));
                }
            }
            Some(vcf)
        })
    }

    /// Whether a stone on `four` makes a three or more along a line that `last` is on.
    fn builds_on(&self, four: Point, last: Point) -> bool {
        let (across, down) = (four.x() as i32 - last.x() as i32, four.y() as i32 - last.y() as i32);
        let line = match (across, down) {
            _ if four.distance(last) > 4 => return false,
            (_, 0) => Direction::Row,
            (0, _) => Direction::Column,
            _ if across == down => Direction::Diagonal,
            _ if across == -down => Direction::Antidiagonal,
            _ => return false,
        };
        self.board.line_threat(four, line, self.board.to_move()) >= LineThreat::Three
    }

    /// Whether a four gives a further four something to build on, or may force a forbidden block.
    fn builds(&self, four: Point) -> bool {
        let (board, attacker) = (&self.board, self.board.to_move());
        let made = |point, line| board.line_threat(point, line, attacker);
        let helps = |line| match made(four, line) {
            LineThreat::Three => true,
            // The two becomes a three if another four is played on its line.
            LineThreat::Two | LineThreat::OpenTwo => {
                [-4, -3, -2, -1, 1, 2, 3, 4].into_iter().any(|steps| {
                    let other = four.step(line, steps);
                    board.threat(other, attacker) >= Threat::Four
                        && made(other, line) >= LineThreat::Two
                })
            }
            _ => false,
        };
        let is_doubtful = |block| !board.is_surely_allowed(block, !attacker);
        Direction::ALL.into_iter().any(helps)
            || board.rule().restricts(!attacker)
                && board.blocks_after(four, attacker).any(is_doubtful)
    }
}
