//! Writing games in any format, with a warning for what the format cannot hold.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::str::FromStr;

use itertools::{Itertools, interleave};

use super::{Diagram, Move, Notes, Record, export, format_offsets, psq, script, sgf, svg};
use crate::game::{Colour, Point, Position, format_pos};

/// A format that games can be written in. It reads and prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Piskvork's game file.
    Psq,
    /// The Smart Game Format, which holds everything.
    Sgf,
    /// A line of pos notation for each game.
    Pos,
    /// A line of offsets from the centre for each game.
    Offset,
    /// Protocol commands that set up the last position and ask for a move.
    Script,
    /// A diagram in plain text.
    Text,
    /// A diagram as a picture.
    Svg,
    /// Names and results, for the rating tools of chess.
    Pgn,
    /// A row for each position, with the move and the result.
    Csv,
}

/// Text that names no format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format {0:?}: use {names}", names = Format::ALL.iter().join(", "))]
pub struct UnknownFormat(String);

impl Format {
    /// Every format.
    pub const ALL: [Self; 9] = [
        Self::Psq,
        Self::Sgf,
        Self::Pos,
        Self::Offset,
        Self::Script,
        Self::Text,
        Self::Svg,
        Self::Pgn,
        Self::Csv,
    ];

    /// The name that people type.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Psq => "psq",
            Self::Sgf => "sgf",
            Self::Pos => "pos",
            Self::Offset => "offset",
            Self::Script => "script",
            Self::Text => "text",
            Self::Svg => "svg",
            Self::Pgn => "pgn",
            Self::Csv => "csv",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(text: &str) -> Result<Self, UnknownFormat> {
        let named = |format: &Self| text.eq_ignore_ascii_case(format.name());
        Self::ALL.into_iter().find(named).ok_or_else(|| UnknownFormat(text.to_owned()))
    }
}

/// The text of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    /// With `\n` at the end of each line.
    pub text: String,
    /// What the format could not hold, each kind once.
    pub warnings: Vec<String>,
}

/// Writes as much of `records` as `format` can hold.
pub fn write(mut records: &[Record], format: Format) -> Written {
    let mut losses = Losses::default();
    if matches!(format, Format::Psq | Format::Svg) && records.len() > 1 {
        losses.add("several games: only the first is written");
        records = &records[..1];
    }
    let mut text = String::new();
    for record in records {
        if format != Format::Sgf {
            losses.add_notes(record);
        }
        write_one(&mut text, record, format, &mut losses).expect("a String takes any text");
    }
    if format == Format::Script {
        text.push_str("END\n");
    }
    let warnings = losses.0.iter().map(|loss| format!("{format} cannot hold {loss}")).collect();
    Written { text, warnings }
}

fn write_one(
    out: &mut String,
    record: &Record,
    format: Format,
    losses: &mut Losses,
) -> fmt::Result {
    match format {
        Format::Sgf => sgf::write(out, record),
        Format::Psq => psq::write(out, &as_moves_alone(record, losses)),
        Format::Pos => writeln!(out, "{}", format_pos(&points(record, losses))),
        Format::Offset => {
            writeln!(out, "{}", format_offsets(&points(record, losses), record.start.size()))
        }
        Format::Script => script::write(out, record),
        Format::Pgn => export::pgn(out, record, &points(record, losses)),
        Format::Csv => export::csv(out, &as_moves_alone(record, losses)),
        Format::Text => {
            let gap = if out.is_empty() { "" } else { "\n" };
            let game = record.game();
            write!(out, "{gap}{}\n{}", record.title(), Diagram::new(&game).text())?;
            writeln!(out, "{}", game.moves().iter().join(" "))
        }
        Format::Svg => {
            let game = record.game();
            out.write_str(&svg::document(&[(record.title(), Diagram::new(&game).numbered())]))
        }
    }
}

/// Each completes the sentence "This format cannot hold".
#[derive(Default)]
struct Losses(Vec<&'static str>);

impl Losses {
    fn add(&mut self, loss: &'static str) {
        if !self.0.contains(&loss) {
            self.0.push(loss);
        }
    }

    fn add_notes(&mut self, record: &Record) {
        let move_notes = || record.moves.iter().map(|step| &*step.notes);
        let any = |test: fn(&Notes) -> bool| test(&record.notes) || move_notes().any(test);
        if any(|notes| !notes.variations.is_empty()) {
            self.add("variations: only the main line is written");
        }
        if any(|notes| !notes.comment.is_empty()) {
            self.add("comments: they are left out");
        }
        if move_notes().any(|notes| !notes.properties.is_empty()) {
            self.add("labels and marks: they are left out");
        }
    }
}

fn points(record: &Record, losses: &mut Losses) -> Vec<Point> {
    as_moves_alone(record, losses).moves.iter().map(|step| step.point).collect()
}

/// The game as alternating moves on an empty board, Black first.
fn as_moves_alone<'a>(record: &'a Record, losses: &mut Losses) -> Cow<'a, Record> {
    let [mut black, mut white] = record.set_up();
    let stones = black.len() + white.len();
    let lead = usize::from(record.start.to_move() == Colour::White);
    if stones + lead == 0 {
        return Cow::Borrowed(record);
    }
    if lead > black.len() {
        losses.add("a game that White begins: the colours are exchanged");
    }
    white.truncate(black.len().saturating_sub(lead));
    black.truncate(white.len() + lead);
    if !black.is_empty() {
        losses.add("set-up stones: they are written as the first moves");
    }
    if black.len() + white.len() < stones {
        losses.add("more stones of one colour than moves in turn give: the rest are left out");
    }
    Cow::Owned(Record {
        start: Position::new(record.start.rule(), record.start.size()),
        moves: interleave(black, white).map(Move::from).chain(record.moves.clone()).collect(),
        ..record.clone()
    })
}
