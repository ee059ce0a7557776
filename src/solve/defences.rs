//! The moves that defend against a forced win.

use super::request::{SolveAnswer, WinKind};
use super::search::ProofSearch;
use crate::game::Point;
use crate::lines::{Threat, Verdict};

/// What the side to move can do about its opponent's forced win.
///
/// The lists are empty unless `threat` is a win. Then a legal move that is in none of them loses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Defences {
    /// The opponent's answer if it were to move.
    pub threat: SolveAnswer,
    /// The moves after which the opponent has no win of the kind.
    pub holding: Vec<Point>,
    /// The fours that only put the question off: once they are blocked, a win is threatened again.
    pub delaying: Vec<Point>,
    /// The moves that were not settled in time.
    pub unknown: Vec<Point>,
}

/// What one move does against a threatened win.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DefenceEffect {
    Loses,
    Holds,
    Delays,
    Unknown,
}

/// The nodes that each defence gets at first. They double each round, so no hard one starves others.
const FIRST_SHARE: u64 = 2_000;

impl Defences {
    fn new(threat: &SolveAnswer, effects: &[(Point, DefenceEffect)]) -> Self {
        let with = |wanted| {
            let matching = effects.iter().filter(|&&(_, effect)| effect == wanted);
            matching.map(|&(point, _)| point).collect()
        };
        let (holding, delaying) = (with(DefenceEffect::Holds), with(DefenceEffect::Delays));
        Self { threat: threat.clone(), holding, delaying, unknown: with(DefenceEffect::Unknown) }
    }
}

impl ProofSearch<'_> {
    /// Sorts the legal `moves` by what they do against a threat of this kind. `progress` sees how
    /// they stand before each round, and whenever one is found to hold.
    pub fn defences(
        &mut self,
        moves: impl Iterator<Item = Point>,
        kind: WinKind,
        progress: &mut dyn FnMut(Defences),
    ) -> Defences {
        let threat = self.after_pass(|this| this.answer(kind));
        let moves = moves.filter(|_| threat.win().is_some());
        let mut effects: Vec<_> = moves.map(|point| (point, DefenceEffect::Unknown)).collect();
        let mut share = FIRST_SHARE;
        while !self.budget.is_spent()
            && effects.iter().any(|&(_, effect)| effect == DefenceEffect::Unknown)
        {
            progress(Defences::new(&threat, &effects));
            for index in 0..effects.len() {
                let (point, effect) = &mut effects[index];
                if *effect == DefenceEffect::Unknown && !self.budget.is_spent() {
                    *effect = self.within(share, |this| this.effect(*point, kind));
                    if *effect == DefenceEffect::Holds {
                        progress(Defences::new(&threat, &effects));
                    }
                }
            }
            share = share.saturating_mul(2);
        }
        Defences::new(&threat, &effects)
    }

    fn effect(&mut self, point: Point, kind: WinKind) -> DefenceEffect {
        if self.board.threat(point, self.board.to_move()) == Threat::Five {
            return DefenceEffect::Holds;
        }
        self.after(point, |this| match this.answer(kind) {
            SolveAnswer::Win(_) => DefenceEffect::Loses,
            SolveAnswer::None => this.effect_once_blocked(kind),
            SolveAnswer::Unknown => DefenceEffect::Unknown,
        })
    }

    /// Tells a real defence from a four that leaves the threat standing.
    fn effect_once_blocked(&mut self, kind: WinKind) -> DefenceEffect {
        let Verdict::Forced(blocks) = self.board.verdict() else { return DefenceEffect::Holds };
        let mut effect = DefenceEffect::Holds;
        for block in blocks {
            match self.after(block, |this| this.after_pass(|this| this.answer(kind))) {
                SolveAnswer::Win(_) => return DefenceEffect::Delays,
                SolveAnswer::None => {}
                SolveAnswer::Unknown => effect = DefenceEffect::Unknown,
            }
        }
        effect
    }
}
