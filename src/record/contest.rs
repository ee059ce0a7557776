//! The format of the Chinese computer-games contest, with rows from the bottom:
//! `{[C5][first][second][result][date place][event];B(H,8);W(I,9)MARK[1]}`.

use std::ops::Range;

use super::error::{Expectation, RecordFault};
use super::model::{GameResult, Record};
use super::reading::{GameReading, LineReferee};
use super::text;
use crate::game::{Colour, Point, Rows, Size};

pub(super) fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let braces = text.match_indices('{').map(|(at, _)| at);
    text::ranges_from(braces.filter(|at| text[at + 1..].trim_start().starts_with('[')), text)
}

pub(super) fn parse(text: &str, reading: &GameReading) -> Result<Record, RecordFault> {
    let what = Expectation::ContestGame;
    let (mut rest, _) = text[1..].rsplit_once('}').ok_or(RecordFault::EndsBefore { what })?;
    let fields = [(); 6].map(|()| take_bracketed(&mut rest).unwrap_or_default());
    let [game, first, second, result, date_and_place, event] = fields;
    if !game.eq_ignore_ascii_case("C5") {
        return Err(RecordFault::expected(what, text));
    }

    let mut referee = reading.start(None, Some(Size::default()));
    let mut marks = Vec::new();
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ';' | '；'));
        if rest.is_empty() {
            break;
        }
        rest = play_move(rest, &mut referee)?.trim_start();
        let mark = rest.strip_prefix("MARK").and_then(|after| {
            rest = after;
            take_bracketed(&mut rest)
        });
        marks.push(mark);
    }

    let mut record = referee.record();
    for (node, mark) in record.game_nodes().into_iter().skip(1).zip(marks) {
        if let Some(mark) = mark {
            record.tree.annotation_mut(node).properties.insert("MARK".into(), vec![mark.into()]);
        }
    }
    record.players = [first, second].map(str::to_owned);
    record.result = parse_result(result).or(record.result);
    let is_of_date = |c: char| c.is_ascii_digit() || ".-/: ".contains(c);
    let place = date_and_place.trim_start_matches(is_of_date);
    let date = &date_and_place[..date_and_place.len() - place.len()];
    for (name, value) in [("DT", &*date.replace('.', "-")), ("PC", place), ("EV", event)] {
        record.set_root_property(name, value);
    }
    Ok(record)
}

/// Passes a field such as `[C5]`, if one comes next, and returns its text.
fn take_bracketed<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let (field, after) = rest.trim_start().strip_prefix('[')?.split_once(']')?;
    *rest = after;
    Some(field.trim())
}

/// Plays the move at the head of `text`, and returns the rest.
fn play_move<'a>(text: &'a str, referee: &mut LineReferee) -> Result<&'a str, RecordFault> {
    let (colour, point, rest) =
        split_move(text).ok_or_else(|| RecordFault::expected(Expectation::ContestMove, text))?;
    if colour != referee.game.position().to_move() {
        return Err(RecordFault::OutOfTurn { number: referee.game.moves().len() + 1, colour });
    }
    referee.play_named(vec![point.into()], Rows::Bottom)?;
    Ok(rest)
}

fn split_move(text: &str) -> Option<(Colour, Point, &str)> {
    let (letter, rest) = text.split_once('(')?;
    let colour = match letter.trim() {
        "B" | "b" => Colour::Black,
        "W" | "w" => Colour::White,
        _ => return None,
    };
    let (point, rest) = rest.split_once(')')?;
    let (column, row) = point.split_once([',', '，'])?;
    Some((colour, format!("{}{}", column.trim(), row.trim()).parse().ok()?, rest))
}

fn parse_result(text: &str) -> Option<GameResult> {
    match text {
        "先手胜" => Some(GameResult::Win(Colour::Black)),
        "后手胜" => Some(GameResult::Win(Colour::White)),
        "和棋" | "平局" => Some(GameResult::Draw),
        _ => None,
    }
}
