//! Why an opening rule refuses what a player does.

use super::rule::{OpeningRule, OpeningTask, OpeningZone};
use crate::game::{IllegalMove, Point};

/// Why an opening rule refuses what a player does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalOpening {
    /// The rule calls for this task, and not for what was done.
    #[error("{0} calls on the player to {1}")]
    NotNow(OpeningRule, OpeningTask),
    /// The opening is over.
    #[error("the colours are already settled")]
    Settled,
    /// No step of the rule begins at this many stones.
    #[error("{0} has a choice at {counts} stones, not at {1}", counts = in_words(&.0.turning_points()))]
    NoStep(OpeningRule, usize),
    /// A stone lies outside its zone.
    #[error("{0} must be from {near} to {far} points from the centre", near = .1.start(), far = .1.end())]
    OutsideZone(Point, OpeningZone),
    /// The number declared is none, or more than this.
    #[error("from 1 to {0} moves may be offered")]
    BadCount(usize),
    /// An offer is the same move as an earlier one, or its mirror image.
    #[error("{0} is the same move as the offer {1}")]
    RepeatedOffer(Point, Point),
    /// The point picked was not offered.
    #[error("{0} was not offered")]
    NotOffered(Point),
    /// The rules of the game allow no stone there.
    #[error(transparent)]
    Move(#[from] IllegalMove),
}

/// Lists numbers as "0, 3 or 5".
fn in_words(numbers: &[usize]) -> String {
    let words: Vec<String> = numbers.iter().map(usize::to_string).collect();
    match &words[..] {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        words => words.concat(),
    }
}
