//! RenLib's `.bdt`, with a game on each line: `event=[black,white,result,moves,fifth,swap,comment]`.

use std::ops::Range;

use itertools::Itertools;

use crate::game::{Colour, Move, NodeId, Point, Rows, Size};
use crate::record::error::{Expectation, RecordFault};
use crate::record::limits::FileLimit;
use crate::record::model::{GameResult, Record};
use crate::record::opening_notes::{OFFERS, SWAPS};
use crate::record::reading::GameReading;
use crate::record::text;

pub(in crate::record) fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    text::lines(text).map(|(_, line)| text::range_of(line, text))
}

pub(in crate::record) fn parse(line: &str, reading: &GameReading) -> Result<Record, RecordFault> {
    let (event, [black, white, result, moves, fifth, swap, comment]) =
        fields(line).ok_or_else(|| RecordFault::expected(Expectation::BdtGame, line))?;
    let mut referee = reading.start(None, Some(Size::default()));
    referee.play_named(parse_moves(moves)?, Rows::Bottom)?;

    let mut record = referee.record();
    record.players = [black, white].map(str::to_owned);
    record.result = match result {
        "+" => Some(GameResult::Win(Colour::Black)),
        "-" => Some(GameResult::Win(Colour::White)),
        "=" => Some(GameResult::Draw),
        _ => record.result,
    };
    let offers =
        parse_moves(fifth).map(|moves| moves.into_iter().filter_map(Move::point).join(","));
    record.set_root_property(OFFERS, offers.as_deref().unwrap_or(fifth));
    record.set_root_property(SWAPS, swap);
    record.set_root_property("EV", event.trim_matches(','));
    record.tree.annotation_mut(NodeId::ROOT).add_comment(comment);
    Ok(record)
}

/// The event, and the fields in brackets. Those after the moves may be missing.
fn fields(line: &str) -> Option<(&str, [&str; 7])> {
    let (event, bracketed) = line.split_once("=[")?;
    let mut fields = bracketed.strip_suffix(']')?.splitn(7, ',').map(str::trim);
    let fields = [(); 7].map(|()| fields.next());
    fields[3].map(|_| (event, fields.map(Option::unwrap_or_default)))
}

/// Reads two hex digits for each move, the column and the row from 1, as the names of points.
fn parse_moves(digits: &str) -> Result<Vec<Move>, RecordFault> {
    FileLimit::Moves.check(digits.len() / 2)?;
    let parse = |pair: &[u8]| {
        let digit = |index| char::from(*pair.get(index)?).to_digit(16).map(|it| it as usize);
        match (digit(0), digit(1)) {
            (Some(0), Some(0)) => Ok(Move::Pass),
            (Some(column @ 1..), Some(row @ 1..)) => Ok(Point::new(column - 1, row - 1).into()),
            _ => Err(RecordFault::expected(Expectation::BdtMove, &String::from_utf8_lossy(pair))),
        }
    };
    digits.as_bytes().chunks(2).map(parse).collect()
}
