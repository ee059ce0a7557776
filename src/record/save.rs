//! Saving games to a file.

use std::io;
use std::path::Path;

use super::format::Format;
use super::loss::WriteWarning;
use super::model::Record;
use super::write::write;
use crate::disk::replace;
use crate::file_kind::FileKind;

/// Writes `records` to a file, whole or not at all, and returns what the format could not hold.
/// A file of another kind is never overwritten, and nothing is written if no game fits.
pub fn save(path: &Path, records: &[Record], format: Format) -> io::Result<Vec<WriteWarning>> {
    FileKind::from(format).check_fits(path)?;
    let written = write(records, format);
    if let (0, Some(reason)) = (written.games, written.warnings.first()) {
        return Err(io::Error::other(reason.to_string()));
    }
    replace(path, &written.bytes)?;
    Ok(written.warnings)
}
