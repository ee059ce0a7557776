//! The messages that Yixin-Board acts on. To any other manager they are only text.

use crate::syntax::Spaced;
use crate::{Coord, Reply};

/// A `MESSAGE` that Yixin-Board acts on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The top of the slider for threads.
    MaxThreads(usize),
    /// The top of the slider for the hash table, as the base-2 logarithm of its size in KiB.
    MaxHashSize(u32),
    /// Marks the best move so far.
    Best(Coord),
    /// Marks a move as being searched.
    Trying(Coord),
    /// Marks a move as searched.
    Tried(Coord),
    /// Marks a move as lost.
    Loses(Coord),
    /// Clears the marks of `Trying` and `Tried`.
    Refresh,
    /// The score that the `bestline` command shows.
    Value(i32),
    /// The principal variation that the `bestline` command shows.
    BestLine(String),
    /// Places the stone of Swap2 with this number, from 1 to 5.
    Swap2Stone(usize, Coord),
    /// The choice of colour at three stones (round 1) or five (round 2).
    Swap2Colour {
        /// 1 or 2.
        round: u8,
        /// Whether the engine takes Black.
        swaps: bool,
    },
}

impl From<Notice> for Reply {
    fn from(notice: Notice) -> Self {
        Self::Message(match notice {
            Notice::MaxThreads(threads) => format!("INFO MAX_THREAD_NUM {threads}"),
            Notice::MaxHashSize(log2) => format!("INFO MAX_HASH_SIZE {log2}"),
            Notice::Best(at) => format!("REALTIME BEST {at}"),
            Notice::Trying(at) => format!("REALTIME POS {at}"),
            Notice::Tried(at) => format!("REALTIME DONE {at}"),
            Notice::Loses(at) => format!("REALTIME LOSE {at}"),
            Notice::Refresh => "REALTIME REFRESH".to_owned(),
            Notice::Value(score) => format!("REALTIME VAL {score}"),
            Notice::BestLine(text) => format!("REALTIME PV {text}"),
            Notice::Swap2Stone(number, at) => format!("SWAP2 MOVE{number} {} {}", at.x, at.y),
            Notice::Swap2Colour { round, swaps } => {
                format!("SWAP2 SWAP{round} {}", if swaps { "YES" } else { "NO" })
            }
        })
    }
}

/// One line of an analysis, whose win rate the fork of Yixin-Board draws on its first move.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    /// Its place among the lines, from 0.
    pub index: usize,
    /// How many lines there are.
    pub count: usize,
    /// The iteration.
    pub depth: u32,
    /// A number, or a forced result such as `+M7`.
    pub score: String,
    /// The win rate, from 0 to 1.
    pub win_rate: f64,
    /// The moves of both sides.
    pub moves: Vec<Coord>,
}

impl Variation {
    /// The lines to print. The original Yixin-Board would take each for a move.
    pub fn replies(&self) -> [Reply; 7] {
        [
            format!("PV {}", self.index),
            format!("NUMPV {}", self.count),
            format!("DEPTH {}", self.depth),
            format!("EVAL {}", self.score),
            format!("WINRATE {:.4}", self.win_rate),
            format!("BESTLINE {}", Spaced(&self.moves)),
            "PV DONE".to_owned(),
        ]
        .map(Reply::Info)
    }
}
