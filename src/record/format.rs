//! The formats that games can be written in, and their names.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;

use crate::file_kind::FileKind;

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
    /// RenLib's library: one tree of moves with comments and labels, on 15x15.
    Lib,
}

/// Text that names no format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no format {0:?} can be written: use {names}", names = Format::ALL.iter().join(", "))]
pub struct UnknownFormat(String);

impl Format {
    /// Every format.
    pub const ALL: [Self; 10] = [
        Self::Psq,
        Self::Sgf,
        Self::Pos,
        Self::Offset,
        Self::Script,
        Self::Text,
        Self::Svg,
        Self::Pgn,
        Self::Csv,
        Self::Lib,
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
            Self::Lib => "lib",
        }
    }

    /// The format that a file's extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }

    /// Whether files of this format are something other than text.
    pub const fn is_binary(self) -> bool {
        matches!(self, Self::Lib)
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

impl From<Format> for FileKind {
    fn from(format: Format) -> Self {
        match format {
            Format::Psq => Self::Psq,
            Format::Sgf => Self::Sgf,
            Format::Pos | Format::Offset => Self::MoveList,
            Format::Script => Self::ProtocolScript,
            Format::Text => Self::TextDiagram,
            Format::Svg => Self::Svg,
            Format::Pgn => Self::Pgn,
            Format::Csv => Self::Csv,
            Format::Lib => Self::Lib,
        }
    }
}
