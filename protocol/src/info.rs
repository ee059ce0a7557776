//! The settings that `INFO` carries.

use std::fmt;

use crate::syntax::{number, split_word, whole};

/// Declares the keys with a number for a value, so that each is spelt once.
macro_rules! info {
    ($($(#[$doc:meta])* $key:literal => $variant:ident,)*) => {
        /// A key and its value. Times are in milliseconds, and values are not checked for range.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Info {
            $($(#[$doc])* $variant(i64),)*
            /// Any other key, or a known one whose value is not a number.
            Other {
                /// The key, in lower case.
                key: String,
                /// The rest of the line.
                value: String,
            },
        }

        impl Info {
            /// Reads what follows `INFO`. Any text is some `Info`.
            pub fn parse(text: &str) -> Self {
                let (key, value) = split_word(text);
                let key = key.to_ascii_lowercase();
                match (key.as_str(), whole(number, value)) {
                    $(($key, Some(value)) => Self::$variant(value),)*
                    _ => Self::Other { key, value: value.to_owned() },
                }
            }
        }

        impl fmt::Display for Info {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant(value) => write!(f, "{} {value}", $key),)*
                    Self::Other { key, value } => write!(f, "{key} {value}"),
                }
            }
        }
    };
}

info! {
    /// The limit for each move. 0 asks for a move at once.
    "timeout_turn" => TimeoutTurn,
    /// The limit for the whole game. 0 means none.
    "timeout_match" => TimeoutMatch,
    /// What is left of the limit for the game. It may be negative.
    "time_left" => TimeLeft,
    /// What each move adds to the time left.
    "time_increment" => TimeIncrement,
    /// The limit on the engine's memory, in bytes. 0 means none.
    "max_memory" => MaxMemory,
    /// The code of the rule.
    "rule" => Rule,
    /// The limit on depth. 0 or less means none.
    "max_depth" => MaxDepth,
    /// The limit on nodes. 0 or less means none.
    "max_node" => MaxNode,
    /// How many threads search.
    "thread_num" => ThreadNum,
    /// The size of the hash table, in KiB.
    "hash_size" => HashSize,
    /// 1 to think in the opponent's time.
    "pondering" => Pondering,
    /// How much of a running search Yixin-Board wants to see, from 0 to 3.
    "show_detail" => ShowDetail,
}

impl Info {
    /// The `time_left` that managers send when the game has no limit.
    pub const UNLIMITED: i64 = i32::MAX as i64;
}
