//! What files say about how a game began: its opening rule, the fifth moves offered, and swaps.
//!
//! These are kept among the properties of the root, so that SGF carries them.

use super::model::{Record, SITE_OFFERS};
use crate::game::{Move, NodeId, Point, Rows};

/// The name of the opening rule. SGF has it in `RU` where it implies the rule of the game.
pub(super) const OPENING_RULE: &str = "OR";
/// The fifth moves offered in a game from another format, under a name that SGF allows.
pub(super) const OFFERS: &str = "OF";
pub(super) const SWAPS: &str = "SW";

/// What a file says about how a game began. What it does not say is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpeningNotes {
    /// The opening rule, in the file's words, such as `Soosyrv-8` or `Swap2`.
    pub rule: String,
    /// The fifth moves that the file lists as offered. Most files leave out the one played.
    pub offers: Vec<Point>,
    /// The swaps, in the file's words: `True` or `False` on renju sites and for PlayOK, and a sign
    /// for each chance to swap on renju.net.
    pub swaps: String,
}

impl Record {
    /// What the file says about how the game began.
    pub fn opening_notes(&self) -> OpeningNotes {
        let offers = [SITE_OFFERS, OFFERS].map(|name| self.root_property(name));
        let words = offers.iter().flat_map(|list| list.split(|c: char| !c.is_ascii_alphanumeric()));
        let moves = self.moves();
        OpeningNotes {
            rule: self.root_property(OPENING_RULE).to_owned(),
            offers: words.filter_map(|word| self.offer(word, &moves)).collect(),
            swaps: self.root_property(SWAPS).to_owned(),
        }
    }

    /// An offer is a point with rows from the bottom, or the number of a later move on that point.
    fn offer(&self, word: &str, moves: &[Move]) -> Option<Point> {
        let size = self.tree.size();
        match word.parse::<usize>() {
            Ok(number) => moves.get(number.checked_sub(1)?)?.point(),
            Err(_) => {
                Rows::Bottom.on(size).translate(word.parse().ok().filter(|&it| size.contains(it)))
            }
        }
    }

    /// Notes that the game began under Swap2, if it is known whether the colours were `swapped`.
    pub(super) fn note_swap2(&mut self, swapped: Option<bool>) {
        if let Some(swapped) = swapped {
            self.set_root_property(OPENING_RULE, "Swap2");
            self.set_root_property(SWAPS, if swapped { "True" } else { "False" });
        }
    }

    /// The first value of an SGF property of the whole game, or nothing.
    pub(super) fn root_property(&self, name: &str) -> &str {
        let values = self.tree.annotation(NodeId::ROOT).properties.get(name);
        values.and_then(|values| values.first()).map_or("", |value| value.trim())
    }

    /// Gives the whole game an SGF property, unless its value is blank.
    pub(super) fn set_root_property(&mut self, name: &str, value: &str) {
        if !value.trim().is_empty() {
            let properties = &mut self.tree.annotation_mut(NodeId::ROOT).properties;
            properties.insert(name.to_owned(), vec![value.trim().to_owned()]);
        }
    }
}
