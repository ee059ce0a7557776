//! Game files and opening lists: reading them, writing them, and drawing their boards.

mod error;
mod list;
mod text;

pub use error::{BadFile, BadRecord, Cause};
pub use list::{format_offsets, parse_openings, read_openings};
pub use text::{MAX_BYTES, decode, read_text};
