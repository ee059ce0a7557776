//! The order in which the searches run: VCF, then VCT among likely attacks, then among all.

use super::ordering::AttackBreadth;
use super::request::{SolveAnswer, WinKind};
use super::search::ProofSearch;
use super::vct::VctGoal;
use crate::game::Colour;

/// The nodes of the VCF search that comes before a VCT search. That tries every four too, so it
/// need not wait long.
const VCF_NODES: u64 = 20_000;

impl ProofSearch<'_> {
    /// Looks for a win for the side to move.
    pub fn answer(&mut self, kind: WinKind) -> SolveAnswer {
        let nodes = if kind == WinKind::Vcf { u64::MAX } else { VCF_NODES };
        let (vcf, cut_short) = self.within(nodes, |this| (this.any_vcf(), this.budget.is_spent()));
        match (vcf, kind) {
            (Some(vcf), _) => SolveAnswer::Win(self.vcf_line(&vcf)),
            (None, WinKind::Vcf) if cut_short => SolveAnswer::Unknown,
            (None, WinKind::Vcf) => SolveAnswer::None,
            (None, WinKind::Vct) => self.answer_by_vct(self.board.to_move()),
        }
    }

    /// Looks for a win for `attacker`, who need not be the side to move.
    pub fn answer_by_vct(&mut self, attacker: Colour) -> SolveAnswer {
        for breadth in [AttackBreadth::Likely, AttackBreadth::All] {
            let goal = VctGoal { attacker, breadth };
            let numbers = self.prove(goal);
            if numbers.is_proved() {
                // The line must be whole even if the time is up, or the table has lost parts of it.
                let budget = std::mem::take(&mut self.budget);
                let win = self.vct_line(goal, numbers.plies.into());
                self.budget = budget;
                return SolveAnswer::Win(win);
            } else if !numbers.is_settled() {
                return SolveAnswer::Unknown;
            }
        }
        SolveAnswer::None
    }
}
