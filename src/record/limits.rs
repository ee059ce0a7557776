//! How much a game file may hold.

use std::fmt;

/// The longest file that is read.
pub const MAX_BYTES: usize = 64 << 20;

/// The most games that one file may hold.
pub const MAX_GAMES: usize = 250_000;

/// How deep variations may lie within each other: more than the largest board has points.
pub const MAX_NESTING: usize = 700;

/// The most points that the set-ups of one game may name. A few bytes can name a whole board.
pub const MAX_SET_UP_POINTS: usize = 20_000_000;

/// Something of which a file may hold only so much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum FileLimit {
    /// The length of the file.
    Bytes,
    /// The games of the file.
    Games,
    /// The variations within each other, or the moves in a line of a RenLib library.
    Nesting,
    /// The points that the set-ups of a game name.
    SetUpPoints,
    /// The nodes of a game's tree.
    Nodes,
    /// The values of one SGF node.
    NodeValues,
    /// The moves of a game that is written as a row of moves.
    Moves,
    /// The bytes of memory that the comments, labels, properties and set-ups of a game take.
    AnnotationBytes,
}

impl FileLimit {
    /// The most that is allowed.
    pub const fn most(self) -> usize {
        match self {
            Self::Bytes => MAX_BYTES,
            Self::Games => MAX_GAMES,
            Self::Nesting => MAX_NESTING,
            Self::SetUpPoints => MAX_SET_UP_POINTS,
            // The largest published libraries have 11 million.
            Self::Nodes => 16_000_000,
            Self::NodeValues => 10_000,
            // The largest board, with a pass after each stone.
            Self::Moves => 1_400,
            Self::AnnotationBytes => 256 << 20,
        }
    }
}

/// Says that the limit was passed.
impl fmt::Display for FileLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (most, mib) = (self.most(), self.most() >> 20);
        match self {
            Self::Bytes => write!(f, "larger than the limit of {mib} MiB"),
            Self::Games => write!(f, "more games than the limit of {most}"),
            Self::Nesting => write!(f, "variations nested deeper than the limit of {most}"),
            Self::SetUpPoints => write!(f, "more set-up stones than the limit of {most}"),
            Self::Nodes => write!(f, "more nodes than the limit of {most}"),
            Self::NodeValues => write!(f, "more values in one node than the limit of {most}"),
            Self::Moves => write!(f, "more moves than the limit of {most}"),
            Self::AnnotationBytes => {
                write!(f, "comments, labels and set-ups past the limit of {mib} MiB of memory")
            }
        }
    }
}
