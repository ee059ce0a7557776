//! Yixin-Board's `.sav`: the height, the width and the number of moves, then `row column` lines.

use super::error::{BadRecord, Expectation, RecordFault, parse_size};
use super::model::Record;
use super::reading::GameReading;
use super::text;

/// Whether a file starts like a `.sav`, with a lone number. No line of an offset list is one.
pub(super) fn begins(first_line: &str) -> bool {
    matches!(text::numbers(first_line).as_deref(), Some([_]))
}

pub(super) fn parse(text: &str, reading: &GameReading) -> Result<Record, BadRecord> {
    let mut lines = text::lines(text);
    let (_, [height]) = next(&mut lines, Expectation::SavHeight)?;
    let (line, [width]) = next(&mut lines, Expectation::SavWidth)?;
    let size = parse_size(&format!("{width}x{height}")).map_err(|cause| cause.at(line))?;
    let (_, [count]) = next(&mut lines, Expectation::SavCount)?;

    let mut referee = reading.start(None, Some(size));
    for _ in 0..count {
        let (line, [row, column]) = next(&mut lines, Expectation::SavMove)?;
        size.point(column, row)
            .ok_or_else(|| RecordFault::off_board(&format!("{row} {column}"), size))
            .and_then(|point| referee.play(point))
            .map_err(|cause| cause.at(line))?;
    }
    match lines.next() {
        Some((line, extra)) => Err(RecordFault::expected(Expectation::SavEnd, extra).at(line)),
        None => Ok(referee.record()),
    }
}

/// The next line's number, and the `N` numbers on it.
fn next<'a, const N: usize>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
    what: Expectation,
) -> Result<(usize, [i64; N]), BadRecord> {
    let (number, line) = lines.next().ok_or(RecordFault::EndsBefore { what })?;
    let values = text::numbers(line).and_then(|values| values.try_into().ok());
    Ok((number, values.ok_or_else(|| RecordFault::expected(what, line).at(number))?))
}
