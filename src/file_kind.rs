//! What a file holds, told from its first bytes, so that it is read by the right reader, and no
//! output of another kind destroys it.

use std::fmt;

use crate::game::parse_moves;

/// How much of a file is looked at: enough to get past the comments at the top of a list.
pub const HEAD_BYTES: usize = 64 << 10;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "api", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[cfg_attr(all(test, feature = "api"), derive(ts_rs::TS))]
pub enum FileKind {
    /// A network's weights.
    Weights,
    /// The games of `selfplay`.
    SelfPlayGames,
    /// The conditions or the games in the folder of a match.
    MatchFile,
    /// An executable or a shell script.
    Program,
    /// Games in SGF.
    Sgf,
    /// Piskvork's game file.
    Psq,
    /// Yixin-Board's game file.
    Sav,
    /// A RenLib library.
    Lib,
    /// RenLib's binary position.
    BinaryPos,
    /// RenLib's list of games.
    Bdt,
    /// The database of renju.net.
    Rif,
    /// Games from PlayOK.
    Playok,
    /// Games of the Chinese computer-games contest.
    Contest,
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
    /// A picture in SVG.
    Svg,
    /// A picture in PNG, JPEG or GIF.
    Picture,
    /// Compressed data, such as a zip file or a database of Rapfi.
    Archive,
    /// A PDF document.
    Pdf,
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
        (b"\xffRenLib\xff", Self::Lib),
        (b"\x89PNG", Self::Picture),
        (b"\xff\xd8\xff", Self::Picture),
        (b"GIF87a", Self::Picture),
        (b"GIF89a", Self::Picture),
        (b"PK\x03\x04", Self::Archive),
        (b"Rar!\x1a", Self::Archive),
        (b"7z\xbc\xaf", Self::Archive),
        (b"\x1f\x8b", Self::Archive),
        (b"\x04\x22\x4d\x18", Self::Archive),
        (b"%PDF", Self::Pdf),
        (b"{[", Self::Contest),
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

    /// What a file that begins with these bytes holds. A blank one holds nothing.
    pub(crate) fn of_bytes(bytes: &[u8]) -> Option<Self> {
        if is_binary_pos(bytes) {
            return Some(Self::BinaryPos);
        }
        let head = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
        let head = &head[..head.len().min(HEAD_BYTES)];
        let begins = |signature: &[u8]| {
            head.get(..signature.len()).is_some_and(|start| start.eq_ignore_ascii_case(signature))
        };
        let signed = Self::SIGNATURES.iter().find(|(signature, _)| begins(signature));
        let text = String::from_utf8_lossy(head);
        match signed.map(|&(_, kind)| kind) {
            _ if head.is_empty() => None,
            Some(kind) if kind == Self::Lib || kind.is_foreign_binary() => Some(kind),
            signed => Self::by_lines(&text).or(signed).or(Some(Self::of_text(&text))),
        }
    }

    /// Whether this is data that is known to hold no game, and is not worth decoding as text.
    pub(crate) fn is_foreign_binary(self) -> bool {
        matches!(
            self,
            Self::Weights | Self::SelfPlayGames | Self::Picture | Self::Archive | Self::Pdf
        )
    }

    /// The kinds that begin with a name, which may look like anything, or like another kind.
    fn by_lines(text: &str) -> Option<Self> {
        let lines = || text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let is_bdt = |line: &str| {
            line.split_once("=[").is_some_and(|(event, fields)| {
                !event.contains(['[', '#'])
                    && fields.ends_with(']')
                    && fields.matches(',').count() >= 3
            })
        };
        let is_playok =
            |line: &str| line.starts_with("[GameType \"") || line.starts_with("[Site \"PlayOK");
        if text.starts_with("(;") || text.starts_with("{[") {
            // The names and comments of these games may quote any other kind.
            None
        } else if lines().take(2).any(|line| line.starts_with("a  b  c  d  e")) {
            Some(Self::TextDiagram)
        } else if !text.starts_with('(') && lines().take(20).any(is_playok) {
            Some(Self::Playok)
        } else if text.starts_with('<') && text.contains("<database") {
            Some(Self::Rif)
        } else if !text.starts_with(['(', '<']) && lines().take(3).any(is_bdt) {
            Some(Self::Bdt)
        } else {
            None
        }
    }

    /// The kinds that have no signature.
    fn of_text(text: &str) -> Self {
        let mut entries = text.lines().filter_map(|line| line.split('#').next()).map(str::trim);
        let first = entries.find(|entry| !entry.is_empty()).unwrap_or_default();
        let is_numbers = first.chars().all(|c| c.is_ascii_digit() || ",- \t".contains(c));
        if text.contains('\0') {
            Self::OtherBinary
        } else if text.contains("(;") {
            Self::Sgf
        } else if first.parse::<u8>().is_ok() {
            Self::Sav
        } else if !first.is_empty() && (is_numbers || parse_moves(first).is_ok()) {
            Self::MoveList
        } else {
            Self::OtherText
        }
    }
}

/// RenLib's `.pos` has no signature: it is a count, and that many points or passes. Text can fit
/// that by chance, but then it repeats a byte, or is a list of moves.
fn is_binary_pos(bytes: &[u8]) -> bool {
    const PASS: u8 = 0xf0;
    let Some((&count, moves)) = bytes.split_first() else { return false };
    if moves.len() != usize::from(count)
        || moves.iter().any(|&byte| byte >= 15 * 15 && byte != PASS)
    {
        return false;
    }
    let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let is_repeated = |(index, byte): (usize, &u8)| *byte != PASS && moves[..index].contains(byte);
    let is_known_text =
        || FileKind::of_text(&String::from_utf8_lossy(bytes)) != FileKind::OtherText;
    let could_begin_text = is_text(&count) || !count.is_ascii();
    let is_chance =
        moves.iter().enumerate().any(is_repeated) || (moves.iter().all(is_text) && is_known_text());
    !(could_begin_text && is_chance)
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
            Self::Lib => "a RenLib library",
            Self::BinaryPos => "a RenLib position",
            Self::Bdt => "games in RenLib's bdt",
            Self::Rif => "a database of renju.net",
            Self::Playok => "games from PlayOK",
            Self::Contest => "games of the Chinese contest",
            Self::Picture => "a picture",
            Self::Archive => "compressed data",
            Self::Pdf => "a PDF document",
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
            (b"(;C[As here:\n   a  b  c  d  e\n];B[hh])", FileKind::Sgf),
            (b"{[C5][\n a  b  c  d  e\n][][][][];B(H,8)}", FileKind::Contest),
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
                    let file = record::write(std::slice::from_ref(&record), format);
                    assert_eq!(FileKind::of_bytes(&file.bytes), Some(format.into()), "{file:?}");
                }
            }
        }
    }
}
