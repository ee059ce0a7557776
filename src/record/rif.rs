//! The database of renju.net: XML with tables of rules, players and tournaments, and then games
//! that refer to them by id. Rows are counted from the bottom.
//!
//! Each game is parsed on its own, so that bad XML in one does not cost the others.

use std::collections::HashMap;
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::error::{Expectation, RecordFault};
use super::limits::MAX_GAMES;
use super::model::{GameResult, Record};
use super::opening_notes::{OFFERS, OPENING_RULE, SWAPS};
use super::pasted::parse_pasted;
use super::reading::GameReading;
use super::text;
use crate::game::{Colour, NodeId, Rows, Rule, Size};

/// Where each element with one of these names starts, outside comments and character data.
fn elements<'a>(text: &'a str, names: &'a [&str]) -> impl Iterator<Item = usize> {
    let mut resume = 0;
    text.match_indices('<').map(|(at, _)| at).filter(move |&at| {
        if at < resume {
            return false;
        }
        let tag = &text[at + 1..];
        for (open, close) in [("!--", "-->"), ("![CDATA[", "]]>")] {
            if tag.starts_with(open) {
                resume = tag.find(close).map_or(text.len(), |end| at + end);
            }
        }
        let ends_name = |c: char| c.is_whitespace() || c == '>' || c == '/';
        names.iter().any(|name| tag.strip_prefix(name).is_some_and(|it| it.starts_with(ends_name)))
    })
}

pub(super) fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    text::ranges_from(elements(text, &["game"]), text)
}

/// What the ids in a game stand for.
#[derive(Debug, Default)]
pub(super) struct RifTables {
    rules: HashMap<String, String>,
    openings: HashMap<String, String>,
    players: HashMap<String, String>,
    /// The name and the date of each tournament.
    tournaments: HashMap<String, [String; 2]>,
}

impl RifTables {
    /// Reads the tables of a whole file. A bad row only leaves its games without that name.
    pub fn of(text: &str) -> Self {
        let mut tables = Self::default();
        let rows = elements(text, &["rule", "opening", "player", "tournament"]);
        for range in text::ranges_from(rows, text).take(MAX_GAMES) {
            if let Ok(Event::Start(row) | Event::Empty(row)) = reader(&text[range]).read_event() {
                tables.add(&row);
            }
        }
        tables
    }

    fn add(&mut self, row: &BytesStart<'_>) {
        let [id, name, surname, start, year] =
            attributes(row, ["id", "name", "surname", "start", "year"]);
        match row.name().0 {
            "rule" => _ = self.rules.insert(id, name),
            "opening" => _ = self.openings.insert(id, name),
            "player" => _ = self.players.insert(id, format!("{name} {surname}").trim().to_owned()),
            _ => {
                _ = self.tournaments.insert(id, [name, if start.is_empty() { year } else { start }])
            }
        }
    }
}

fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    reader
}

/// The values of the attributes with these `names`. One that is missing is empty.
fn attributes<const N: usize>(element: &BytesStart<'_>, names: [&str; N]) -> [String; N] {
    let mut values = names.map(|_| String::new());
    for attribute in element.attributes().with_checks(false).map_while(Result::ok) {
        if let Some(index) = names.iter().position(|&name| name == attribute.key.0) {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            // A name is pasted into each of its games, so a long one would multiply the file.
            values[index] =
                value.as_deref().unwrap_or(&attribute.value).chars().take(256).collect();
        }
    }
    values
}

/// A `<game>` element, with the text of its children.
struct GameElement<'a> {
    start: BytesStart<'a>,
    moves: String,
    info: String,
}

impl<'a> GameElement<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let mut reader = reader(text);
        let (start, mut depth) = match reader.read_event().ok()? {
            Event::Start(start) => (start, 1),
            Event::Empty(start) => (start, 0),
            _ => return None,
        };
        let (mut moves, mut info, mut other) = (String::new(), String::new(), String::new());
        let mut child = &mut other;
        while depth > 0 {
            match reader.read_event().ok()? {
                Event::Start(inner) => {
                    depth += 1;
                    child = match inner.name().0 {
                        "move" => &mut moves,
                        "info" => &mut info,
                        _ => child,
                    };
                }
                Event::End(_) => {
                    depth -= 1;
                    child = if depth > 1 { child } else { &mut other };
                }
                Event::Text(words) => child.push_str(&words),
                Event::CData(words) => child.push_str(&words),
                Event::GeneralRef(name) => {
                    html_escape::decode_html_entities_to_string(format!("&{};", &*name), child);
                }
                Event::Eof => return None,
                _ => {}
            }
        }
        Some(Self { start, moves, info })
    }
}

pub(super) fn parse(
    text: &str,
    tables: &RifTables,
    reading: &GameReading,
) -> Result<Record, RecordFault> {
    let game = GameElement::parse(text)
        .ok_or_else(|| RecordFault::expected(Expectation::RifGame, text))?;
    let names =
        ["black", "white", "bresult", "rule", "opening", "tournament", "round", "alt", "swap"];
    let [black, white, score, rule, opening, tournament, round, offers, swaps] =
        attributes(&game.start, names);
    let look_up = |table: &HashMap<String, String>, id| table.get(&id).cloned().unwrap_or_default();

    let opening_rule = look_up(&tables.rules, rule);
    let is_gomoku = opening_rule.to_lowercase().contains("gomoku");
    let rule = if is_gomoku { Rule::Standard } else { Rule::Renju };
    let mut referee = reading.start(Some(rule), Some(Size::default()));
    referee.play_named(parse_pasted(&game.moves)?.moves, Rows::Bottom)?;

    let mut record = referee.record();
    record.players = [black, white].map(|id| look_up(&tables.players, id));
    record.result = parse_score(&score).or(record.result);
    record.tree.annotation_mut(NodeId::ROOT).add_comment(game.info.trim());
    let [event, date] = tables.tournaments.get(&tournament).cloned().unwrap_or_default();
    for (name, value) in [
        ("EV", event),
        ("DT", date),
        ("RO", round),
        ("ON", look_up(&tables.openings, opening)),
        (OPENING_RULE, opening_rule),
        (OFFERS, offers),
        (SWAPS, swaps),
    ] {
        record.set_root_property(name, &value);
    }
    Ok(record)
}

/// Reads the points that Black took.
fn parse_score(text: &str) -> Option<GameResult> {
    match text.trim().parse().ok()? {
        1.0_f32 => Some(GameResult::Win(Colour::Black)),
        0.5 => Some(GameResult::Draw),
        0.0 => Some(GameResult::Win(Colour::White)),
        _ => None,
    }
}
