//! From records to SGF.

use std::fmt::{self, Write};

use super::values::{SET_UP_PROPERTIES, annotation_properties, format_point};
use crate::game::{Colour, GameTree, NodeId, SetUp, TreeVisit};
use crate::record::format::Format;
use crate::record::model::{GameResult, Record};

const LETTERS: [&str; 2] = ["B", "W"];

/// Some editors cannot read very long lines.
const NODES_PER_LINE: usize = 10;

pub(in crate::record) fn write(out: &mut String, record: &Record) -> fmt::Result {
    let tree = &record.tree;
    let size = tree.size().to_string().replace('x', ":");
    write!(out, "(;FF[4]GM[4]CA[UTF-8]AP[Wuzi:{}]", env!("CARGO_PKG_VERSION"))?;
    write!(out, "SZ[{size}]")?;
    if record.states_rule_in(Format::Sgf) {
        write!(out, "RU[{}]", tree.rule().code())?;
    }
    for colour in Colour::ALL {
        text(out, &format!("P{}", LETTERS[colour]), &record.players[colour]);
    }
    match record.result.filter(|_| !tree.annotation(NodeId::ROOT).properties.contains_key("RE")) {
        Some(GameResult::Win(colour)) => write!(out, "RE[{}+1]", LETTERS[colour])?,
        Some(GameResult::Draw) => out.push_str("RE[0]"),
        None => {}
    }
    text(out, "TE", &record.ending);
    write_tree(out, tree);
    writeln!(out, ")")
}

/// Writes every node, the root without its `;`.
fn write_tree(out: &mut String, tree: &GameTree) {
    // The side to move before the root, and after each node on the way down to the present one.
    let mut turns = vec![Colour::Black];
    let mut run = 0;
    let is_bracketed = |node| tree.parent(node).is_some_and(|parent| tree.forks(parent));
    for visit in tree.walk(NodeId::ROOT) {
        match visit {
            TreeVisit::Enter(node) => {
                if is_bracketed(node) {
                    out.push_str("\n(;");
                    run = 1;
                } else if node != NodeId::ROOT {
                    out.push_str(if run % NODES_PER_LINE == 0 { "\n;" } else { ";" });
                    run += 1;
                }
                turns.push(write_node(out, tree, node, turns[turns.len() - 1]));
            }
            TreeVisit::Leave(node) => {
                turns.pop();
                out.extend(is_bracketed(node).then_some(')'));
            }
        }
    }
}

/// Writes the properties of a node at which `mover` has the turn. Returns who has it afterwards.
fn write_node(out: &mut String, tree: &GameTree, node: NodeId, mut mover: Colour) -> Colour {
    if let Some(played) = tree.move_at(node) {
        property(out, LETTERS[mover], [played.point().map(format_point).unwrap_or_default()]);
        mover = !mover;
    } else if let Some(set_up) = tree.set_up_at(node) {
        write_set_up(out, set_up);
        mover = set_up.to_move;
    }
    text(out, "C", &timed_comment(tree, node));
    for (name, values) in annotation_properties(tree.annotation(node)) {
        property(out, &name, values);
    }
    mover
}

fn write_set_up(out: &mut String, set_up: &SetUp) {
    for (name, cell) in SET_UP_PROPERTIES {
        let mut changes = set_up.changes.iter().filter(|change| change.1 == cell).peekable();
        if changes.peek().is_some() {
            property(out, name, changes.map(|&(point, _)| format_point(point)));
        }
    }
    text(out, "PL", LETTERS[set_up.to_move]);
}

/// The time heads the comment, as with c-gomoku-cli.
fn timed_comment(tree: &GameTree, node: NodeId) -> String {
    match (tree.time(node).as_millis(), tree.annotation(node).comment.as_str()) {
        (0, comment) => comment.to_owned(),
        (millis, "") => format!("{millis}ms"),
        (millis, comment) => format!("{millis}ms\n{comment}"),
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
