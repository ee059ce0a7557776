//! The texts of a library, which are in its author's Windows code page and do not say which.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::record::decode::detect;

/// The code page of one library.
///
/// A library that was merged from others can hold a stray comment in RenLib's own Western code
/// page. That one serves for a text of which the library's makes no sense at all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CodePage(pub &'static Encoding);

impl CodePage {
    pub const UNICODE: Self = Self(UTF_8);

    pub fn of<'a>(texts: impl Iterator<Item = &'a [u8]> + Clone) -> Self {
        Self(detect(texts))
    }

    /// The text, and whether some of its characters are lost.
    pub fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, bool) {
        let (text, is_lossy) = self.0.decode_without_bom_handling(bytes);
        if is_lossy && text.chars().all(|c| c.is_ascii() || c == char::REPLACEMENT_CHARACTER) {
            return WINDOWS_1252.decode_without_bom_handling(bytes);
        }
        (text, is_lossy)
    }

    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        match self.0.encode(text) {
            (_, _, true) => WINDOWS_1252.encode(text).0,
            (bytes, ..) => bytes,
        }
    }

    /// Whether a library with these texts would be read back as it was written.
    pub fn keeps(self, texts: &[String]) -> bool {
        let encoded: Vec<_> = texts.iter().map(|text| self.encode(text)).collect();
        let found = Self::of(encoded.iter().map(|bytes| &**bytes));
        encoded.iter().zip(texts).all(|(bytes, text)| found.decode(bytes).0 == *text)
    }
}
