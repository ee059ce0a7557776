//! The moves that defend against a forced win.

use super::search::Search;
use super::{Answer, Kind};
use crate::game::Point;
use crate::lines::{Threat, Verdict};

/// What the side to move can do about its opponent's forced win.
///
/// The lists are empty unless `threat` is a win. Then a legal move that is in none of them loses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Defences {
    /// The opponent's answer if it were to move.
    pub threat: Answer,
    /// The moves after which the opponent has no win of the kind.
    pub holding: Vec<Point>,
    /// The fours that only put the question off: once they are blocked, a win is threatened again.
    pub delaying: Vec<Point>,
    /// The moves that were not settled in time.
    pub unknown: Vec<Point>,
}

/// What one move does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Loses,
    Holds,
    Delays,
    Unknown,
}

/// The nodes that each move gets in the first round. They double, so no hard move starves the rest.
const FIRST_SHARE: u64 = 2_000;

impl Search<'_> {
    /// Sorts the legal `moves` by what they do against a threat of this kind.
    pub fn defences(&mut self, moves: impl Iterator<Item = Point>, kind: Kind) -> Defences {
        let threat = self.after_pass(|this| this.answer(kind));
        let moves = moves.filter(|_| threat.win().is_some());
        let mut effects: Vec<_> = moves.map(|point| (point, Effect::Unknown)).collect();
        let mut share = FIRST_SHARE;
        while !self.budget.is_spent()
            && effects.iter().any(|&(_, effect)| effect == Effect::Unknown)
        {
            for (point, effect) in &mut effects {
                if *effect == Effect::Unknown && !self.budget.is_spent() {
                    *effect = self.within(share, |this| this.effect(*point, kind));
                }
            }
            share = share.saturating_mul(2);
        }

        let with = |wanted| {
            effects
                .iter()
                .filter(|&&(_, effect)| effect == wanted)
                .map(|&(point, _)| point)
                .collect()
        };
        let (holding, delaying) = (with(Effect::Holds), with(Effect::Delays));
        Defences { threat, holding, delaying, unknown: with(Effect::Unknown) }
    }

    fn effect(&mut self, point: Point, kind: Kind) -> Effect {
        if self.board.threat(point, self.board.to_move()) == Threat::Five {
            return Effect::Holds;
        }
        self.after(point, |this| match this.answer(kind) {
            Answer::Win(_) => Effect::Loses,
            Answer::None => this.effect_once_blocked(kind),
            Answer::Unknown => Effect::Unknown,
        })
    }

    /// Tells a real defence from a four that leaves the threat standing.
    fn effect_once_blocked(&mut self, kind: Kind) -> Effect {
        let Verdict::Forced(blocks) = self.board.verdict() else { return Effect::Holds };
        let mut effect = Effect::Holds;
        for block in blocks {
            match self.after(block, |this| this.after_pass(|this| this.answer(kind))) {
                Answer::Win(_) => return Effect::Delays,
                Answer::None => {}
                Answer::Unknown => effect = Effect::Unknown,
            }
        }
        effect
    }
}
