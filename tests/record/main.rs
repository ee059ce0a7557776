//! Game files: the readers, the writers and `convert`.

mod command;
mod lists;
mod outside_data;
mod psq;
mod round_trip;
mod sgf;
mod writers;

use wuzi::game::format_pos;
use wuzi::record::{self, ReadOptions, Record};

/// The first game of a text that must be good.
fn first(text: &str) -> Record {
    record::parse(text, ReadOptions::default()).unwrap().records.remove(0)
}

/// The message for a text that must be bad.
fn fault(text: &str) -> String {
    record::parse(text, ReadOptions::default()).unwrap_err().to_string()
}

/// Warnings as they are printed.
fn printed(warnings: &[impl ToString]) -> Vec<String> {
    warnings.iter().map(ToString::to_string).collect()
}

/// The main line in pos notation.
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
