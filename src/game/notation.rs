//! Pos notation: `h8i9j10`. The letter is the column, and the number is the row counted from 1.

use std::str::FromStr;

use super::{Point, Size};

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
pub fn parse_pos(mut text: &str) -> Result<Vec<Point>, BadPos> {
    let mut points = Vec::new();
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | '_'));
        if text.is_empty() {
            return Ok(points);
        }
        let (point, rest) = first_point(text).ok_or_else(|| BadPos::at(text))?;
        points.push(point);
        text = rest;
    }
}

fn first_point(text: &str) -> Option<(Point, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
    let (number, rest) = text[1..].split_at(digits);
    let row = number.parse().ok().filter(|row| (1..=Size::MAX).contains(row))?;
    Some((Point::new(usize::from(letter.to_ascii_lowercase() - b'a'), row - 1), rest))
}

/// Writes points with nothing between them.
pub fn format_pos(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect()
}

impl FromStr for Point {
    type Err = BadPos;

    fn from_str(text: &str) -> Result<Self, BadPos> {
        match first_point(text.trim()) {
            Some((point, "")) => Ok(point),
            _ => Err(BadPos::at(text)),
        }
    }
}
