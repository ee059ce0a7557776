//! The values of SGF's properties, read and written.

use std::time::Duration;

use itertools::iproduct;

use super::syntax::SgfProperties;
use crate::game::{Annotation, BoardMark, Cell, Colour, Move, Point, Rule, Size};
use crate::record::error::RecordFault;
use crate::record::model::GameResult;

/// The properties that set up points, in the order in which they take effect.
pub(super) const SET_UP_PROPERTIES: [(&str, Cell); 3] =
    [("AE", Cell::Empty), ("AB", Cell::Stone(Colour::Black)), ("AW", Cell::Stone(Colour::White))];

const MARK_PROPERTIES: [(&str, BoardMark); 4] = [
    ("CR", BoardMark::Circle),
    ("MA", BoardMark::Cross),
    ("SQ", BoardMark::Square),
    ("TR", BoardMark::Triangle),
];

/// What the `RU` of a renju game may begin with: the game, or one of its opening rules.
const RENJU_NAMES: [&str; 6] = ["renju", "rif", "yamaguchi", "soosyrv", "soosorv", "taraguchi"];

/// Removes a property, and returns its first value or nothing.
pub(super) fn take(node: &mut SgfProperties, name: &str) -> String {
    node.remove(name).map(|values| values[0].trim().to_owned()).unwrap_or_default()
}

/// Removes the time from the head of a comment, where c-gomoku-cli puts it.
pub(super) fn take_time(comment: &mut String) -> Duration {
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
    let name = text.to_ascii_lowercase();
    let renju = RENJU_NAMES.iter().any(|known| name.starts_with(known)).then_some(Rule::Renju);
    name.parse().ok().or(renju).or_else(|| Rule::from_code(name.parse().ok()?))
}

pub(super) fn parse_result(text: &str) -> Option<GameResult> {
    match text.trim().to_ascii_lowercase().as_str() {
        "0" | "draw" | "jigo" => Some(GameResult::Draw),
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
    match *value.trim().to_ascii_lowercase().as_bytes() {
        [x @ b'a'..=b'z', y @ b'a'..=b'z'] => size
            .point((x - b'a').into(), (y - b'a').into())
            .ok_or_else(|| RecordFault::off_board(value, size)),
        _ => Err(RecordFault::expected("a point of two letters, such as hh", value)),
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

pub(super) fn format_point(point: Point) -> String {
    [point.x(), point.y()].map(|place| char::from(b'a' + place as u8)).iter().collect()
}

/// Picks out the labels and marks that name one point each. All else is carried along as it is.
pub(super) fn parse_annotation(mut node: SgfProperties, size: Size) -> Annotation {
    let labels = take_parsed(&mut node, "LB", |value| {
        let (point, text) = value.split_once(':')?;
        Some((parse_point(point, size).ok()?, text.to_owned()))
    });
    let marks = MARK_PROPERTIES.into_iter().flat_map(|(name, mark)| {
        take_parsed(&mut node, name, |value| Some((parse_point(value, size).ok()?, mark)))
    });
    let marks = marks.collect();
    Annotation { comment: String::new(), labels, marks, properties: node }
}

/// Removes the values of a property that `parse` can read, and returns what it made of them.
fn take_parsed<T>(
    node: &mut SgfProperties,
    name: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Vec<T> {
    let mut parsed = Vec::new();
    if let Some(values) = node.get_mut(name) {
        values.retain(|value| parse(value).map(|item| parsed.push(item)).is_none());
        if values.is_empty() {
            node.remove(name);
        }
    }
    parsed
}

/// All of an annotation but its comment.
pub(super) fn annotation_properties(annotation: &Annotation) -> SgfProperties {
    let mut node = annotation.properties.clone();
    let mut add = |name: &str, value| node.entry(name.to_owned()).or_default().push(value);
    for (point, text) in &annotation.labels {
        add("LB", format!("{}:{text}", format_point(*point)));
    }
    for (name, wanted) in MARK_PROPERTIES {
        let marks = annotation.marks.iter().filter(|(_, mark)| *mark == wanted);
        marks.for_each(|&(point, _)| add(name, format_point(point)));
    }
    node
}
