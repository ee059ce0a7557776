//! The values of SGF's properties, read and written.

use std::time::Duration;

use itertools::iproduct;

use super::syntax::SgfNode;
use crate::game::{Annotation, BoardMark, Cell, Colour, Move, Point, Rule, Size};
use crate::record::error::{Expectation, RecordFault};
use crate::record::model::GameResult;

/// The properties that set up points, in the order in which they take effect.
pub(super) const SET_UP_PROPERTIES: [(&str, Cell); 3] =
    [("AE", Cell::Empty), ("AB", Cell::Stone(Colour::Black)), ("AW", Cell::Stone(Colour::White))];

pub(super) const MARK_PROPERTIES: [(&str, BoardMark); 4] = [
    ("CR", BoardMark::Circle),
    ("MA", BoardMark::Cross),
    ("SQ", BoardMark::Square),
    ("TR", BoardMark::Triangle),
];

/// What the `RU` of a renju game may begin with: the game, or one of its opening rules.
const RENJU_NAMES: [&str; 13] = [
    "renju",
    "rif",
    "yamaguchi",
    "soos",
    "taraguchi",
    "tarannikov",
    "sakata",
    "连珠",
    "連珠",
    "山口",
    "索索夫",
    "塔拉",
    "рэндзю",
];

/// Removes the time from the head of a comment, where c-gomoku-cli puts it.
pub(super) fn take_time(comment: &mut String) -> Duration {
    if comment.is_empty() {
        return Duration::ZERO;
    }
    let (head, rest) = comment.split_once('\n').unwrap_or((comment, ""));
    let millis = match head {
        "opening move" => Some(0),
        _ => head.strip_suffix("ms").and_then(|millis| millis.parse().ok()),
    };
    if millis.is_some() {
        *comment = rest.to_owned();
    }
    Duration::from_millis(millis.unwrap_or(0))
}

pub(super) fn parse_rule(text: &str) -> Option<Rule> {
    let renju = || names_opening_rule(text).then_some(Rule::Renju);
    text.parse().ok().or_else(renju).or_else(|| Rule::from_code(text.parse().ok()?))
}

/// Whether a name says that the game is renju, and more than that.
pub(super) fn names_opening_rule(text: &str) -> bool {
    let name = text.to_lowercase();
    name != Rule::Renju.name() && RENJU_NAMES.iter().any(|known| name.starts_with(known))
}

pub(super) fn parse_result(text: &str) -> Option<GameResult> {
    match text.trim().to_ascii_lowercase().as_str() {
        "0" | "draw" | "jigo" | "和棋" | "平局" => Some(GameResult::Draw),
        "黑胜" | "黑勝" => Some(GameResult::Win(Colour::Black)),
        "白胜" | "白勝" => Some(GameResult::Win(Colour::White)),
        text => parse_colour(text.split_once('+')?.0).map(GameResult::Win),
    }
}

pub(super) fn parse_colour(text: &str) -> Option<Colour> {
    match text {
        "B" | "b" | "1" => Some(Colour::Black),
        "W" | "w" | "2" => Some(Colour::White),
        _ => None,
    }
}

/// A pass is empty. Go editors also write it as `tt`, on the boards that have no such point.
pub(super) fn parse_move(value: &str, size: Size) -> Result<Move, RecordFault> {
    if value.is_empty() || (value == "tt" && size.width().max(size.height()) <= 19) {
        return Ok(Move::Pass);
    }
    parse_point(value, size).map(Move::Stone)
}

fn parse_point(value: &str, size: Size) -> Result<Point, RecordFault> {
    let place = |letter: u8| i64::from(letter.to_ascii_lowercase() - b'a');
    match *value.trim_ascii().as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            size.point(place(x), place(y)).ok_or_else(|| RecordFault::off_board(value, size))
        }
        _ => Err(RecordFault::expected(Expectation::SgfPoint, value)),
    }
}

/// One point, or all between two corners, as in `aa:cc`.
pub(super) fn parse_rectangle(
    value: &str,
    size: Size,
) -> Result<impl Iterator<Item = Point>, RecordFault> {
    let (a, b) = value.split_once(':').unwrap_or((value, value));
    let (a, b) = (parse_point(a, size)?, parse_point(b, size)?);
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    Ok(iproduct!(span(a.x(), b.x()), span(a.y(), b.y())).map(|(x, y)| Point::new(x, y)))
}

pub(super) fn point_letters(point: Point) -> [char; 2] {
    [point.x(), point.y()].map(|place| char::from(b'a' + place as u8))
}

/// Empties a node of what it says beside its comment. Labels and marks that name one point each are
/// picked out, and all else is carried along as it is.
pub(super) fn take_annotation(node: &mut SgfNode<'_>, size: Size) -> Annotation {
    if node.is_empty() {
        return Annotation::EMPTY;
    }
    let labels = node.take_parsed("LB", |value| {
        let (point, text) = value.split_once(':')?;
        Some((parse_point(point, size).ok()?, text.to_owned()))
    });
    let marks = MARK_PROPERTIES.into_iter().flat_map(|(name, mark)| {
        node.take_parsed(name, |value| Some((parse_point(value, size).ok()?, mark)))
    });
    let marks = marks.collect();
    Annotation { comment: String::new(), labels, marks, properties: node.take_rest() }
}
