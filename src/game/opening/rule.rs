//! An opening rule, written as the steps that its players take.

use std::fmt;
use std::ops::RangeInclusive;

use crate::game::Colour::{self, Black, White};
use crate::game::Size;

/// Where a stone may go: its distance from the centre, in king's moves.
pub type OpeningZone = RangeInclusive<usize>;

/// The zone of a stone that may go on any point.
pub const ANYWHERE: OpeningZone = 0..=Size::MAX;

/// What an opening rule asks of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningTask {
    /// Place one stone in each of these zones. Their colours alternate as in play.
    Place(&'static [OpeningZone]),
    /// Take a colour. If any steps are given, the player may instead defer that choice, and they
    /// replace the rest of the rule.
    Swap(&'static [OpeningStep]),
    /// Say how many moves are to be offered, up to [`OpeningRule::offers`].
    Declare,
    /// Offer moves for the next stone, no two of them alike under symmetry.
    Offer,
    /// Choose the offer that is played.
    Pick,
}

/// A task, for the player who holds this colour when it comes. The first player starts as Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpeningStep(pub Colour, pub OpeningTask);

/// How a game begins, so that neither player gains by moving first. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpeningRule {
    /// The name that players know it by.
    pub name: &'static str,
    /// The steps, in order. Ordinary play follows the last.
    pub steps: &'static [OpeningStep],
    /// How many moves are offered, or the most that may be declared.
    pub offers: usize,
}

impl OpeningRule {
    /// The first player places three stones. The second takes a colour, or adds two stones and
    /// leaves that choice to the first. Either way White moves next.
    pub const SWAP2: Self = {
        use OpeningTask::{Place, Swap};
        const TWO_MORE: &[OpeningStep] =
            &[OpeningStep(White, Place(&[ANYWHERE; 2])), OpeningStep(Black, Swap(&[]))];
        const STEPS: &[OpeningStep] =
            &[OpeningStep(Black, Place(&[ANYWHERE; 3])), OpeningStep(White, Swap(TWO_MORE))];
        Self { name: "Swap2", steps: STEPS, offers: 0 }
    };

    /// The numbers of stones at which a step begins, if every choice of colour that can be deferred
    /// is. For Swap2 they are 0, 3 and 5.
    pub fn turning_points(self) -> Vec<usize> {
        let mut counts: Vec<usize> = self.deferring().map(|(stones, _)| stones).collect();
        counts.dedup();
        counts
    }

    /// The steps still to come, and the stones down, at each step of the line that always defers.
    pub(super) fn deferring(self) -> impl Iterator<Item = (usize, &'static [OpeningStep])> {
        let next = |&(stones, steps): &(usize, &'static [OpeningStep])| {
            let (OpeningStep(_, task), rest) = steps.split_first()?;
            Some(match *task {
                OpeningTask::Place(zones) => (stones + zones.len(), rest),
                OpeningTask::Pick => (stones + 1, rest),
                OpeningTask::Swap(deferred @ [_, ..]) => (stones, deferred),
                _ => (stones, rest),
            })
        };
        std::iter::successors(Some((0, self.steps)), next).filter(|(_, steps)| !steps.is_empty())
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// Completes the sentence "The rule calls on the player to".
impl fmt::Display for OpeningTask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place([_]) => f.write_str("place a stone"),
            Self::Place([_, _]) => f.write_str("place two stones"),
            Self::Place([_, _, _]) => f.write_str("place three stones"),
            Self::Place(zones) => write!(f, "place {} stones", zones.len()),
            Self::Swap([]) => f.write_str("take a colour"),
            Self::Swap([OpeningStep(_, instead), ..]) => write!(f, "take a colour or {instead}"),
            Self::Declare => f.write_str("declare how many moves are offered"),
            Self::Offer => f.write_str("offer a move"),
            Self::Pick => f.write_str("pick one of the offers"),
        }
    }
}
