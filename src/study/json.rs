//! How the types of the rules and the search appear in JSON.

use std::fmt::Display;

use serde::ser::{SerializeMap, Serializer};

use crate::game::{Colour, Point};
use crate::score::Score;

pub fn text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub fn points<S: Serializer>(points: &[Point], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(points.iter().map(Point::to_string))
}

pub fn colour<S: Serializer>(colour: &Colour, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(["black", "white"][*colour])
}

/// Three decimals are more than any estimate is good for.
pub fn share<S: Serializer>(share: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(rounded(*share))
}

/// Three fields, to be flattened: `score`, `win_rate`, and `forced`, which counts the moves to a
/// forced win, or to a loss if it is negative.
pub fn score<S: Serializer>(score: &Score, serializer: S) -> Result<S::Ok, S::Error> {
    let forced = score.plies_to_end().map(|plies| plies as i32 * score.0.signum());
    let mut map = serializer.serialize_map(None)?;
    map.serialize_entry("score", &score.0)?;
    map.serialize_entry("win_rate", &rounded(score.win_rate()))?;
    map.serialize_entry("forced", &forced)?;
    map.end()
}

fn rounded(share: f64) -> f64 {
    (share * 1000.0).round() / 1000.0
}
