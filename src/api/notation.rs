//! How the types of the rules and the engine are written in requests and replies.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::Level;
use crate::game::{Colour, Foul, Move, Point, Rule, Size};
use crate::record::Format;
use crate::solve::WinKind;

/// Has each type written as it prints, and read as it parses.
macro_rules! serde_as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

serde_as_text!(Format, WinKind, Level, Move, Point, Rule, Size);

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
