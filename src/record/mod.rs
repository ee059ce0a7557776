//! Game files and opening lists: reading them, writing them, and drawing their boards.
//!
//! ```
//! use wuzi::record::{self, Format, Given};
//!
//! let games = record::parse("(;SZ[15];B[hh](;W[ih])(;W[ig]))", Given::default())?;
//! let written = record::write(&games.records, Format::Pos);
//! assert_eq!(written.text, "h8i8\n");
//! assert_eq!(written.warnings, ["pos cannot hold variations: only the main line is written"]);
//! # Ok::<(), record::BadRecord>(())
//! ```

mod diagram;
mod error;
mod export;
mod list;
mod model;
mod psq;
mod read;
mod sav;
pub(crate) mod script;
mod sgf;
pub mod svg;
mod text;
mod write;

pub use diagram::Diagram;
pub use error::{BadFile, BadRecord, Cause};
pub use list::{format_offsets, parse_openings, read_openings};
pub use model::{Move, Notes, RareNotes, Record, Verdict};
pub use read::{Collection, Given, MAX_GAMES, parse, read, turn_by_count};
pub use sgf::MAX_NESTING;
pub use text::{MAX_BYTES, decode, one_line, read_text};
pub use write::{Format, UnknownFormat, Written, write};
