//! The formats that games are read from: how each is recognised, and what is customary in it.

use serde::Serialize;

use super::error::RecordFault;
use super::options::ReadOptions;
use super::{list, psq, sav, sgf, text};
use crate::file_kind::FileKind;
use crate::game::{Rows, Rule, Size};

/// A format that games are read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SourceFormat {
    /// The Smart Game Format.
    Sgf,
    /// Piskvork's game file.
    Psq,
    /// Piskvork's older game file.
    Rec,
    /// Yixin-Board's game file.
    Sav,
    /// Moves in pos notation or as offsets: a list, or a game as people paste it.
    List,
    /// Moves as `x,y` from the top left, as in the protocol.
    Coordinates,
    /// A RenLib library.
    Lib,
    /// RenLib's binary position.
    BinaryPos,
    /// RenLib's list of games.
    Bdt,
    /// The database of renju.net.
    Rif,
    /// PlayOK's text.
    Playok,
    /// The format of the Chinese computer-games contest.
    Contest,
}

impl SourceFormat {
    /// The edge that the format's own tools count rows from. Formats that have no one owner, such
    /// as SGF, count from the top.
    pub const fn rows(self) -> Rows {
        match self {
            Self::Lib | Self::BinaryPos | Self::Bdt | Self::Rif | Self::Playok | Self::Contest => {
                Rows::Bottom
            }
            _ => Rows::Top,
        }
    }

    /// Fills in what the user left open with what is customary in this format.
    pub(super) fn with_customs(self, options: ReadOptions) -> ReadOptions {
        let options = ReadOptions { rows: options.rows.or(Some(self.rows())), ..options };
        match self {
            Self::Lib | Self::BinaryPos | Self::Bdt | Self::Rif | Self::Contest => {
                ReadOptions { usual_rule: Rule::Renju, ..options }
            }
            Self::Rec => {
                ReadOptions { usual_size: Size::square(20).expect("20 is a size"), ..options }
            }
            _ => options,
        }
    }

    /// The format of a text. One that looks like nothing else is a list.
    pub(super) fn of_text(text: &str) -> Result<Self, RecordFault> {
        let (_, first_line) = text::lines(text).next().ok_or(RecordFault::Empty)?;
        match FileKind::of_bytes(text.as_bytes()).ok_or(RecordFault::Empty)? {
            FileKind::Psq => Ok(Self::Psq),
            FileKind::Bdt => Ok(Self::Bdt),
            FileKind::Rif => Ok(Self::Rif),
            FileKind::Playok => Ok(Self::Playok),
            FileKind::Contest => Ok(Self::Contest),
            kind @ FileKind::TextDiagram => Err(RecordFault::NotAGame { kind }),
            // The lines of a comment could pass for a rec's names and first move.
            _ if first_line.starts_with("(;") => Ok(Self::Sgf),
            _ if psq::begins_rec(text) => Ok(Self::Rec),
            _ if holds_sgf(text, first_line) => Ok(Self::Sgf),
            _ if sav::begins(first_line) => Ok(Self::Sav),
            FileKind::MoveList | FileKind::OtherText | FileKind::Sgf => Ok(Self::List),
            _ if list::begins(text) => Ok(Self::List),
            kind => Err(RecordFault::NotAGame { kind }),
        }
    }
}

/// Any text may stand before an SGF game, but not binary data, and not a list that quotes one.
fn holds_sgf(text: &str, first_line: &str) -> bool {
    let Some(start) = sgf::find_game(text) else {
        return first_line.starts_with('(') && !list::begins(text);
    };
    let before = &text[..start];
    // The scripts of a page have brackets and semicolons too.
    if !before.trim().is_empty()
        && !text[start..]
            .trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '(' | ';'))
            .starts_with(char::is_alphanumeric)
    {
        return false;
    }
    let is_comment = before.rsplit('\n').next().is_some_and(|line| line.contains('#'));
    !(before.contains('\0') || (is_comment && list::begins(text)))
}
