//! SGF's brackets, nodes and properties, with the line that each stands on.

use std::collections::BTreeMap;

use crate::record::error::{BadRecord, RecordFault};

/// A node's values, by property name. A property that is repeated has all its values.
pub(super) type SgfProperties = BTreeMap<String, Vec<String>>;

/// Where the first game starts. Any text may stand before it.
pub(in crate::record) fn find_game(text: &str) -> Option<usize> {
    text.match_indices('(')
        .map(|(at, _)| at)
        .find(|at| text[at + 1..].trim_start().starts_with(';'))
}

pub(super) struct SgfScanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> SgfScanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    pub fn line(&self) -> usize {
        self.line
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    /// Passes `mark` if it comes next.
    pub fn accept(&mut self, mark: char) -> bool {
        self.take_while(char::is_whitespace);
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    pub fn expect(&mut self, mark: char, what: &'static str) -> Result<(), BadRecord> {
        if self.accept(mark) { Ok(()) } else { Err(self.missing(what)) }
    }

    fn missing(&self, what: &'static str) -> BadRecord {
        match self.rest.lines().next() {
            Some(found) => RecordFault::expected(what, found).at(self.line),
            None => RecordFault::EndsBefore(what).at(self.line),
        }
    }

    /// Passes the bracket that opens the next game, if there is one.
    pub fn next_game(&mut self) -> Result<bool, BadRecord> {
        let start = find_game(self.rest).unwrap_or(self.rest.len());
        // Prose is skipped, but a move out here means that the brackets are wrong.
        if let Some(stray) = ["B[", "W["].iter().filter_map(|m| self.rest[..start].find(m)).min() {
            self.take(stray);
            return Err(self.missing("\"(;\" to open a game"));
        }
        self.take(start);
        Ok(self.accept('('))
    }

    /// The properties that follow a `;`.
    pub fn node(&mut self) -> Result<SgfProperties, BadRecord> {
        let mut node = SgfProperties::new();
        loop {
            self.take_while(char::is_whitespace);
            let name = match self.take_while(|c| c.is_ascii_alphabetic()) {
                "" => return Ok(node),
                name => short_name(name),
            };
            self.expect('[', "\"[\" after a property's name")?;
            let values = node.entry(name).or_default();
            values.push(self.value()?);
            while self.accept('[') {
                values.push(self.value()?);
            }
        }
    }

    /// The text that follows a `[`, with its escapes undone.
    fn value(&mut self) -> Result<String, BadRecord> {
        let mut value = String::new();
        let mut chars = self.rest.char_indices();
        while let Some((at, c)) = chars.next() {
            match c {
                ']' => {
                    self.take(at + 1);
                    return Ok(value);
                }
                '\\' => value.extend(chars.next().map(|(_, c)| c).filter(|&c| c != '\n')),
                _ => value.push(c),
            }
        }
        Err(RecordFault::EndsBefore("the \"]\" that closes this value").at(self.line))
    }
}

/// Old files spell `AB` as `AddBlack`, and people type it as `ab`.
fn short_name(name: &str) -> String {
    match name.replace(char::is_lowercase, "") {
        capitals if capitals.is_empty() => name.to_ascii_uppercase(),
        capitals => capitals,
    }
}
