//! From records to SGF.

use std::fmt::{self, Write};

use crate::game::{Colour, Point};
use crate::record::{Move, Notes, Record, Verdict};

const LETTERS: [char; 2] = ['B', 'W'];

/// Some editors cannot read very long lines.
const MOVES_PER_LINE: usize = 10;

pub(in crate::record) fn write(out: &mut String, record: &Record) -> fmt::Result {
    let (rule, first) = (record.start.rule(), record.start.to_move());
    let size = record.start.size().to_string().replace('x', ":");
    write!(out, "(;FF[4]GM[4]CA[UTF-8]AP[Wuzi:{}]", env!("CARGO_PKG_VERSION"))?;
    write!(out, "SZ[{size}]RU[{}]", rule.code())?;
    for colour in Colour::ALL {
        text(out, &format!("P{}", LETTERS[colour]), &record.players[colour]);
    }
    match record.result.filter(|_| !record.notes.properties.contains_key("RE")) {
        Some(Verdict::Win(colour)) => write!(out, "RE[{}+1]", LETTERS[colour])?,
        Some(Verdict::Draw) => out.push_str("RE[0]"),
        None => {}
    }
    text(out, "TE", &record.ending);
    let set_up = record.set_up();
    for colour in Colour::ALL.into_iter().filter(|&colour| !set_up[colour].is_empty()) {
        property(out, &format!("A{}", LETTERS[colour]), set_up[colour].iter().map(letters));
    }
    if first == Colour::White || set_up.iter().any(|stones| !stones.is_empty()) {
        write!(out, "PL[{}]", LETTERS[first])?;
    }
    text(out, "C", &record.notes.comment);
    carried(out, &record.notes);
    line(out, &record.notes.variations, &record.moves, first)?;
    writeln!(out, ")")
}

/// Writes `moves`, and the `alternatives` to the first of them.
fn line(
    out: &mut String,
    alternatives: &[Vec<Move>],
    moves: &[Move],
    mut mover: Colour,
) -> fmt::Result {
    if !alternatives.is_empty() {
        for branch in std::iter::once(moves).chain(alternatives.iter().map(Vec::as_slice)) {
            // An empty node keeps a line that ends here from running on into a variation.
            out.push_str(if branch.is_empty() { "\n(;" } else { "\n(" });
            line(out, &[], branch, mover)?;
            out.push(')');
        }
        return Ok(());
    }
    for (index, step) in moves.iter().enumerate() {
        if index % MOVES_PER_LINE == 0 && !out.ends_with('(') {
            out.push('\n');
        }
        write!(out, ";{}[{}]", LETTERS[mover], letters(&step.point))?;
        text(out, "C", &timed_comment(step));
        carried(out, &step.notes);
        mover = !mover;
        if !step.notes.variations.is_empty() {
            return line(out, &step.notes.variations, &moves[index + 1..], mover);
        }
    }
    Ok(())
}

/// The time heads the comment, as with c-gomoku-cli.
fn timed_comment(step: &Move) -> String {
    match (step.time.as_millis(), step.notes.comment.as_str()) {
        (0, comment) => comment.to_owned(),
        (millis, "") => format!("{millis}ms"),
        (millis, comment) => format!("{millis}ms\n{comment}"),
    }
}

fn carried(out: &mut String, notes: &Notes) {
    for (name, values) in &notes.properties {
        property(out, name, values);
    }
}

fn text(out: &mut String, name: &str, value: &str) {
    if !value.is_empty() {
        property(out, name, [value]);
    }
}

fn property(out: &mut String, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
    out.push_str(name);
    for value in values {
        out.push('[');
        out.push_str(&value.as_ref().replace('\\', "\\\\").replace(']', "\\]"));
        out.push(']');
    }
}

fn letters(point: &Point) -> String {
    [point.x(), point.y()].map(|place| char::from(b'a' + place as u8)).iter().collect()
}
