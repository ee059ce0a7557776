//! Lists with a game on each line: `h8i9j10` in pos notation, or `0,0, 1,1` from the centre.
//!
//! People also paste one game over several lines, or as the protocol's coordinates. Where a text
//! can be taken both ways, a warning says which was chosen.

use std::ops::Range;

use itertools::Itertools;

use super::error::{Expectation, RecordFault};
use super::limits::{FileLimit, MAX_GAMES};
use super::model::Record;
use super::options::{ListLayout, ReadOptions};
use super::pasted::{COLOUR_SIGNS, parse_pasted, split_result, without_comment};
use super::reading::{GameReading, LineReferee};
use super::source::SourceFormat;
use super::text;
use super::warning::FileOddity;
use crate::game::{Point, Size};

/// The lines that hold moves, without their `#` comments.
fn entries(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text::lines(text)
        .map(|(number, line)| (number, without_comment(line).trim_end()))
        .filter(|(_, line)| !line.is_empty())
}

/// Whether the first line that is no comment holds moves.
pub(super) fn begins(text: &str) -> bool {
    let holds_moves = |line| parse_pasted(line).is_ok_and(|pasted| !pasted.moves.is_empty());
    entries(text).next().is_some_and(|(_, line)| holds_moves(line) || pairs(line).is_some())
}

/// Finds the games, and whether their numbers are offsets or coordinates.
pub(super) fn split(
    text: &str,
    options: ReadOptions,
    oddities: &mut Vec<FileOddity>,
) -> (SourceFormat, Vec<Range<usize>>) {
    let lines = entries(text).take(MAX_GAMES + 1).collect_vec();
    let mut games = lines.iter().map(|(_, line)| text::range_of(line, text)).collect_vec();
    let whole = Vec::from_iter(games.first().map(|first| first.start..text.len()));
    match options.layout {
        Some(ListLayout::List) => return (SourceFormat::List, games),
        Some(ListLayout::Game) if coordinates(&lines).is_some() => {
            return (SourceFormat::Coordinates, whole);
        }
        Some(ListLayout::Game) => return (SourceFormat::List, whole),
        None => {}
    }
    let format = format_of_numbers(&lines, options.unstated_size(), oddities);
    if games.len() <= MAX_GAMES {
        games = join_numbered(&lines, games);
    }
    if games.len() == lines.len()
        && let Some(run) = run_of_one_game(&lines)
    {
        let (first, last, count) = (run.start, run.end - 1, run.len());
        match read_as_one_game(&lines[run.clone()], format) {
            Some(true) => {
                oddities.push(FileOddity::JoinedLines { lines: count });
                let joined = games[first].start..games[last].end;
                games.splice(run, [joined]);
            }
            Some(false) => oddities.push(FileOddity::MayBeOneGame { lines: count }),
            None => {}
        }
    }
    (format, games)
}

/// Joins to a game that begins with `1.` the lines that go on with it, and to any game its result.
fn join_numbered(lines: &[(usize, &str)], ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let mut games: Vec<Range<usize>> = Vec::new();
    let (mut is_numbered, mut previous) = (false, 0);
    for (&(number, line), range) in lines.iter().zip(ranges) {
        let goes_on = match move_number(line) {
            _ if split_result(line).is_some_and(|(_, rest)| rest.is_empty()) => true,
            Some(first) => is_numbered && first > 1,
            None => is_numbered && number == previous + 1 && !is_prose(line),
        };
        match games.last_mut().filter(|_| goes_on) {
            Some(game) => game.end = range.end,
            None => {
                is_numbered = move_number(line) == Some(1);
                games.push(range);
            }
        }
        previous = number;
    }
    games
}

/// The number before the first move of a line in pos notation.
fn move_number(line: &str) -> Option<usize> {
    let line = line.trim_start_matches('(').trim_start_matches(COLOUR_SIGNS);
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    line[..digits].parse().ok().filter(|_| has_letters(line))
}

/// Whether a line is not even damaged moves.
fn is_prose(line: &str) -> bool {
    !line.contains(char::is_numeric) && parse_pasted(line).is_err()
}

fn has_letters(line: &str) -> bool {
    line.contains(char::is_alphabetic)
}

/// Whether moves stand apart, as in a text that an editor can wrap, but not as in an offset list.
fn is_spaced(line: &str) -> bool {
    line.contains(char::is_whitespace) && (has_letters(line) || !line.contains(", "))
}

/// The lines between any title and any last words, if they are several and name no point twice.
fn run_of_one_game(lines: &[(usize, &str)]) -> Option<Range<usize>> {
    FileLimit::Moves.check(lines.len()).ok()?;
    let keys = lines.iter().map(|(_, line)| move_keys(line)).collect_vec();
    let run = keys.iter().position(Option::is_some)?..keys.iter().rposition(Option::is_some)? + 1;
    let keys = &keys[run.clone()];
    let is_one_game =
        keys.iter().all(Option::is_some) && keys.iter().flatten().flatten().flatten().all_unique();
    (run.len() > 1 && is_one_game).then_some(run)
}

/// Whether lines that could be one game are more likely that than a list. `None` if nobody would
/// have written one game so.
fn read_as_one_game(lines: &[(usize, &str)], format: SourceFormat) -> Option<bool> {
    let are_close = lines.iter().tuple_windows().all(|(above, below)| above.0 + 1 == below.0);
    if lines.iter().all(|(_, line)| move_keys(line).is_some_and(|moves| moves.len() == 1)) {
        return Some(format == SourceFormat::Coordinates || (are_close && lines.len() > 2));
    }
    let is_wrapped = lines[..lines.len() - 1].iter().all(|(_, line)| is_spaced(line));
    (are_close && is_wrapped).then_some(false)
}

/// Something that tells the moves of a line apart. A pass, which can be repeated, is `None`.
fn move_keys(line: &str) -> Option<Vec<Option<(i64, i64)>>> {
    if !has_letters(line) {
        return Some(pairs(line)?.into_iter().map(Some).collect());
    }
    let key = |point: Point| (point.x() as i64, point.y() as i64);
    Some(parse_pasted(line).ok()?.moves.into_iter().map(|it| it.point().map(key)).collect())
}

/// The numbers of a line in twos, if it holds nothing else.
fn pairs(line: &str) -> Option<Vec<(i64, i64)>> {
    let numbers = text::numbers(line).filter(|numbers| numbers.len() % 2 == 0)?;
    Some(numbers.into_iter().tuples().collect())
}

/// If `lines` hold pairs, and all could be coordinates: the sum of the smaller number of each pair,
/// and how many pairs there are.
fn coordinates(lines: &[(usize, &str)]) -> Option<(i64, usize)> {
    let mut smaller =
        lines.iter().filter_map(|(_, line)| pairs(line)).flatten().map(|(x, y)| x.min(y));
    let add = |(sum, count): (i64, usize), next| {
        (next >= 0).then(|| (sum.saturating_add(next), count + 1))
    };
    smaller.try_fold((0, 0), add).filter(|&(_, count)| count > 0)
}

/// Games are played near the centre, which is where offsets are small and coordinates are not.
fn format_of_numbers(
    lines: &[(usize, &str)],
    size: Size,
    oddities: &mut Vec<FileOddity>,
) -> SourceFormat {
    let quarter = size.width().min(size.height()) / 4;
    if coordinates(lines).is_none_or(|(sum, count)| sum <= (count * quarter) as i64) {
        return SourceFormat::List;
    }
    // Only an offset list has a comma between one pair and the next.
    let has_commas_between =
        |line: &str| pairs(line).is_some_and(|pairs| line.matches(',').count() > pairs.len());
    if lines.iter().any(|(_, line)| has_commas_between(line)) {
        oddities.push(FileOddity::ReadAsOffsets);
        SourceFormat::List
    } else {
        oddities.push(FileOddity::ReadAsCoordinates);
        SourceFormat::Coordinates
    }
}

/// Reads one game in pos notation or as offsets.
pub(super) fn parse(text: &str, reading: &GameReading) -> Result<Record, RecordFault> {
    let mut referee = reading.start(None, None);
    if !entries(text).any(|(_, line)| has_letters(line)) {
        let centre = referee.size().centre();
        play_pairs(text, centre, &mut referee)?;
        return Ok(referee.record());
    }
    let pasted = parse_pasted(text)?;
    referee.play_named(pasted.moves, reading.rows())?;
    let mut record = referee.record();
    record.result = pasted.result.or(record.result);
    record.note_swap2(pasted.swapped);
    Ok(record)
}

/// Reads one game as the protocol's coordinates.
pub(super) fn parse_coordinates(text: &str, reading: &GameReading) -> Result<Record, RecordFault> {
    let mut referee = reading.start(None, None);
    play_pairs(text, Point::new(0, 0), &mut referee)?;
    Ok(referee.record())
}

fn play_pairs(text: &str, origin: Point, referee: &mut LineReferee) -> Result<(), RecordFault> {
    let size = referee.size();
    for (_, line) in entries(text) {
        let pairs = pairs(line).ok_or_else(|| RecordFault::expected(Expectation::Offsets, line))?;
        FileLimit::Moves.check(pairs.len())?;
        for (x, y) in pairs {
            let point = size
                .point(x.saturating_add(origin.x() as i64), y.saturating_add(origin.y() as i64));
            referee
                .play(point.ok_or_else(|| RecordFault::off_board(&format!("{x},{y}"), size))?)?;
        }
    }
    Ok(())
}

/// Writes points as offsets from the centre.
pub fn format_offsets(points: &[Point], size: Size) -> String {
    let centre = size.centre();
    let offsets = points.iter().format_with(", ", |point, write| {
        let (x, y) = (point.x() as i64 - centre.x() as i64, point.y() as i64 - centre.y() as i64);
        write(&format_args!("{x},{y}"))
    });
    offsets.to_string()
}
