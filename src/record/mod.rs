//! Game files and opening lists: reading them, writing them, and drawing their boards.
//!
//! ```
//! use wuzi::record::{self, Format, FormatLoss, ReadOptions};
//!
//! let games = record::parse("(;SZ[15];B[hh](;W[ih])(;W[ig]))", ReadOptions::default())?;
//! let written = record::write(&games.records, Format::Pos);
//! assert_eq!(written.text(), "h8i8\n");
//! assert_eq!(written.warnings[0].loss, FormatLoss::Variations);
//! # Ok::<(), record::BadRecord>(())
//! ```
//!
//! [`RecordFile`] and [`RecordWriter`] do the same one game at a time. Faults, warnings and losses
//! print in English, and serialise as codes with their parameters for other languages.

mod annotations;
mod contest;
mod decode;
mod diagram;
mod error;
mod export;
mod file;
mod flatten;
mod format;
mod limits;
mod list;
mod loss;
mod model;
mod opening_notes;
mod openings;
mod options;
mod pasted;
mod playok;
mod psq;
mod read;
mod reading;
mod renlib;
mod rif;
mod sav;
#[cfg(feature = "disk")]
mod save;
pub(crate) mod script;
mod sgf;
mod source;
pub(crate) mod svg;
mod text;
mod warning;
mod write;

pub use decode::{decode, read_text};
pub use diagram::Diagram;
pub use error::{BadFile, BadRecord, Expectation, RecordFault};
pub use file::{ReadGame, RecordFile};
pub use format::{Format, UnknownFormat};
pub use limits::{FileLimit, MAX_BYTES, MAX_GAMES, MAX_NESTING, MAX_SET_UP_POINTS};
pub use list::format_offsets;
pub use loss::{FormatLoss, WriteWarning};
pub use model::{GameResult, Record};
pub use opening_notes::OpeningNotes;
pub use openings::{OpeningBook, OpeningOptions, parse_openings, read_openings};
pub use options::{Assumed, ListLayout, ReadOptions};
pub use pasted::{PastedMoves, parse_pasted, parse_pasted_after};
pub use read::{GameCollection, parse, read};
#[cfg(feature = "disk")]
pub use save::save;
pub use source::SourceFormat;
pub(crate) use text::one_line;
pub use warning::{FileOddity, ReadWarning};
pub use write::{RecordWriter, WrittenFile, write};

pub use crate::file_kind::FileKind;
