//! From records to SGF.

use std::fmt::{self, Write};

use super::values::{MARK_PROPERTIES, SET_UP_PROPERTIES, names_opening_rule, point_letters};
use crate::game::{Annotation, Colour, GameTree, NodeId, Point, Rule, SetUp, TreeVisit};
use crate::record::format::Format;
use crate::record::loss::{FormatLoss, FormatLosses};
use crate::record::model::{GameResult, Record};
use crate::record::opening_notes::OPENING_RULE;
use crate::record::text::is_unprintable;

const LETTERS: [&str; 2] = ["B", "W"];

/// Some editors cannot read very long lines.
const NODES_PER_LINE: usize = 10;

pub(in crate::record) fn write(
    out: &mut String,
    record: &Record,
    losses: &mut FormatLosses,
) -> fmt::Result {
    let tree = &record.tree;
    let size = tree.size().to_string().replace('x', ":");
    write!(out, "(;FF[4]GM[4]CA[UTF-8]AP[Wuzi:{}]SZ[{size}]", env!("CARGO_PKG_VERSION"))?;
    let opening_rule = record.root_property(OPENING_RULE);
    let is_in_rule = tree.rule() == Rule::Renju && names_opening_rule(opening_rule);
    let mut writer = SgfWriter { out, losses, tree, is_in_rule };
    if is_in_rule {
        writer.text("RU", opening_rule);
    } else if record.states_rule_in(Format::Sgf) {
        writer.text("RU", &tree.rule().code().to_string());
    }
    for colour in Colour::ALL {
        writer.text(["PB", "PW"][colour], &record.players[colour]);
    }
    match record.result.filter(|_| !tree.annotation(NodeId::ROOT).properties.contains_key("RE")) {
        Some(GameResult::Win(colour)) => writer.text("RE", ["B+1", "W+1"][colour]),
        Some(GameResult::Draw) => writer.text("RE", "0"),
        None => {}
    }
    writer.text("TE", &record.ending);
    writer.nodes()?;
    writeln!(out, ")")
}

struct SgfWriter<'a> {
    out: &'a mut String,
    losses: &'a mut FormatLosses,
    tree: &'a GameTree,
    /// Whether the opening rule is written as `RU`, and so needs no property of its own.
    is_in_rule: bool,
}

impl SgfWriter<'_> {
    /// Writes every node, the root without its `;`.
    fn nodes(&mut self) -> fmt::Result {
        let tree = self.tree;
        // The side to move before the root, and after each node on the way down to the present one.
        let mut turns = vec![Colour::Black];
        let mut run = 0;
        let is_bracketed = |node| tree.parent(node).is_some_and(|parent| tree.forks(parent));
        for visit in tree.walk(NodeId::ROOT) {
            match visit {
                TreeVisit::Enter(node) => {
                    if is_bracketed(node) {
                        self.out.push_str("\n(;");
                        run = 1;
                    } else if node != NodeId::ROOT {
                        self.out.push_str(if run % NODES_PER_LINE == 0 { "\n;" } else { ";" });
                        run += 1;
                    }
                    turns.push(self.node(node, turns[turns.len() - 1])?);
                }
                TreeVisit::Leave(node) => {
                    turns.pop();
                    if is_bracketed(node) {
                        self.out.push(')');
                    }
                }
            }
        }
        Ok(())
    }

    /// Writes the properties of a node at which `mover` has the turn. Returns who has it afterwards.
    fn node(&mut self, node: NodeId, mut mover: Colour) -> Result<Colour, fmt::Error> {
        if let Some(played) = self.tree.move_at(node) {
            self.out.push_str(LETTERS[mover]);
            self.point(played.point());
            mover = !mover;
        } else if let Some(set_up) = self.tree.set_up_at(node) {
            self.set_up(set_up);
            mover = set_up.to_move;
        }
        let said = self.tree.annotation(node);
        // The time heads the comment, as with c-gomoku-cli.
        match (self.tree.time(node).as_millis() as u64, said.comment.as_str()) {
            (0, comment) => self.text("C", comment),
            (millis, "") => write!(self.out, "C[{millis}ms]")?,
            (millis, comment) => self.text("C", &format!("{millis}ms\n{comment}")),
        }
        if !said.is_empty() {
            self.properties(said, node == NodeId::ROOT);
        }
        Ok(mover)
    }

    fn set_up(&mut self, set_up: &SetUp) {
        for (name, cell) in SET_UP_PROPERTIES {
            let mut changes = set_up.changes.iter().filter(|change| change.1 == cell).peekable();
            self.out.extend(changes.peek().map(|_| name));
            changes.for_each(|&(point, _)| self.point(Some(point)));
        }
        self.text("PL", LETTERS[set_up.to_move]);
    }

    /// Writes all of an annotation but its comment.
    fn properties(&mut self, said: &Annotation, is_root: bool) {
        let own_names = MARK_PROPERTIES.into_iter().map(|(name, _)| name).chain(["LB"]);
        let mark = |name| MARK_PROPERTIES.into_iter().find(|it| it.0 == name).map(|it| it.1);
        let names = said.properties.keys().map(String::as_str);
        let names = names.chain(own_names.filter(|&name| !said.properties.contains_key(name)));
        // The rule and the size have been written as they were read, whatever else the file said.
        let opening_rule = self.is_in_rule.then_some(OPENING_RULE);
        let is_written =
            |name| is_root && [Some("RU"), Some("SZ"), opening_rule].contains(&Some(name));
        for name in names.filter(|&name| !is_written(name)) {
            let start = self.out.len();
            self.out.push_str(name);
            said.properties.get(name).into_iter().flatten().for_each(|it| self.value(None, it));
            for (point, text) in said.labels.iter().filter(|_| name == "LB") {
                self.value(Some(*point), text);
            }
            for &(point, _) in said.marks.iter().filter(|it| Some(it.1) == mark(name)) {
                self.point(Some(point));
            }
            if self.out.len() == start + name.len() {
                self.out.truncate(start);
            }
        }
    }

    fn text(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            self.out.push_str(name);
            self.value(None, value);
        }
    }

    /// Writes a point as a value. No point is a pass.
    fn point(&mut self, point: Option<Point>) {
        self.out.push('[');
        point.into_iter().flat_map(point_letters).for_each(|letter| self.out.push(letter));
        self.out.push(']');
    }

    /// Writes a text as a value, after the point that it labels, if any.
    fn value(&mut self, labelled: Option<Point>, text: &str) {
        self.out.push('[');
        if let Some(point) = labelled {
            self.out.extend(point_letters(point).into_iter().chain([':']));
        }
        for c in text.chars() {
            match c {
                '\\' | ']' => self.out.extend(['\\', c]),
                '\r' => {}
                _ if is_unprintable(c) => {
                    self.losses.insert(FormatLoss::ControlCharacters);
                    self.out.push(' ');
                }
                _ => self.out.push(c),
            }
        }
        self.out.push(']');
    }
}
