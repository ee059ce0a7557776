//! The formats that games can be written in, and their names.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

/// A format that games can be written in. It reads and prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Piskvork's game file.
    Psq,
    /// The Smart Game Format, which holds everything.
    Sgf,
    /// A line of pos notation for each game.
    Pos,
    /// A line of offsets from the centre for each game.
    Offset,
    /// Protocol commands that set up the last position and ask for a move.
    Script,
    /// A diagram in plain text.
    Text,
    /// A diagram as a picture.
    Svg,
    /// Names and results, for the rating tools of chess.
    Pgn,
    /// A row for each position, with the move and the result.
    Csv,
}

/// Text that names no format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format {0:?}: use {names}", names = Format::ALL.iter().join(", "))]
pub struct UnknownFormat(String);

impl Format {
    /// Every format.
    pub const ALL: [Self; 9] = [
        Self::Psq,
        Self::Sgf,
        Self::Pos,
        Self::Offset,
        Self::Script,
        Self::Text,
        Self::Svg,
        Self::Pgn,
        Self::Csv,
    ];

    /// The name that people type.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Psq => "psq",
            Self::Sgf => "sgf",
            Self::Pos => "pos",
            Self::Offset => "offset",
            Self::Script => "script",
            Self::Text => "text",
            Self::Svg => "svg",
            Self::Pgn => "pgn",
            Self::Csv => "csv",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(text: &str) -> Result<Self, UnknownFormat> {
        let named = |format: &Self| text.eq_ignore_ascii_case(format.name());
        Self::ALL.into_iter().find(named).ok_or_else(|| UnknownFormat(text.to_owned()))
    }
}
