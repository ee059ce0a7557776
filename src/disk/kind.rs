//! What a file holds, told from its first bytes, so that an output never destroys another kind.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::game::parse_moves;

/// The files of a match's folder: its conditions, and its games.
pub const MATCH_FILES: [&str; 2] = ["match.json", "games.jsonl"];

/// Enough to get past the comments at the top of a list.
const HEAD_BYTES: u64 = 64 << 10;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A network's weights.
    Weights,
    /// The games of `selfplay`.
    SelfPlayGames,
    /// One of [`MATCH_FILES`].
    MatchFile,
    /// An executable or a shell script.
    Program,
    /// Games in SGF.
    Sgf,
    /// Piskvork's game file.
    Psq,
    /// Yixin-Board's game file.
    Sav,
    /// Games or openings, in pos notation or as offsets.
    MoveList,
    /// Commands of the protocol.
    ProtocolScript,
    /// Results in PGN.
    Pgn,
    /// Positions in CSV.
    Csv,
    /// Boards drawn in plain text.
    TextDiagram,
    /// A picture.
    Svg,
    /// A page.
    Html,
    /// JSON, as one document or one on each line.
    Json,
    /// The log of `--log`, which is only ever added to.
    Log,
    /// Text of no kind that is known here.
    OtherText,
    /// Bytes of no kind that is known here.
    OtherBinary,
}

impl FileKind {
    /// How files of each kind begin, in any letter case and after any blank space.
    const SIGNATURES: &[(&[u8], Self)] = &[
        (b"WUZIWGTS", Self::Weights),
        (b"WUZIGAME", Self::SelfPlayGames),
        (b"\x7fELF", Self::Program),
        (b"MZ\x90", Self::Program),
        (b"MZx", Self::Program),
        (b"\xcf\xfa\xed\xfe", Self::Program),
        (b"#!", Self::Program),
        (b"(", Self::Sgf),
        (b"Piskvorky", Self::Psq),
        (b"START ", Self::ProtocolScript),
        (b"RECTSTART ", Self::ProtocolScript),
        (b"[White \"", Self::Pgn),
        (b"[Event \"", Self::Pgn),
        (b"position,move,", Self::Csv),
        (b"<svg", Self::Svg),
        (b"<!doctype html", Self::Html),
        (b"<html", Self::Html),
        (b"{", Self::Json),
        // The year of the first entry.
        (b"[20", Self::Log),
    ];

    /// Refuses to write this kind at `path` if that would spoil a file of another kind. A missing
    /// or empty file, a pipe and a device have nothing to lose.
    pub fn check_fits(self, path: &Path) -> io::Result<()> {
        // Text that fits no signature is taken at its extension's word, and a log destroys none.
        let takes_any_text = self == Self::Log || self.is_named_by(path);
        match Self::of_file(path)? {
            Some(Self::OtherText) if takes_any_text => Ok(()),
            Some(found) if found != self => Err(io::Error::other(format!(
                "it holds {found}, not {self}: choose another name, or delete it first"
            ))),
            _ => Ok(()),
        }
    }

    fn of_file(path: &Path) -> io::Result<Option<Self>> {
        if belongs_to_match(path) {
            return Ok(Some(Self::MatchFile));
        }
        let mut head = Vec::new();
        if path.is_file() {
            File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        }
        Ok(Self::of_bytes(&head))
    }

    fn of_bytes(head: &[u8]) -> Option<Self> {
        let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).trim_ascii_start();
        let begins = |signature: &[u8]| {
            head.get(..signature.len()).is_some_and(|start| start.eq_ignore_ascii_case(signature))
        };
        // A diagram comes first, as it begins with a player's name, which may look like anything.
        let is_columns = |line: &[u8]| line.trim_ascii_start().starts_with(b"a  b  c  d  e");
        if head.split(|&byte| byte == b'\n').take(2).any(is_columns) {
            return Some(Self::TextDiagram);
        }
        match Self::SIGNATURES.iter().find(|(signature, _)| begins(signature)) {
            Some(&(_, kind)) => Some(kind),
            None if head.is_empty() => None,
            None if head.contains(&0) => Some(Self::OtherBinary),
            None => Some(Self::of_text(&String::from_utf8_lossy(head))),
        }
    }

    /// The kinds that have no signature.
    fn of_text(text: &str) -> Self {
        let mut entries = text.lines().filter_map(|line| line.split('#').next()).map(str::trim);
        let first = entries.find(|entry| !entry.is_empty()).unwrap_or_default();
        let is_numbers = first.chars().all(|c| c.is_ascii_digit() || ",- \t".contains(c));
        if text.contains("(;") {
            Self::Sgf
        } else if first.parse::<u8>().is_ok() {
            Self::Sav
        } else if !first.is_empty() && (is_numbers || parse_moves(first).is_ok()) {
            Self::MoveList
        } else {
            Self::OtherText
        }
    }

    fn is_named_by(self, path: &Path) -> bool {
        let extension = match self {
            Self::Sgf => "sgf",
            Self::Psq => "psq",
            Self::MoveList => "pos",
            Self::Pgn => "pgn",
            Self::Svg => "svg",
            Self::Html => "html",
            _ => return false,
        };
        path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
    }
}

/// Told by name, since the file of games is empty until the first game ends.
fn belongs_to_match(path: &Path) -> bool {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    MATCH_FILES.iter().any(|name| path.ends_with(name))
        && path.with_file_name(MATCH_FILES[0]).is_file()
}

#[cfg(feature = "tools")]
impl From<crate::record::Format> for FileKind {
    fn from(format: crate::record::Format) -> Self {
        use crate::record::Format;
        match format {
            Format::Psq => Self::Psq,
            Format::Sgf => Self::Sgf,
            Format::Pos | Format::Offset => Self::MoveList,
            Format::Script => Self::ProtocolScript,
            Format::Text => Self::TextDiagram,
            Format::Svg => Self::Svg,
            Format::Pgn => Self::Pgn,
            Format::Csv => Self::Csv,
        }
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Weights => "weights",
            Self::SelfPlayGames => "self-play games",
            Self::MatchFile => "part of a match",
            Self::Program => "a program",
            Self::Sgf => "games in SGF",
            Self::Psq => "a psq game",
            Self::Sav => "a game of Yixin-Board",
            Self::MoveList => "a list of games or openings",
            Self::ProtocolScript => "protocol commands",
            Self::Pgn => "results in PGN",
            Self::Csv => "positions in CSV",
            Self::TextDiagram => "a diagram in text",
            Self::Svg => "an SVG picture",
            Self::Html => "an HTML page",
            Self::Json => "JSON",
            Self::Log => "a log",
            Self::OtherText => "some other text",
            Self::OtherBinary => "some other data",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_people_bring_are_told_by_their_contents() {
        for (bytes, kind) in [
            (&b"\xef\xbb\xbf\r\n( ;B[hh])"[..], FileKind::Sgf),
            (b"From a forum:\n(;B[hh]C[\xd5\xc5])", FileKind::Sgf),
            (b"PISKVORKY 20x20, 11:11, 0\r\n", FileKind::Psq),
            (b"15\n15\n1\n7 7\n", FileKind::Sav),
            (b"# my book\n\nh8 h9 # even\n", FileKind::MoveList),
            (b"8,-3, 6,-4\r\n", FileKind::MoveList),
            (b"#!/bin/sh\n", FileKind::Program),
            (b"\xff\xfe(\0;\0", FileKind::OtherBinary),
            (b"# Notes\n", FileKind::OtherText),
            (b"Buy stones\n", FileKind::OtherText),
        ] {
            assert_eq!(FileKind::of_bytes(bytes), Some(kind), "{}", bytes.escape_ascii());
        }
        assert_eq!(FileKind::of_bytes(b" \n"), None);
    }

    #[cfg(feature = "tools")]
    #[test]
    fn each_format_that_is_written_is_known_again() {
        use crate::game::{Game, Rule, Size};
        use crate::record::{self, Format, Record};

        for size in [Size::default(), Size::new(5, 9).unwrap()] {
            let mut record = Record::from(&Game::from_pos(Rule::Renju, size, "c3d4").unwrap());
            for black in ["", "(a) b", "{c}", "Start here", "#!"] {
                record.players[0] = black.to_owned();
                for format in Format::ALL {
                    let text = record::write(std::slice::from_ref(&record), format).text;
                    assert_eq!(FileKind::of_bytes(text.as_bytes()), Some(format.into()), "{text}");
                }
            }
        }
    }
}
