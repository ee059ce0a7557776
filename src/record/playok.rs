//! PlayOK's text: PGN tags, then numbered moves with the Swap2 choices among them.
//!
//! The tags and the result name the seats: `Black` is whoever began, also after taking White.

use std::ops::Range;

use super::error::{Expectation, RecordFault, parse_size};
use super::model::{GameResult, Record};
use super::pasted::{parse_pasted, split_result};
use super::reading::GameReading;
use super::text;
use super::warning::FileOddity;
use crate::game::{Rows, Rule};

/// The first part of `GameType` for Gomoku. The second is the size.
const GOMOKU: &str = "61";

/// A game starts at a tag that follows moves, or at the tag that the game before it began with.
pub(super) fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut first_tag = None;
    let starts = text::lines(text).filter_map(move |(_, line)| {
        let tag = line.strip_prefix('[').and_then(|tag| tag.split(' ').next());
        let starts_game = tag.is_some() && (first_tag.is_none() || first_tag == tag);
        if starts_game || tag.is_none() {
            first_tag = tag;
        }
        starts_game.then(|| text::range_of(line, text).start)
    });
    text::ranges_from(starts, text)
}

pub(super) fn parse(text: &str, reading: &mut GameReading) -> Result<Record, RecordFault> {
    let first_move = text::lines(text).find(|(_, line)| !line.starts_with('['));
    let (head, moves) =
        text.split_at(first_move.map_or(text.len(), |(_, line)| text::range_of(line, text).start));
    let tag = |name: &str| head.lines().find_map(|line| tag_value(line, name)).unwrap_or_default();

    let game_type = tag("GameType");
    let size = match game_type.split(',').collect::<Vec<_>>()[..] {
        [GOMOKU, side, ..] => Some(parse_size(side)?),
        [GOMOKU | ""] => None,
        _ => return Err(RecordFault::expected(Expectation::PlayokGomoku, &game_type)),
    };
    let pasted = parse_pasted(moves)?;
    if !pasted.has_ended {
        reading.warn(FileOddity::CutShort);
    }
    let mut referee = reading.start(Some(Rule::Standard), size);
    referee.play_named(pasted.moves, Rows::Bottom)?;

    let mut record = referee.record();
    let mut tagged = split_result(&tag("Result")).and_then(|(result, _)| result);
    let mut seats = ["Black", "White"].map(|seat| (tag(seat), tag(&format!("{seat}Elo"))));
    if pasted.swapped == Some(true) {
        seats.reverse();
        tagged = tagged.map(GameResult::reversed);
    }
    record.result = tagged.or(pasted.result).or(record.result);
    record.note_swap2(pasted.swapped);
    let [(black, black_rating), (white, white_rating)] = seats;
    record.players = [black, white];
    for (name, value) in [
        ("BR", black_rating),
        ("WR", white_rating),
        ("EV", tag("Event")),
        ("PC", tag("Site")),
        ("RO", tag("Round")),
        ("DT", tag("Date").replace('.', "-")),
        ("TM", tag("TimeControl")),
    ] {
        record.set_root_property(name, &value);
    }
    Ok(record)
}

/// The value of a line such as `[Black "Ann"]`, if it has this `name` and the value is known.
fn tag_value(line: &str, name: &str) -> Option<String> {
    let quoted = line.trim().strip_prefix('[')?.strip_prefix(name)?.strip_suffix(']')?.trim();
    let value = quoted.strip_prefix('"')?.strip_suffix('"')?;
    (!matches!(value, "?" | "-")).then(|| value.replace("\\\"", "\"").replace(r"\\", r"\"))
}
