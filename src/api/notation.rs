//! How the types of the rules and the engine are written in requests and replies.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::Level;
use crate::game::{Colour, Foul, Move, Point, Rows, Rule, Size};
use crate::record::Format;
use crate::solve::WinKind;

/// Has each type written as it prints, and read as it parses the text of a `$form`.
macro_rules! serde_as_text {
    ($form:ty: $($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::from(<$form>::deserialize(deserializer)?).parse().map_err(D::Error::custom)
            }
        }
    )*};
}

serde_as_text!(String: Format, WinKind, Move, Point, Rows);
serde_as_text!(TextOrNumber: Level, Rule, Size);

/// A value such as a size, which people write as `15` as often as `"15"`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a whole number")]
enum TextOrNumber {
    Text(String),
    Number(i64),
}

impl From<TextOrNumber> for String {
    fn from(value: TextOrNumber) -> Self {
        match value {
            TextOrNumber::Text(text) => text,
            TextOrNumber::Number(number) => number.to_string(),
        }
    }
}

/// Reads pos notation from a string, or from a list of moves such as a reply gives.
pub fn pos_or_list<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = r#"expected a string such as "h8h9", or a list such as ["h8"]"#)]
    enum PosOrList {
        Pos(String),
        List(Vec<String>),
    }

    Ok(match PosOrList::deserialize(deserializer)? {
        PosOrList::Pos(pos) => pos,
        PosOrList::List(moves) => moves.join(" "),
    })
}

/// Has each type written and read as its remote definition says.
macro_rules! serde_as_remote {
    ($($type:ty: $remote:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$remote>::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$remote>::deserialize(deserializer)
            }
        }
    )*};
}

serde_as_remote!(Colour: ColourName, Foul: FoulName);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Colour", rename_all = "snake_case")]
enum ColourName {
    Black,
    White,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Foul", rename_all = "snake_case")]
enum FoulName {
    Overline,
    DoubleFour,
    DoubleThree,
}
