//! The five rules, and what wins under each.

use std::fmt;
use std::str::FromStr;

use super::Colour;

/// What it takes to win. It reads from its name or its Gomocup code, and prints as its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Rule {
    /// Five or more in a row.
    #[default]
    Freestyle,
    /// Exactly five.
    Standard,
    /// Black needs exactly five and has forbidden points. White needs five or more.
    Renju,
    /// Exactly five, not blocked by the opponent at both ends.
    Caro,
    /// Five that are not blocked at both ends, or six or more, blocked or not.
    Caro6,
}

/// Text that names no rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown rule {0:?}: use freestyle (0), standard (1), renju (4), caro (9) or caro6 (8)")]
pub struct UnknownRule(String);

impl Rule {
    /// Every rule.
    pub const ALL: [Self; 5] =
        [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::Caro6];

    /// The name that people type.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::Caro6 => "caro6",
        }
    }

    /// The value of `INFO rule`.
    pub const fn code(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::Caro => 9,
            Self::Caro6 => 8,
        }
    }

    /// Reads any mix of the four bits of `INFO rule`. Renju outranks the others, and the bit for
    /// continuous games changes nothing about what wins.
    pub const fn from_code(code: i64) -> Option<Self> {
        match code & !2 {
            0 => Some(Self::Freestyle),
            1 => Some(Self::Standard),
            4 | 5 | 12 | 13 => Some(Self::Renju),
            8 => Some(Self::Caro6),
            9 => Some(Self::Caro),
            _ => None,
        }
    }

    /// Whether an unbroken row of `length` stones wins. It is `enclosed` if the opponent has a
    /// stone directly beyond each end.
    pub const fn wins(self, colour: Colour, length: usize, enclosed: bool) -> bool {
        match (self, colour) {
            (Self::Freestyle, _) | (Self::Renju, Colour::White) => length >= 5,
            (Self::Standard, _) | (Self::Renju, Colour::Black) => length == 5,
            (Self::Caro, _) => length == 5 && !enclosed,
            (Self::Caro6, _) => length > 5 || (length == 5 && !enclosed),
        }
    }

    /// Whether `colour` has forbidden points.
    pub const fn restricts(self, colour: Colour) -> bool {
        matches!((self, colour), (Self::Renju, Colour::Black))
    }

    /// Whether stones at both ends spoil a five.
    pub const fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::Caro6)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = UnknownRule;

    fn from_str(text: &str) -> Result<Self, UnknownRule> {
        let text = text.trim();
        Self::ALL
            .into_iter()
            .find(|rule| text.eq_ignore_ascii_case(rule.name()) || text.parse() == Ok(rule.code()))
            .ok_or_else(|| UnknownRule(text.to_owned()))
    }
}
