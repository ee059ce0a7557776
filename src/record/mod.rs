//! Game files and opening lists: reading them, writing them, and drawing their boards.
//!
//! ```
//! use wuzi::record::{self, Format, ReadOptions};
//!
//! let games = record::parse("(;SZ[15];B[hh](;W[ih])(;W[ig]))", ReadOptions::default())?;
//! let written = record::write(&games.records, Format::Pos);
//! assert_eq!(written.text, "h8i8\n");
//! assert_eq!(written.warnings, ["pos cannot hold variations: only the main line is written"]);
//! # Ok::<(), record::BadRecord>(())
//! ```

mod decode;
mod diagram;
mod error;
mod export;
mod format;
mod limits;
mod list;
mod model;
mod options;
mod psq;
mod read;
mod replay;
mod sav;
pub(crate) mod script;
mod sgf;
pub(crate) mod svg;
mod text;
mod write;

pub use decode::{decode, read_text};
pub use diagram::Diagram;
pub use error::{BadFile, BadRecord, RecordFault};
pub use format::{Format, UnknownFormat};
pub use limits::{MAX_BYTES, MAX_GAMES, MAX_NESTING, MAX_SET_UP_POINTS};
pub use list::{format_offsets, parse_openings, read_openings};
pub use model::{GameResult, Record};
pub use options::{Assumed, ReadOptions};
pub use read::{GameCollection, parse, read};
pub(crate) use text::one_line;
pub use write::{WrittenFile, write};
