//! From a file to its lines of text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{BadFile, BadRecord, Cause};

/// The longest file that is read.
pub const MAX_BYTES: usize = 64 << 20;

/// Reads a whole file, as [`decode`] reads bytes.
pub fn read_text(path: &Path) -> Result<String, BadFile> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Cause::from(error).into())
        .and_then(|_| decode(&bytes))
        .map_err(|fault| fault.in_file(path))
}

/// Reads UTF-8, or what a byte-order mark says. Other bytes become U+FFFD, and lines end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, BadRecord> {
    if bytes.len() > MAX_BYTES {
        return Err(Cause::TooLarge.into());
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Text from a file, made safe for one line of a terminal or of another file.
pub fn one_line(text: &str) -> String {
    text.trim().replace(char::is_control, " ")
}

/// The lines that are not blank, trimmed, each with its number from 1.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.lines().map(|line| line.trim_matches(is_separator));
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

/// The whole numbers that make up a line, between commas or spaces.
pub(super) fn numbers(line: &str) -> Option<Vec<i64>> {
    line.split(is_separator)
        .filter(|field| !field.is_empty())
        .map(|field| field.parse().ok())
        .collect()
}
