//! How much a game file may hold.

/// The longest file that is read.
pub const MAX_BYTES: usize = 64 << 20;

/// The most games that one file may hold.
pub const MAX_GAMES: usize = 250_000;

/// How deep variations may lie within each other: more than the largest board has points.
pub const MAX_NESTING: usize = 700;

/// The most points that the set-ups of one file may name. A few bytes can name a whole board.
pub const MAX_SET_UP_POINTS: usize = 20_000_000;
