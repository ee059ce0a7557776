//! Lines of text, and the numbers on them.

/// Text from a file, made safe for one line of a terminal or of another file.
pub fn one_line(text: &str) -> String {
    text.trim().replace(char::is_control, " ")
}

/// The lines that are not blank, trimmed, each with its number from 1.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.lines().map(|line| line.trim_matches(is_separator));
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

/// The whole numbers that make up a line, between commas or spaces.
pub(super) fn numbers(line: &str) -> Option<Vec<i64>> {
    line.split(is_separator)
        .filter(|field| !field.is_empty())
        .map(|field| field.parse().ok())
        .collect()
}
