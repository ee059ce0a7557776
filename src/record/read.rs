//! Reading games in whatever format their text turns out to be.

use std::path::Path;

use super::decode::{decode, read_text};
use super::error::{BadFile, BadRecord, RecordFault};
use super::model::Record;
use super::options::ReadOptions;
use super::{list, psq, sav, sgf, text};

/// The games of a file.
#[derive(Debug, Default)]
pub struct GameCollection {
    /// The games, in the file's order. Never empty.
    pub records: Vec<Record>,
    /// What had to be left out or assumed.
    pub warnings: Vec<String>,
}

/// Reads the games of a file in any format that [`parse`] knows.
pub fn read(path: &Path, options: ReadOptions) -> Result<GameCollection, BadFile> {
    parse_text(&read_text(path)?, options).map_err(|fault| fault.in_file(path))
}

/// Reads psq, SGF, Yixin-Board's sav, or a pos or offset list, from bytes or text.
pub fn parse(
    contents: impl AsRef<[u8]>,
    options: ReadOptions,
) -> Result<GameCollection, BadRecord> {
    parse_text(&decode(contents.as_ref())?, options)
}

fn parse_text(text: &str, options: ReadOptions) -> Result<GameCollection, BadRecord> {
    let (_, first_line) = text::lines(text).next().ok_or(RecordFault::Empty)?;
    let mut warnings = Vec::new();
    let records = if psq::begins(first_line) {
        vec![psq::parse(text, options)?]
    } else if first_line.starts_with('(') || sgf::find_game(text).is_some() {
        sgf::parse(text, options, &mut warnings)?
    } else if sav::begins(first_line) {
        vec![sav::parse(text, options)?]
    } else {
        list::parse(text, options)?
    };
    if let Some(size) = options.size
        && let Some(stated) = records.iter().map(|r| r.tree.size()).find(|&stated| stated != size)
    {
        warnings.push(format!("the file's own size, {stated}, is used in place of {size}"));
    }
    if text.contains(char::REPLACEMENT_CHARACTER) {
        warnings.push("some text is not UTF-8, and its characters are lost".to_owned());
    }
    Ok(GameCollection { records, warnings })
}
