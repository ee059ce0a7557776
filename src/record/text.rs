//! Lines of text, the numbers on them, and where in a text its games lie.

use std::ops::Range;

use super::limits::FileLimit;

/// Text from a file, made safe for one line of a terminal or of another file.
pub fn one_line(text: &str) -> String {
    text.trim().replace(|c: char| c.is_control() || is_unprintable(c), " ")
}

/// Whether a character would command a terminal, or is not allowed in XML.
pub(super) fn is_unprintable(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// The lines that are not blank, trimmed, each with its number from 1.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.lines().map(|line| line.trim_matches(is_separator));
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

fn is_separator(c: char) -> bool {
    c == ',' || c == '，' || c.is_whitespace() || is_file_mark(c)
}

/// Whether this is a byte-order mark or the Ctrl-Z that ends a file. Joined files have them inside.
pub(super) fn is_file_mark(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{1a}')
}

/// The whole numbers that make up a line, between commas or spaces. A line with more than any game
/// has is read only far enough to show that.
pub(super) fn numbers(line: &str) -> Option<Vec<i64>> {
    line.split(is_separator)
        .filter(|field| !field.is_empty())
        .take(2 * FileLimit::Moves.most() + 2)
        .map(|field| field.parse().ok())
        .collect()
}

/// The bytes of `text` that `part`, a slice of it, takes up.
pub(super) fn range_of(part: &str, text: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// Cuts `text` into pieces that each run from one of `starts` to the next, or to the end.
pub(super) fn ranges_from(
    starts: impl Iterator<Item = usize>,
    text: &str,
) -> impl Iterator<Item = Range<usize>> {
    let (mut starts, end) = (starts.peekable(), text.len());
    std::iter::from_fn(move || Some(starts.next()?..starts.peek().copied().unwrap_or(end)))
}

pub(super) fn count_line_ends(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}
