//! Pos notation: `h8i9j10`. The letter is the column, and the number is the row counted from 1.
//! A pass is the word `pass`.

use std::fmt::Write;
use std::str::FromStr;

use super::{Move, Point, Size};

/// Text that is not pos notation, from where it goes wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a point: expected a letter and a row from 1 to {max}, such as h8", max = Size::MAX)]
pub struct BadPos(String);

impl BadPos {
    fn at(text: &str) -> Self {
        Self(text.chars().take(12).collect())
    }
}

/// Reads points in either case, with or without spaces, commas or underscores between them.
pub fn parse_pos(text: &str) -> Result<Vec<Point>, BadPos> {
    parse_list(text, first_point)
}

/// Reads moves in pos notation: points as [`parse_pos`] reads them, and the word `pass`.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, BadPos> {
    parse_list(text, split_first_move)
}

/// Reads one item from the head of a text, and returns it with the rest.
type ItemParser<T> = fn(&str) -> Option<(T, &str)>;

fn parse_list<T>(mut text: &str, first: ItemParser<T>) -> Result<Vec<T>, BadPos> {
    let mut items = Vec::new();
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | '_'));
        if text.is_empty() {
            return Ok(items);
        }
        let (item, rest) = first(text).ok_or_else(|| BadPos::at(text))?;
        items.push(item);
        text = rest;
    }
}

fn parse_one<T>(text: &str, first: ItemParser<T>) -> Result<T, BadPos> {
    match first(text.trim()) {
        Some((item, "")) => Ok(item),
        _ => Err(BadPos::at(text)),
    }
}

/// Reads the move at the head of a text, and returns it with the rest.
pub(crate) fn split_first_move(text: &str) -> Option<(Move, &str)> {
    match text.split_at_checked("pass".len()) {
        Some((word, rest)) if word.eq_ignore_ascii_case("pass") => Some((Move::Pass, rest)),
        _ => first_point(text).map(|(point, rest)| (point.into(), rest)),
    }
}

fn first_point(text: &str) -> Option<(Point, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
    let (number, rest) = text[1..].split_at(digits);
    let row = number.parse().ok().filter(|row| (1..=Size::MAX).contains(row))?;
    Some((Point::new(usize::from(letter.to_ascii_lowercase() - b'a'), row - 1), rest))
}

/// Writes points or moves in pos notation, with nothing between them.
pub fn format_pos(moves: &[impl Copy + Into<Move>]) -> String {
    let mut text = String::with_capacity(3 * moves.len());
    for &played in moves {
        write!(text, "{}", played.into()).expect("a String takes any text");
    }
    text
}

impl FromStr for Point {
    type Err = BadPos;

    fn from_str(text: &str) -> Result<Self, BadPos> {
        parse_one(text, first_point)
    }
}

impl FromStr for Move {
    type Err = BadPos;

    fn from_str(text: &str) -> Result<Self, BadPos> {
        parse_one(text, split_first_move)
    }
}
