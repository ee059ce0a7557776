//! What the solver is asked, and what it answers.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::game::Point;

/// A kind of forced win, by what each move of the attacker has to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WinKind {
    /// Victory by continuous fours: every move is a four.
    Vcf,
    /// Victory by continuous threats: every move is a four, or one after which a pass would lose to
    /// a VCF.
    #[default]
    Vct,
}

impl fmt::Display for WinKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Vcf => "vcf",
            Self::Vct => "vct",
        })
    }
}

impl FromStr for WinKind {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |kind: &Self| text.trim().eq_ignore_ascii_case(&kind.to_string());
        [Self::Vcf, Self::Vct].into_iter().find(named).ok_or("use vcf or vct")
    }
}

/// One question to the solver. With no limit it runs until it has an answer or is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SolveRequest {
    /// The kind of win to look for.
    pub kind: WinKind,
    /// Whether to go on from the first win to the shortest.
    pub shortest: bool,
    /// The time allowed.
    pub time: Option<Duration>,
    /// The most moves to make on the board. This limit alone makes a new solver repeatable.
    pub nodes: Option<u64>,
}

/// Whether the side to move wins by force.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SolveAnswer {
    /// The side to move wins, against every defence.
    Win(ProvedWin),
    /// The side to move has no win of the kind asked for: the search was exhausted.
    None,
    /// The search was cut short.
    Unknown,
}

impl SolveAnswer {
    /// The win, if there is one.
    pub fn win(&self) -> Option<&ProvedWin> {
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
pub struct ProvedWin {
    /// The moves of both sides, with the longest resistance. It ends with the five, or with White's
    /// four whose block is forbidden.
    pub line: Vec<Point>,
    /// The point that Black may not block, if the line ends with such a four.
    pub forbidden_block: Option<Point>,
    /// No defence puts the five off beyond this move, counting both sides.
    pub plies: usize,
    /// Whether it is also proved that no win of the kind is shorter.
    pub shortest: bool,
}
