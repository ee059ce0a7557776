//! From a file's bytes to its text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::error::{BadFile, BadRecord, RecordFault};
use super::limits::{FileLimit, MAX_BYTES};
use super::warning::FileOddity;

/// How much text that is not ASCII the detector is shown. More is slow, and tells it nothing new.
const SAMPLE_BYTES: usize = 256 << 10;
/// How many bytes that are not ASCII are enough to tell an encoding by.
const TELLING_BYTES: usize = 200;

/// Reads a whole file as text, with [`decode`].
pub fn read_text(path: &Path) -> Result<String, BadFile> {
    read_bytes(path).and_then(|bytes| decode(&bytes)).map_err(|fault| fault.in_file(path))
}

/// Reads a file, but no more of it than shows that it is too long.
pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, BadRecord> {
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(RecordFault::from)?;
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(RecordFault::from)?;
    Ok(bytes)
}

/// Reads text whose encoding is, in this order: what a byte-order mark says, UTF-8, what SGF's `CA`
/// says, or what the bytes look like. Its lines end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, BadRecord> {
    FileLimit::Bytes.check(bytes.len())?;
    Ok(decode_noting_loss(bytes).0)
}

/// The text of [`decode`], with a warning if some bytes are none of its characters.
pub(super) fn decode_noting_loss(bytes: &[u8]) -> (String, Option<FileOddity>) {
    let encoding = match Encoding::for_bom(bytes) {
        Some((marked, _)) => marked,
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => declared(bytes).unwrap_or_else(|| detect(bytes.split(|&byte| byte == b'\n'))),
    };
    let (text, is_lossy) = encoding.decode_with_bom_removal(bytes);
    (with_unix_lines(&text), is_lossy.then(|| lost_characters(encoding)))
}

pub(super) fn lost_characters(encoding: &'static Encoding) -> FileOddity {
    FileOddity::LostCharacters { encoding: encoding.name().to_owned() }
}

pub(super) fn with_unix_lines(text: &str) -> String {
    match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.to_owned(),
    }
}

/// The encoding that the first `CA` names, unless that is a form of Unicode, which the bytes are not.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|name| name == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|encoding| encoding.output_encoding() != UTF_8)
}

/// The encoding that these pieces of one file's text seem to have.
///
/// The detector rules an encoding out for one bad byte, and real files have some. So it is shown
/// only the longest piece, if that is enough to tell by.
pub(super) fn detect<'a>(pieces: impl Iterator<Item = &'a [u8]> + Clone) -> &'static Encoding {
    let evidence = |piece: &&[u8]| piece.iter().filter(|byte| !byte.is_ascii()).count();
    let pieces = pieces.filter(|piece| !piece.is_ascii());
    match pieces.clone().max_by_key(evidence) {
        None => UTF_8,
        Some(longest) if evidence(&longest) >= TELLING_BYTES => guess([longest].into_iter()),
        Some(_) => guess(pieces),
    }
}

fn guess<'a>(pieces: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let mut room = SAMPLE_BYTES;
    for piece in pieces {
        let piece = &piece[Encoding::ascii_valid_up_to(piece).saturating_sub(16)..];
        detector.feed(b"\n", false);
        detector.feed(&piece[..piece.len().min(room)], false);
        room = room.saturating_sub(piece.len());
        if room == 0 {
            break;
        }
    }
    detector.guess(None, Utf8Detection::Allow)
}
