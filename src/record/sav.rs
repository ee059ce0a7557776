//! Yixin-Board's `.sav`: the height, the width and the number of moves, then `row column` lines.

use super::error::{BadRecord, RecordFault};
use super::model::Record;
use super::options::ReadOptions;
use super::replay::replay;
use super::text;
use crate::game::{Game, Size};

/// Whether a file starts like a `.sav`, with a lone number. No line of an offset list is one.
pub(super) fn begins(first_line: &str) -> bool {
    matches!(text::numbers(first_line).as_deref(), Some([_]))
}

pub(super) fn parse(text: &str, options: ReadOptions) -> Result<Record, BadRecord> {
    let mut lines = text::lines(text);
    let (_, [height]) = next(&mut lines, "the board's height")?;
    let (line, [width]) = next(&mut lines, "the board's width")?;
    let size = Size::new(width, height).map_err(|cause| RecordFault::from(cause).at(line))?;
    let (_, [count]) = next(&mut lines, "the number of moves")?;

    let mut game = Game::new(options.rule_for(None), size);
    for _ in 0..count {
        let (line, [row, column]) = next(&mut lines, "the row and column of a counted move")?;
        size.point(column, row)
            .ok_or_else(|| RecordFault::off_board(&format!("{row} {column}"), size))
            .and_then(|point| replay(&mut game, point))
            .map_err(|cause| cause.at(line))?;
    }
    match lines.next() {
        Some((line, extra)) => {
            Err(RecordFault::expected("no more moves than counted", extra).at(line))
        }
        None => Ok(Record { assumed: options.assumed(false, true), ..Record::from(&game) }),
    }
}

/// The next line's number, and the `N` numbers on it.
fn next<'a, const N: usize>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
    what: &'static str,
) -> Result<(usize, [i64; N]), BadRecord> {
    let (number, line) = lines.next().ok_or(RecordFault::EndsBefore(what))?;
    let values = text::numbers(line).and_then(|values| values.try_into().ok());
    Ok((number, values.ok_or_else(|| RecordFault::expected(what, line).at(number))?))
}
