//! SGF's brackets, nodes and properties, with the line that each stands on.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::record::error::{BadRecord, Expectation, RecordFault};
use crate::record::limits::FileLimit;
use crate::record::text::count_line_ends;

/// The values of one node, each with the name of its property, in the file's order.
#[derive(Default)]
pub(super) struct SgfNode<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

impl<'a> SgfNode<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.values(name).next().is_some()
    }

    fn changes_board(&self) -> bool {
        ["B", "W", "AB", "AW", "AE", "PL"].into_iter().any(|name| self.has(name))
    }

    pub fn values(&self, wanted: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(name, _)| name == wanted).map(|(_, value)| &**value)
    }

    pub fn push(&mut self, name: &'a str, value: String) {
        self.0.push((name.into(), value.into()));
    }

    /// Removes the values of a property, as far as they are iterated over.
    pub fn take_values(&mut self, wanted: &str) -> impl Iterator<Item = Cow<'a, str>> {
        self.0.extract_if(.., move |(name, _)| name == wanted).map(|(_, value)| value)
    }

    /// Removes a property, and returns its first value or nothing.
    pub fn take(&mut self, name: &str) -> String {
        let first = self.take_values(name).reduce(|first, _| first);
        first.map(|value| value.trim().to_owned()).unwrap_or_default()
    }

    /// Removes the values of a property that `parse` can read, and returns what it made of them.
    pub fn take_parsed<T>(&mut self, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Vec<T> {
        let mut parsed = Vec::new();
        self.0.retain(|(name, value)| {
            name != wanted || parse(value).map(|item| parsed.push(item)).is_none()
        });
        parsed
    }

    /// Removes all values, and returns them by property.
    pub fn take_rest(&mut self) -> BTreeMap<String, Vec<String>> {
        let mut properties = BTreeMap::<String, Vec<String>>::new();
        for (name, value) in self.0.drain(..) {
            properties
                .entry(name.into())
                .or_insert_with(|| Vec::with_capacity(1))
                .push(value.into());
        }
        properties
    }
}

#[derive(Clone)]
pub(super) struct SgfScanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> SgfScanner<'a> {
    /// Scans a text that starts on this line of its file.
    pub fn new(text: &'a str, line: usize) -> Self {
        Self { rest: text, line }
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += count_line_ends(taken);
        self.rest = rest;
        taken
    }

    fn skip_space(&mut self) {
        if !self.rest.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
            self.take(self.rest.len() - self.rest.trim_start().len());
        }
    }

    /// Passes `mark` if it comes next.
    pub fn accept(&mut self, mark: u8) -> bool {
        self.skip_space();
        let is_next = self.rest.as_bytes().first() == Some(&mark);
        if is_next {
            self.rest = &self.rest[1..];
        }
        is_next
    }

    pub fn expect(&mut self, mark: u8, what: Expectation) -> Result<(), BadRecord> {
        if self.accept(mark) { Ok(()) } else { Err(self.missing(what)) }
    }

    pub fn missing(&self, what: Expectation) -> BadRecord {
        match self.rest.lines().next() {
            Some(found) => RecordFault::expected(what, found).at(self.line),
            None => RecordFault::EndsBefore { what }.at(self.line),
        }
    }

    /// Reads the first node of a game. Some editors spread what it says over several, so those that
    /// follow are added to it, until one has a move or a set-up.
    pub fn read_root(&mut self, root: &mut SgfNode<'a>) -> Result<(), BadRecord> {
        self.read_node(root)?;
        let (mut ahead, mut next) = (self.clone(), SgfNode::default());
        let mut is_open = !root.changes_board();
        while is_open && ahead.accept(b';') {
            ahead.read_node(&mut next)?;
            is_open = !next.changes_board()
                && root.0.len() + next.0.len() <= FileLimit::NodeValues.most();
            if is_open {
                root.0.append(&mut next.0);
                *self = ahead.clone();
            }
        }
        Ok(())
    }

    /// Replaces `node` with the properties that follow a `;`.
    pub fn read_node(&mut self, node: &mut SgfNode<'a>) -> Result<(), BadRecord> {
        node.0.clear();
        loop {
            self.skip_space();
            let name;
            (name, self.rest) = split_name(self.rest);
            if name.is_empty() {
                return Ok(());
            }
            self.expect(b'[', Expectation::SgfValue)?;
            let name = short_name(name);
            loop {
                node.0.push((name.clone(), self.value()?));
                FileLimit::NodeValues.check(node.0.len()).map_err(|fault| fault.at(self.line))?;
                if !self.accept(b'[') {
                    break;
                }
            }
        }
    }

    /// The text that follows a `[`, with its escapes undone.
    fn value(&mut self) -> Result<Cow<'a, str>, BadRecord> {
        let unclosed = || RecordFault::EndsBefore { what: Expectation::SgfValueEnd }.at(self.line);
        let length = value_length(self.rest).ok_or_else(unclosed)?;
        let value = &self.take(length + 1)[..length];
        Ok(if value.bytes().any(|byte| byte == b'\\') {
            unescaped(value).into()
        } else {
            value.into()
        })
    }
}

/// The longest name of a property. Each value of a node may hold a copy.
const MAX_NAME_BYTES: usize = 64;

/// Splits off the name of a property. Renju sites have one with a digit, `5A`.
pub(super) fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take(MAX_NAME_BYTES).take_while(u8::is_ascii_alphanumeric).count())
}

/// How far it is to the `]` that closes a value, from just after its `[`.
pub(super) fn value_length(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    loop {
        match bytes.get(at)? {
            b'\\' => at += 2,
            b']' if !is_within_value(&bytes[at + 1..]) => return Some(at),
            _ => at += 1,
        }
    }
}

/// Whether the `]` before `rest` is one that its writer failed to escape, as in `PW[[Club]Ann]`.
/// After a real end, a `[` comes before any other `]`.
fn is_within_value(rest: &[u8]) -> bool {
    let is_syntax = |byte: &&u8| matches!(byte, b'[' | b']' | b';' | b'\n');
    rest.trim_ascii_start().first() != Some(&b')') && rest.iter().find(is_syntax) == Some(&b']')
}

fn unescaped(value: &str) -> String {
    let (mut text, mut chars) = (String::with_capacity(value.len()), value.chars());
    while let Some(c) = chars.next() {
        text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    text
}

/// Old files spell `AB` as `AddBlack`, and people type it as `ab`.
fn short_name(name: &str) -> Cow<'_, str> {
    if !name.bytes().any(|byte| byte.is_ascii_lowercase()) {
        name.into()
    } else if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.replace(char::is_lowercase, "").into()
    } else {
        name.to_ascii_uppercase().into()
    }
}
