//! Lists with a game on each line: `h8i9j10` in pos notation, or `0,0, 1,1` from the centre.

use std::path::Path;

use itertools::Itertools;

use super::decode::read_text;
use super::error::{BadFile, BadRecord, RecordFault};
use super::limits::MAX_GAMES;
use super::model::Record;
use super::options::ReadOptions;
use super::replay::replay;
use super::text;
use crate::game::{Game, Move, Point, Rule, Size, parse_moves};

/// Reads a file of openings, with [`parse_openings`].
pub fn read_openings(path: &Path, rule: Rule, size: Size) -> Result<Vec<Game>, BadFile> {
    parse_openings(&read_text(path)?, rule, size).map_err(|fault| fault.in_file(path))
}

/// Reads one opening or more, in either notation. Each is legal, has no pass, and leaves its game
/// unfinished.
pub fn parse_openings(text: &str, rule: Rule, size: Size) -> Result<Vec<Game>, BadRecord> {
    parse_each(text, rule, size, |game| match game.outcome() {
        _ if game.moves().contains(&Move::Pass) => Err(RecordFault::PassInOpening),
        Some(_) => Err(RecordFault::Finished),
        None => Ok(game),
    })
}

pub(super) fn parse(text: &str, options: ReadOptions) -> Result<Vec<Record>, BadRecord> {
    let (rule, size) = (options.rule_for(None), options.unstated_size());
    let assumed = options.assumed(false, false);
    parse_each(text, rule, size, |game| Ok(Record { assumed, ..Record::from(&game) }))
}

fn parse_each<T>(
    text: &str,
    rule: Rule,
    size: Size,
    keep: impl Fn(Game) -> Result<T, RecordFault>,
) -> Result<Vec<T>, BadRecord> {
    match entries(text).take(MAX_GAMES + 1).count() {
        0 => return Err(RecordFault::Empty.into()),
        count if count > MAX_GAMES => return Err(RecordFault::TooManyGames.into()),
        _ => {}
    }
    let entry = |line| {
        let mut game = Game::new(rule, size);
        parse_line(line, size)?.into_iter().try_for_each(|played| replay(&mut game, played))?;
        keep(game)
    };
    entries(text).map(|(number, line)| entry(line).map_err(|cause| cause.at(number))).collect()
}

/// The lines that hold moves, without their `#` comments.
fn entries(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text::lines(text)
        .map(|(number, line)| (number, line.split_once('#').map_or(line, |(moves, _)| moves)))
        .filter(|(_, line)| !line.is_empty())
}

fn parse_line(line: &str, size: Size) -> Result<Vec<Move>, RecordFault> {
    if line.contains(char::is_alphabetic) {
        return Ok(parse_moves(line)?);
    }
    let offsets =
        text::numbers(line).filter(|numbers| numbers.len() % 2 == 0).ok_or_else(|| {
            RecordFault::expected("pairs of offsets from the centre, such as 0,-1", line)
        })?;
    let centre = size.centre();
    let point = |(x, y): (i64, i64)| {
        size.point(x.saturating_add(centre.x() as i64), y.saturating_add(centre.y() as i64))
            .map(Move::Stone)
            .ok_or_else(|| RecordFault::off_board(&format!("{x},{y}"), size))
    };
    offsets.into_iter().tuples().map(point).collect()
}

/// Writes points as offsets from the centre.
pub fn format_offsets(points: &[Point], size: Size) -> String {
    let centre = size.centre();
    let offset = |point: &Point| {
        format!("{},{}", point.x() as i64 - centre.x() as i64, point.y() as i64 - centre.y() as i64)
    };
    points.iter().map(offset).join(", ")
}
