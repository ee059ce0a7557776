//! The words that players use for what a move does.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

/// What stones make, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ThreatShape {
    /// One move from an open three.
    OpenTwo,
    /// Open twos on several lines.
    DoubleTwo,
    /// One move from a four, but not from an open one.
    Three,
    /// One move from an open four.
    OpenThree,
    /// One move from a five.
    Four,
    /// Open threes on several lines.
    DoubleThree,
    /// A victory by continuous fours (VCF).
    Vcf,
    /// A four and an open three.
    FourThree,
    /// White's four in renju, where the point that stops it is forbidden.
    Trap,
    /// Two fours.
    DoubleFour,
    /// A four that no reply stops.
    OpenFour,
    /// A winning row.
    Five,
}

impl ThreatShape {
    const ALL: [Self; 12] = [
        Self::OpenTwo,
        Self::DoubleTwo,
        Self::Three,
        Self::OpenThree,
        Self::Four,
        Self::DoubleThree,
        Self::Vcf,
        Self::FourThree,
        Self::Trap,
        Self::DoubleFour,
        Self::OpenFour,
        Self::Five,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::OpenTwo => "open two",
            Self::DoubleTwo => "double two",
            Self::Three => "closed three",
            Self::OpenThree => "open three",
            Self::Four => "four",
            Self::DoubleThree => "double three",
            Self::Vcf => "win by continuous fours",
            Self::FourThree => "four-three",
            Self::Trap => "four whose block is forbidden",
            Self::DoubleFour => "double four",
            Self::OpenFour => "open four",
            Self::Five => "five",
        }
    }
}

/// What a move has to do with a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    /// The move makes the shape.
    Makes,
    /// The mover's next move would win by the shape.
    Threatens,
    /// The opponent was about to win by the shape, and no longer is.
    Stops,
    /// The move stops the shape, and every other defence loses to continuous fours, or sooner.
    OnlyDefence,
    /// The opponent is about to win by the shape, and still is.
    Ignores,
    /// The move takes the point where the opponent would make the shape.
    Prevents,
}

impl Relation {
    const ALL: [Self; 6] = [
        Self::Makes,
        Self::Threatens,
        Self::Stops,
        Self::OnlyDefence,
        Self::Ignores,
        Self::Prevents,
    ];
}

/// One thing that a move does. It prints in English, as "makes a four-three".
///
/// In JSON it has that `text`, and its `kind` and `shape` for other languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason(pub Relation, pub ThreatShape);

impl Reason {
    /// Whether some reason prints as `text`.
    pub(super) fn is_wording(text: &str) -> bool {
        let mut all = itertools::iproduct!(Relation::ALL, ThreatShape::ALL);
        all.any(|(relation, shape)| Self(relation, shape).to_string() == text)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.1.name();
        let a = if name.starts_with("open") { "an" } else { "a" };
        // A four or an open three stands on the board. Any other danger is yet to be played.
        let is_standing = matches!(self.1, ThreatShape::Four | ThreatShape::OpenThree);
        let the = if is_standing { "the" } else { "the threatened" };
        match self.0 {
            Relation::Makes => write!(f, "makes {a} {name}"),
            Relation::Threatens => write!(f, "threatens {a} {name}"),
            Relation::Stops => write!(f, "stops {the} {name}"),
            Relation::OnlyDefence => write!(f, "only defence to {the} {name}"),
            Relation::Ignores => write!(f, "does not stop {the} {name}"),
            Relation::Prevents => write!(f, "prevents {a} {name}"),
        }
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("kind", &self.0)?;
        map.serialize_entry("shape", &self.1)?;
        map.serialize_entry("text", &self.to_string())?;
        map.end()
    }
}
