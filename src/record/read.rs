//! Reading games in whatever format their text turns out to be.

use std::path::Path;

use super::{BadFile, BadRecord, Cause, Record, decode, list, psq, read_text, sav, sgf, text};
use crate::game::{Cell, Colour, Game, Point, Position, Rule, Size};

/// The most games that one file may hold.
pub const MAX_GAMES: usize = 250_000;

/// What the user says about a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Given {
    /// Outranks a rule that the file names.
    pub rule: Option<Rule>,
    /// Serves where the file states no size. Another size in the file gets a warning.
    pub size: Option<Size>,
    /// Serves where neither `rule` nor the file names one.
    pub usual_rule: Rule,
    /// Serves where neither `size` nor the file states one.
    pub usual_size: Size,
}

impl Given {
    /// The rule of a game whose file names `stated`.
    pub fn rule_for(self, stated: Option<Rule>) -> Rule {
        self.rule.or(stated).unwrap_or(self.usual_rule)
    }

    /// The size of a game whose file states none.
    pub fn unstated_size(self) -> Size {
        self.size.unwrap_or(self.usual_size)
    }
}

/// The games of a file.
#[derive(Debug, Default)]
pub struct Collection {
    /// In the file's order. Never empty.
    pub records: Vec<Record>,
    /// What had to be left out or assumed.
    pub warnings: Vec<String>,
}

/// Reads a file, as [`parse`] reads its bytes.
pub fn read(path: &Path, given: Given) -> Result<Collection, BadFile> {
    parse_text(&read_text(path)?, given).map_err(|fault| fault.in_file(path))
}

/// Reads psq, SGF, Yixin-Board's sav, or a pos or offset list, from bytes or text.
pub fn parse(contents: impl AsRef<[u8]>, given: Given) -> Result<Collection, BadRecord> {
    parse_text(&decode(contents.as_ref())?, given)
}

fn parse_text(text: &str, given: Given) -> Result<Collection, BadRecord> {
    let (_, first_line) = text::lines(text).next().ok_or(Cause::Empty)?;
    let mut warnings = Vec::new();
    let records = if psq::begins(first_line) {
        vec![psq::parse(text, given)?]
    } else if first_line.starts_with('(') || sgf::find_game(text).is_some() {
        sgf::parse(text, given, &mut warnings)?
    } else if sav::begins(first_line) {
        vec![sav::parse(text, given)?]
    } else {
        list::parse(text, given)?
    };
    if let Some(size) = given.size
        && let Some(stated) = records.iter().map(|r| r.start.size()).find(|&stated| stated != size)
    {
        warnings.push(format!("the file's own size, {stated}, is used in place of {size}"));
    }
    if text.contains(char::REPLACEMENT_CHARACTER) {
        warnings.push("some text is not UTF-8, and its characters are lost".to_owned());
    }
    Ok(Collection { records, warnings })
}

/// Plays a move that a file gives.
pub(super) fn replay(game: &mut Game, point: Point) -> Result<(), Cause> {
    game.play_or_foul(point)
        .map_err(|cause| Cause::Illegal(game.moves().len() + 1, cause, game.position().rule()))
}

/// Whose turn it is when nobody says: White's if Black has more stones, and else Black's.
pub fn turn_by_count(position: &Position) -> Colour {
    let [black, white] = Colour::ALL.map(|c| position.points_with(Cell::Stone(c)).count());
    if black > white { Colour::White } else { Colour::Black }
}
