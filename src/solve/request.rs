//! What the solver is asked, and what it answers.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::game::Point;

/// What each move of the attacker has to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// A four.
    Vcf,
    /// A four, or any move after which a pass would lose to continuous fours.
    #[default]
    Vct,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Vcf => "vcf",
            Self::Vct => "vct",
        })
    }
}

impl FromStr for Kind {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |kind: &Self| text.trim().eq_ignore_ascii_case(&kind.to_string());
        [Self::Vcf, Self::Vct].into_iter().find(named).ok_or("use vcf or vct")
    }
}

/// One question to the solver. With no limit it runs until it has an answer or is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Request {
    /// The kind of win to look for.
    pub kind: Kind,
    /// Whether to go on from the first win to the shortest.
    pub shortest: bool,
    /// The time allowed.
    pub time: Option<Duration>,
    /// The most moves to make on the board. This limit alone makes a new solver repeatable.
    pub nodes: Option<u64>,
}

/// Whether the side to move wins by force.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It does, against every defence.
    Win(Win),
    /// It has no win of the kind asked for: the search was exhausted.
    None,
    /// The search was cut short.
    Unknown,
}

impl Answer {
    /// The win, if there is one.
    pub fn win(&self) -> Option<&Win> {
        match self {
            Self::Win(win) => Some(win),
            Self::None | Self::Unknown => None,
        }
    }

    /// `win`, `none` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Win(_) => "win",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }
}

/// A proved win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win {
    /// The moves of both sides, with the longest resistance. It ends with the five, or with White's
    /// four whose block is forbidden.
    pub line: Vec<Point>,
    /// That block, if the line ends so.
    pub forbidden_block: Option<Point>,
    /// No defence puts the five off beyond this move, counting both sides.
    pub plies: usize,
    /// Whether it is also proved that no win of the kind is shorter.
    pub shortest: bool,
}
