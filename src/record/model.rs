//! A game as the richest of the formats, SGF, can hold it.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use super::one_line;
use crate::game::{Cell, Colour, Game, Outcome, Point, Position};

/// A game, with what a file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The rule, the size, the set-up stones and the side that begins.
    pub start: Position,
    /// The names of Black and White. An unknown name is empty.
    pub players: [String; 2],
    /// The result, which the board need not show.
    pub result: Option<Verdict>,
    /// How the game ended, in the file's own words, or empty.
    pub ending: String,
    /// What is said before the first move.
    pub notes: Notes,
    /// The main line. The readers give only legal moves, of which the last may be a losing foul.
    pub moves: Vec<Move>,
}

/// Who won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This side.
    Win(Colour),
    /// Neither.
    Draw,
}

/// A move of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the stone went.
    pub point: Point,
    /// The time taken. Zero for an opening stone, or when it is unknown.
    pub time: Duration,
    /// What is said about the position after it.
    pub notes: RareNotes,
}

/// What a record says about one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Free text.
    pub comment: String,
    /// The SGF properties that are only carried along, such as labels or a copyright notice.
    pub properties: BTreeMap<String, Vec<String>>,
    /// The ways to go on from here, other than the line that holds these notes. None is empty.
    pub variations: Vec<Vec<Move>>,
}

/// [`Notes`] that take no room until they are written to. Most moves have none.
#[derive(Clone, Debug, Default, Eq)]
pub struct RareNotes(Option<Box<Notes>>);

impl Deref for RareNotes {
    type Target = Notes;

    fn deref(&self) -> &Notes {
        static NONE: Notes =
            Notes { comment: String::new(), properties: BTreeMap::new(), variations: Vec::new() };
        self.0.as_deref().unwrap_or(&NONE)
    }
}

impl DerefMut for RareNotes {
    fn deref_mut(&mut self) -> &mut Notes {
        self.0.get_or_insert_default()
    }
}

impl PartialEq for RareNotes {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Record {
    /// The main line on the board, as far as it is legal.
    pub fn game(&self) -> Game {
        let mut game = Game::from_position(self.start.clone());
        for step in &self.moves {
            if game.play_or_foul(step.point).is_err() {
                break;
            }
        }
        game
    }

    /// Keeps the first `moves` moves. A game that is cut short has no result.
    pub fn truncate(&mut self, moves: usize) {
        if moves < self.moves.len() {
            self.moves.truncate(moves);
            self.result = None;
            self.ending.clear();
            self.notes.properties.remove("RE");
        }
    }

    /// How many moves were given to the players: those before the first that took any time.
    pub fn opening_length(&self) -> usize {
        self.moves.iter().position(|step| !step.time.is_zero()).unwrap_or(0)
    }

    /// The notes on the position after this many moves of the main line.
    pub fn notes_after(&mut self, moves: usize) -> &mut Notes {
        match moves.checked_sub(1) {
            Some(last) => &mut self.moves[last].notes,
            None => &mut self.notes,
        }
    }

    /// The set-up stones of Black and of White.
    pub fn set_up(&self) -> [Vec<Point>; 2] {
        Colour::ALL.map(|colour| self.start.points_with(Cell::Stone(colour)).collect())
    }

    /// One line with the players, the rule, the size and the result.
    pub fn title(&self) -> String {
        let players = match self.players.each_ref().map(|name| one_line(name)) {
            [black, white] if black.is_empty() && white.is_empty() => String::new(),
            [black, white] => format!("{black} (Black) - {white} (White), "),
        };
        let result = self.result.map(|result| format!(": {result}")).unwrap_or_default();
        let ending = match one_line(&self.ending) {
            ending if ending.is_empty() => ending,
            ending => format!(" ({ending})"),
        };
        let size = self.start.size();
        let (width, height) = (size.width(), size.height());
        format!("{players}{} {width}x{height}{result}{ending}", self.start.rule())
    }
}

impl From<Position> for Record {
    fn from(start: Position) -> Self {
        Self {
            start,
            players: Default::default(),
            result: None,
            ending: String::new(),
            notes: Notes::default(),
            moves: Vec::new(),
        }
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        Self {
            result: game.outcome().map(Verdict::from),
            moves: game.moves().iter().copied().map(Move::from).collect(),
            ..game.start().into()
        }
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self { point, time: Duration::ZERO, notes: RareNotes::default() }
    }
}

impl Notes {
    /// Adds to the comment, on a line of its own.
    pub fn add_comment(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }

    /// Adds more that is said about the same position.
    pub(super) fn append(&mut self, other: Self) {
        self.add_comment(&other.comment);
        for (name, values) in other.properties {
            self.properties.entry(name).or_default().extend(values);
        }
        self.variations.extend(other.variations);
    }
}

impl From<&Outcome> for Verdict {
    fn from(outcome: &Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(colour) => write!(f, "{colour} wins"),
            Self::Draw => f.write_str("draw"),
        }
    }
}
