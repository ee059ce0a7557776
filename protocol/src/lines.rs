//! Reading lines from a peer that may send anything.

use std::io::{self, BufRead, Read};

/// The longest line that is kept whole.
pub const MAX_LINE_BYTES: usize = 16 << 10;

/// A line that is not blank, without its end, byte-order mark or surrounding spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The text, with U+FFFD for bytes that are not UTF-8.
    pub text: String,
    /// Whether it ran past [`MAX_LINE_BYTES`], so that `text` is only its start.
    pub cut: bool,
}

/// The lines of a reader, in constant memory however long they are.
#[derive(Debug)]
pub struct Lines<R> {
    reader: R,
    bytes: Vec<u8>,
}

impl<R: BufRead> Lines<R> {
    /// Reads from `reader`.
    pub fn new(reader: R) -> Self {
        Self { reader, bytes: Vec::new() }
    }

    pub(crate) fn get_ref(&self) -> &R {
        &self.reader
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        loop {
            self.bytes.clear();
            let mut bounded = (&mut self.reader).take(MAX_LINE_BYTES as u64 + 1);
            if bounded.read_until(b'\n', &mut self.bytes)? == 0 {
                return Ok(None);
            }
            let cut = self.bytes.len() > MAX_LINE_BYTES && !self.bytes.ends_with(b"\n");
            if cut {
                self.reader.skip_until(b'\n')?;
            }
            let text = String::from_utf8_lossy(&self.bytes);
            let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if cut || !text.is_empty() {
                return Ok(Some(Line { text: text.to_owned(), cut }));
            }
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
