//! Values that are stored as people write them: `"renju"`, `"100ms"`, `"h8i9"`.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::game::{Point, format_pos, parse_pos};

pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    from: D,
) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(Error::custom)
}

pub mod optional {
    use super::*;

    pub fn serialize<S: Serializer>(
        value: &Option<impl Display>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        match value {
            Some(value) => to.collect_str(value),
            None => to.serialize_none(),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
        from: D,
    ) -> Result<Option<T>, D::Error> {
        let text = Option::<String>::deserialize(from)?;
        text.as_deref().map(str::parse).transpose().map_err(Error::custom)
    }
}

pub mod duration {
    use super::*;

    pub fn serialize<S: Serializer>(time: &Duration, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&humantime::format_duration(*time))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
        super::deserialize::<D, humantime::Duration>(from).map(Duration::from)
    }
}

pub mod optional_duration {
    use super::*;

    pub fn serialize<S: Serializer>(time: &Option<Duration>, to: S) -> Result<S::Ok, S::Error> {
        optional::serialize(&time.map(humantime::format_duration), to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
        Ok(optional::deserialize::<D, humantime::Duration>(from)?.map(Duration::from))
    }
}

pub mod moves {
    use super::*;

    pub fn serialize<S: Serializer>(moves: &[Point], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&format_pos(moves))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Point>, D::Error> {
        parse_pos(&String::deserialize(from)?).map_err(Error::custom)
    }
}

pub mod book {
    use super::*;

    pub fn serialize<S: Serializer>(book: &[Vec<Point>], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(book.iter().map(|moves| format_pos(moves)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Vec<Point>>, D::Error> {
        let lines = Vec::<String>::deserialize(from)?;
        lines.iter().map(|line| parse_pos(line).map_err(Error::custom)).collect()
    }
}
