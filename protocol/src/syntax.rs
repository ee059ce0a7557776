//! The words, numbers and points that commands and replies are made of.

use std::fmt;

use nom::character::complete::{char, i64 as integer, space0};
use nom::combinator::all_consuming;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

/// A point as the protocol writes it, `x,y`, counted from 0. It may lie off any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Coord {
    /// The column. Yixin-Board puts the row here.
    pub x: i64,
    /// The row. Yixin-Board puts the column here.
    pub y: i64,
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

pub(crate) fn number(text: &str) -> IResult<&str, i64> {
    preceded(space0, integer).parse(text)
}

pub(crate) fn comma(text: &str) -> IResult<&str, char> {
    preceded(space0, char(',')).parse(text)
}

pub(crate) fn coord(text: &str) -> IResult<&str, Coord> {
    separated_pair(number, comma, number).map(|(x, y)| Coord { x, y }).parse(text)
}

/// What `parser` makes of `text`, if it takes all of it.
pub(crate) fn whole<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
    text: &'a str,
) -> Option<T> {
    all_consuming(parser).parse(text).ok().map(|(_, value)| value)
}

/// The first word in capitals, and the rest.
pub(crate) fn split_word(text: &str) -> (String, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_ascii_uppercase(), rest.trim_start())
}

/// Enough of `text` to recognise it by in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Points with a space between each two.
pub(crate) struct Spaced<'a>(pub &'a [Coord]);

impl fmt::Display for Spaced<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.0.split_first() else { return Ok(()) };
        write!(f, "{first}")?;
        rest.iter().try_for_each(|coord| write!(f, " {coord}"))
    }
}
