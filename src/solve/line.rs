//! From a proof to its principal variation: the attack against the longest resistance.

use super::request::ProvedWin;
use super::search::ProofSearch;
use super::vcf_tree::VcfTree;
use super::vct::VctGoal;
use crate::game::Point;
use crate::lines::Threat;

impl ProofSearch<'_> {
    /// The principal variation of a VCF of the side to move.
    pub fn vcf_line(&mut self, vcf: &VcfTree) -> ProvedWin {
        let mut line = Vec::new();
        self.follow_vcf(vcf, &mut line);
        self.win(line, vcf.plies)
    }

    /// The principal variation of a VCT that has been proved to win within `plies`.
    pub fn vct_line(&mut self, goal: VctGoal, plies: usize) -> ProvedWin {
        let mut line = Vec::new();
        self.follow_proof(goal, &mut line);
        self.win(line, plies)
    }

    fn win(&mut self, line: Vec<Point>, plies: usize) -> ProvedWin {
        ProvedWin { forbidden_block: self.open_five_point(&line), line, plies, shortest: false }
    }

    /// Where the attacker would make five, if `line` stops short of that.
    fn open_five_point(&mut self, line: &[Point]) -> Option<Point> {
        let Some((&point, rest)) = line.split_first() else {
            return self.board.blocks().first().copied();
        };
        let is_five = self.board.threat(point, self.board.to_move()) == Threat::Five;
        if is_five { None } else { self.after(point, |this| this.open_five_point(rest)) }
    }

    fn follow_proof(&mut self, goal: VctGoal, line: &mut Vec<Point>) {
        let attacks = self.board.to_move() == goal.attacker;
        if attacks && let Some(vcf) = self.vcf_within(goal.breadth) {
            return self.follow_vcf(&vcf, line);
        }
        self.prove(goal);
        let edges = self.edges(goal).unwrap_or_default().iter();
        // The attacker has one proved move, and the defender has no other kind.
        let best =
            edges.filter(|edge| edge.numbers.is_proved()).max_by_key(|edge| edge.numbers.plies);
        if let Some(point) = best.map(|edge| edge.point).or_else(|| self.hopeless_move()) {
            line.push(point);
            self.after(point, |this| this.follow_proof(goal, line));
        }
    }

    fn follow_vcf(&mut self, vcf: &VcfTree, line: &mut Vec<Point>) {
        let attacker = self.board.to_move();
        line.push(vcf.point);
        if self.board.threat(vcf.point, attacker) == Threat::Five {
            return;
        }
        self.after(vcf.point, |this| {
            if let Some((block, rest)) = vcf.blocks.iter().max_by_key(|(_, rest)| rest.plies) {
                line.push(*block);
                this.after(*block, |this| this.follow_vcf(rest, line));
            } else if let Some(reply) = this.hopeless_move() {
                line.push(reply);
                line.extend(
                    this.after(reply, |this| {
                        this.board.points(attacker, Threat::Five).iter().next()
                    }),
                );
            }
        });
    }

    /// A legal move for a defender that has no defence, or `None` if its one block is forbidden.
    fn hopeless_move(&mut self) -> Option<Point> {
        let (defender, board) = (self.board.to_move(), &mut self.board);
        let fives = board.points(!defender, Threat::Five);
        if fives.len() == 1 && board.rule().restricts(defender) {
            return None;
        }
        let near = board.stones().surroundings::<1, 1>(board.free());
        let tries = [fives.clone(), board.fours(!defender).collect(), near, board.free().clone()];
        let mut tries = tries.iter().flat_map(|points| points.iter());
        tries.find(|&point| !board.is_forbidden(point, defender))
    }
}
