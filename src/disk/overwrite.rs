//! Refusing an output that would destroy a file of another kind.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::file_kind::{FileKind, HEAD_BYTES};

/// The files of a match's folder: its conditions, and its games.
pub const MATCH_FILES: [&str; 2] = ["match.json", "games.jsonl"];

impl FileKind {
    /// Refuses to write this kind at `path` if that would spoil a file of another kind. A missing
    /// or empty file, a pipe and a device have nothing to lose.
    pub(crate) fn check_fits(self, path: &Path) -> io::Result<()> {
        // Text that fits no signature is taken at its extension's word, and a log destroys none.
        let takes_any_text = self == Self::Log || self.is_named_by(path);
        match self.found_at(path)? {
            Some(Self::OtherText) if takes_any_text => Ok(()),
            Some(found) if found != self => Err(io::Error::other(format!(
                "it holds {found}, not {self}: choose another name, or delete it first"
            ))),
            _ => Ok(()),
        }
    }

    /// What an output of this kind would replace.
    fn found_at(self, path: &Path) -> io::Result<Option<Self>> {
        if belongs_to_match(path) {
            return Ok(Some(Self::MatchFile));
        }
        let mut head = Vec::new();
        if path.is_file() {
            File::open(path)?.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
        }
        Ok(match Self::of_bytes(&head) {
            // Notes and scripts that quote a game can be read as SGF, but hold more than the game.
            Some(Self::Sgf) if self == Self::Sgf && !begins_with_game(&head) => {
                Some(Self::OtherText)
            }
            found => found,
        })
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

fn begins_with_game(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    text.iter().filter(|byte| !byte.is_ascii_whitespace()).take(2).eq(b"(;")
}

/// Told by name, since the file of games is empty until the first game ends.
fn belongs_to_match(path: &Path) -> bool {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    MATCH_FILES.iter().any(|name| path.ends_with(name))
        && path.with_file_name(MATCH_FILES[0]).is_file()
}
