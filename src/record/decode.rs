//! From a file's bytes to its text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::{BadFile, BadRecord, RecordFault};
use super::limits::MAX_BYTES;

/// Reads a whole file as text, with [`decode`].
pub fn read_text(path: &Path) -> Result<String, BadFile> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| RecordFault::from(error).into())
        .and_then(|_| decode(&bytes))
        .map_err(|fault| fault.in_file(path))
}

/// Reads UTF-8, or what a byte-order mark says. Other bytes become U+FFFD, and lines end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, BadRecord> {
    if bytes.len() > MAX_BYTES {
        return Err(RecordFault::TooLarge.into());
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
