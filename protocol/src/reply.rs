//! What an engine sends.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while_m_n, take_while1};
use nom::character::complete::{char, space0, space1};
use nom::combinator::opt;
use nom::multi::{many0, separated_list1};
use nom::sequence::{delimited, separated_pair, terminated};
use nom::{IResult, Parser};

use crate::Coord;
use crate::syntax::{Spaced, comma, coord, excerpt, split_word, whole};

/// One line from an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The command was carried out.
    Ok,
    /// The engine's move.
    Move(Coord),
    /// Two or more stones of an opening, in the order of play.
    Moves(Vec<Coord>),
    /// In Swap2, the engine leaves the next move to its opponent.
    Swap,
    /// A move that is played only once the manager sends `PLAY`.
    Suggest(Coord),
    /// The answer to `ABOUT`.
    About(About),
    /// Black's forbidden points.
    Forbid(Vec<Coord>),
    /// Text for the user.
    Message(String),
    /// Text for the engine's author.
    Debug(String),
    /// A fact about a running search, for the fork of Yixin-Board alone.
    Info(String),
    /// The command was refused, for this reason.
    Error(String),
    /// The command was not recognised.
    Unknown(String),
}

/// A line that is no reply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a reply")]
pub struct BadReply(String);

impl FromStr for Reply {
    type Err = BadReply;

    fn from_str(line: &str) -> Result<Self, BadReply> {
        let line = line.trim();
        let (word, rest) = split_word(line);
        let reply = match word.as_str() {
            "OK" if rest.is_empty() => Some(Self::Ok),
            "SWAP" if rest.is_empty() => Some(Self::Swap),
            "SUGGEST" => whole(coord, rest).map(Self::Suggest),
            "FORBID" => whole(terminated(many0(packed_coord), char('.')), rest).map(Self::Forbid),
            "MESSAGE" => Some(Self::Message(rest.to_owned())),
            "DEBUG" => Some(Self::Debug(rest.to_owned())),
            "INFO" => Some(Self::Info(rest.to_owned())),
            "ERROR" => Some(Self::Error(rest.to_owned())),
            "UNKNOWN" => Some(Self::Unknown(rest.to_owned())),
            _ => whole(alt((moves, about.map(Self::About))), line),
        };
        reply.ok_or_else(|| BadReply(excerpt(line)))
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ok => f.write_str("OK"),
            Self::Move(at) => at.fmt(f),
            Self::Moves(points) => Spaced(points).fmt(f),
            Self::Swap => f.write_str("SWAP"),
            Self::Suggest(at) => write!(f, "SUGGEST {at}"),
            Self::About(about) => about.fmt(f),
            Self::Forbid(points) => {
                f.write_str("FORBID ")?;
                points.iter().try_for_each(|at| write!(f, "{:02}{:02}", at.x, at.y))?;
                f.write_str(".")
            }
            Self::Message(text) => write!(f, "MESSAGE {text}"),
            Self::Debug(text) => write!(f, "DEBUG {text}"),
            Self::Info(text) => write!(f, "INFO {text}"),
            Self::Error(text) => write!(f, "ERROR {text}"),
            Self::Unknown(text) => write!(f, "UNKNOWN {text}"),
        }
    }
}

fn moves(text: &str) -> IResult<&str, Reply> {
    let reply = |points: Vec<Coord>| match points[..] {
        [only] => Reply::Move(only),
        _ => Reply::Moves(points),
    };
    separated_list1(space1, coord).map(reply).parse(text)
}

/// Two digits for each number, and nothing between them.
fn packed_coord(text: &str) -> IResult<&str, Coord> {
    let digits = || take_while_m_n(2, 2, |c: char| c.is_ascii_digit()).map_res(str::parse);
    (digits(), digits()).map(|(x, y)| Coord { x, y }).parse(text)
}

/// What an engine says of itself: keys, such as `name` and `version`, with their values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct About(pub Vec<(String, String)>);

impl About {
    /// The value of `key`.
    pub fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(other, _)| other.eq_ignore_ascii_case(key))?;
        Some(value)
    }

    /// The engine's name.
    pub fn name(&self) -> Option<&str> {
        self.get("name")
    }
}

impl fmt::Display for About {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = self.0.iter().map(|(key, value)| format!("{key}=\"{value}\""));
        f.write_str(&fields.collect::<Vec<_>>().join(", "))
    }
}

fn about(text: &str) -> IResult<&str, About> {
    let key = delimited(space0, take_while1(|c: char| c.is_alphanumeric() || c == '_'), space0);
    let quoted = delimited(char('"'), take_till(|c| c == '"'), char('"'));
    let value = alt((quoted, take_till(|c| c == ',')));
    let field = separated_pair(key.map(String::from), (char('='), space0), value.map(String::from));
    terminated(separated_list1(opt(comma), field), opt(comma)).map(About).parse(text)
}
