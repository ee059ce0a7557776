//! Game files: the readers, the writers and `convert`.

mod collections;
mod command;
mod encodings;
mod folder;
mod limits;
mod lists;
mod openings;
mod outside_data;
mod pasted;
mod psq;
mod renlib;
mod round_trip;
mod rows;
mod sgf;
mod sites;
mod writers;

use wuzi::game::format_pos;
use wuzi::record::{self, Format, ReadOptions, Record};

/// The first game of a text that must be good.
fn first(text: &(impl AsRef<[u8]> + ?Sized)) -> Record {
    record::parse(text, ReadOptions::default()).unwrap().records.remove(0)
}

/// The message for a text that must be bad.
fn fault(text: &(impl AsRef<[u8]> + ?Sized)) -> String {
    record::parse(text, ReadOptions::default()).unwrap_err().to_string()
}

/// The main line of each good game, and the warnings.
fn games_and_warnings(text: impl AsRef<[u8]>) -> (Vec<String>, Vec<String>) {
    let games = record::parse(text, ReadOptions::default()).unwrap();
    (games.records.iter().map(pos).collect(), printed(&games.warnings))
}

/// The record that comes back from a file in `format`.
fn through(format: Format, record: &Record) -> Record {
    first(&record::write(std::slice::from_ref(record), format).bytes)
}

/// Warnings as they are printed.
fn printed(warnings: &[impl ToString]) -> Vec<String> {
    warnings.iter().map(ToString::to_string).collect()
}

/// The main line in pos notation, with row 1 at the top.
fn pos(record: &Record) -> String {
    format_pos(&record.moves())
}

/// A text in each form that other systems save it in.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let unix = text.replace("\r\n", "\n");
    let windows = unix.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    vec![
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        windows.into(),
        unix.replace('\n', "\r").into(),
        unix.trim_end().into(),
        format!("\n\n{unix}\n\n").into(),
    ]
}
