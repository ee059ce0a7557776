//! How well the engine plays.

use std::fmt;
use std::str::FromStr;

use super::handicap::Handicap;

/// A playing strength. It reads and prints as `classic`, `1` to `9`, or `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// The plain offence and defence scorer.
    Classic,
    /// From 1, for a beginner, to 9.
    Graded(u8),
    /// Full strength.
    #[default]
    Max,
}

impl Level {
    pub(super) fn handicap(self) -> Option<&'static Handicap> {
        match self {
            Self::Graded(grade) => Some(&Handicap::GRADES[usize::from(grade.clamp(1, 9)) - 1]),
            Self::Classic | Self::Max => None,
        }
    }
}

/// Text that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown level {0:?}: use classic, 1 to 9, or max")]
pub struct UnknownLevel(String);

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        match text.trim().to_ascii_lowercase().as_bytes() {
            b"classic" => Ok(Self::Classic),
            b"max" => Ok(Self::Max),
            [digit @ b'1'..=b'9'] => Ok(Self::Graded(digit - b'0')),
            _ => Err(UnknownLevel(text.to_owned())),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic => f.pad("classic"),
            Self::Graded(grade) => grade.fmt(f),
            Self::Max => f.pad("max"),
        }
    }
}
