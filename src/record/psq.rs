//! Piskvork's `.psq`: a header, an `x,y,ms` line for each move counted from 1, and a trailer.
//!
//! Piskvork's trailer is two names and a status, or the status alone. Gomocup's judge adds a line
//! `result,tournament`. The older `.rec` has the two names first, and counts from 0.

use std::fmt::{self, Write};
use std::time::Duration;

use super::error::{BadRecord, Expectation, RecordFault, parse_size};
use super::model::{GameResult, Record};
use super::reading::{GameReading, LineReferee};
use super::text::{self, one_line};
use super::warning::FileOddity;
use crate::game::{Colour, Rule, Size, parse_moves};

const MAGIC: &str = "Piskvorky";

pub(super) fn parse(text: &str, reading: &mut GameReading) -> Result<Record, BadRecord> {
    let mut lines = text::lines(without_cut_move(text, reading));
    let (number, header) = lines.next().ok_or(RecordFault::Empty)?;
    let (size, second_began) = parse_header(header).map_err(|cause| cause.at(number))?;
    let trailer = PsqTrailer::parse(lines.clone())?;
    let mut record = trailer.record(lines, 1, reading.start(trailer.rule, Some(size)))?;
    if second_began {
        record.players.reverse();
    }
    Ok(record)
}

/// Whether a text begins like a `.rec`, with two names and then a timed move.
pub(super) fn begins_rec(text: &str) -> bool {
    let lines: Vec<_> = text::lines(text).map(|(_, line)| line).take(3).collect();
    let is_name = |line: &str| {
        !line.contains('#') && text::numbers(line).is_none() && parse_moves(line).is_err()
    };
    matches!(lines[..], [black, white, first] if is_name(black) && is_name(white) && is_timed_move(first))
}

pub(super) fn parse_rec(text: &str, reading: &mut GameReading) -> Result<Record, BadRecord> {
    let mut lines = text::lines(without_cut_move(text, reading));
    let names = [(); 2].map(|()| lines.next().unwrap_or_default().1);
    let trailer = PsqTrailer { names, ..PsqTrailer::parse(lines.clone())? };
    trailer.record(lines, 0, reading.start(None, None))
}

/// Drops the half of a move that a file ends in, and warns of it. A whole file ends in a status.
fn without_cut_move<'a>(text: &'a str, reading: &mut GameReading) -> &'a str {
    let Some((whole, last)) = text.trim_end().rsplit_once('\n') else { return text };
    let previous = whole.rsplit('\n').next().unwrap_or_default();
    let lacks_line_end = !text.ends_with('\n');
    let is_cut = match text::numbers(last).as_deref() {
        Some(&[x]) if x > 0 && last.matches(',').count() == 1 => true,
        Some([..=0 | 15]) => false,
        Some([_] | [_, _] | [_, _, _]) => lacks_line_end,
        _ => false,
    };
    if !is_cut || !is_timed_move(previous) {
        return text;
    }
    reading.warn(FileOddity::CutShort.at(text::count_line_ends(whole) + 2));
    // A comma after the row shows that its digits are all there.
    if last.matches(',').count() == 2 { text } else { whole }
}

/// The size, and whether the second of the named players had Black.
fn parse_header(header: &str) -> Result<(Size, bool), RecordFault> {
    let mut fields = header.get(MAGIC.len()..).unwrap_or_default().split(',').map(str::trim);
    let size = parse_size(fields.next().unwrap_or_default())?;
    Ok((size, fields.nth(1) == Some("1")))
}

fn parse_move(line: &str) -> Option<(i64, i64, Duration)> {
    match *text::numbers(line)? {
        [x, y] => Some((x, y, Duration::ZERO)),
        [x, y, millis] => Some((x, y, Duration::from_millis(millis.try_into().unwrap_or(0)))),
        _ => None,
    }
}

fn is_timed_move(line: &str) -> bool {
    text::numbers(line).is_some_and(|all| all.len() == 3)
}

/// What the judge's results 0, 1 and 2 mean. A 1 is a win for the first to move after the opening.
fn results(opening_length: usize) -> [GameResult; 3] {
    let first = Colour::ALL[opening_length % 2];
    [GameResult::Draw, GameResult::Win(first), GameResult::Win(!first)]
}

struct PsqTrailer<'a> {
    names: [&'a str; 2],
    /// How the side to move forfeited the game, if it did.
    forfeit: &'static str,
    result: Option<usize>,
    rule: Option<Rule>,
    /// Whether the tournament is just a rule's name in lower case, as [`write`] gives it.
    is_ours: bool,
}

impl<'a> PsqTrailer<'a> {
    /// Reads what follows the moves at the head of `lines`.
    fn parse(lines: impl Iterator<Item = (usize, &'a str)> + Clone) -> Result<Self, BadRecord> {
        let lines = lines.skip_while(|(_, line)| parse_move(line).is_some());
        // Taking a damaged move for the trailer would shorten the game in silence.
        if let Some((number, first)) = lines.clone().next()
            && (numbered(first).is_some() || lines.clone().any(|(_, line)| is_timed_move(line)))
        {
            return Err(RecordFault::expected(Expectation::PsqMove, first).at(number));
        }
        let lines: Vec<&str> = lines.map(|(_, line)| line).take(4).collect();
        let (names, rest) = match lines[..] {
            [black, white, ref rest @ ..] if black != "-1" => ([black, white], rest),
            ref rest => ([""; 2], rest),
        };
        let forfeit = match rest.first() {
            Some(&"15") => "time",
            Some(&"-2") => "engine error",
            _ => "",
        };
        let (result, tournament) = rest.get(1).and_then(|line| numbered(line)).unzip();
        let rule = tournament.and_then(tournament_rule);
        Ok(Self { names, forfeit, result, rule, is_ours: rule.map(Rule::name) == tournament })
    }

    /// Plays the moves at the head of `lines`, whose corner is `origin`, and adds the trailer.
    fn record<'b>(
        &self,
        lines: impl Iterator<Item = (usize, &'b str)>,
        origin: i64,
        mut referee: LineReferee,
    ) -> Result<Record, BadRecord> {
        let (size, mut times) = (referee.size(), Vec::new());
        for (number, (x, y, time)) in lines.map_while(|(n, line)| Some((n, parse_move(line)?))) {
            size.point(x.saturating_sub(origin), y.saturating_sub(origin))
                .ok_or_else(|| RecordFault::off_board(&format!("{x},{y}"), size))
                .and_then(|point| referee.play(point))
                .map_err(|cause| cause.at(number))?;
            times.push(time);
        }
        // If no move took any time, the judge's game ended at the first move after its opening.
        let untimed = if self.is_ours { 0 } else { times.len() };
        let opening_length = times.iter().position(|time| !time.is_zero()).unwrap_or(untimed);
        let stated = self.result.and_then(|code| results(opening_length).get(code).copied());
        let winner = !referee.game.position().to_move();
        let by_forfeit = (!self.forfeit.is_empty()).then_some(GameResult::Win(winner));

        let mut record = referee.record();
        record.set_times(times);
        record.players = self.names.map(str::to_owned);
        record.ending = self.forfeit.to_owned();
        record.result = record.result.or(stated).or(by_forfeit);
        Ok(record)
    }
}

/// Splits a line that starts with a number and a comma.
fn numbered(line: &str) -> Option<(usize, &str)> {
    let (number, rest) = line.split_once(',')?;
    Some((number.trim().parse().ok()?, rest.trim()))
}

/// Gomocup names its leagues after their rules, as in `Renju` or `Standard1`.
fn tournament_rule(tournament: &str) -> Option<Rule> {
    let name = tournament.to_ascii_lowercase();
    Rule::ALL.into_iter().rev().find(|rule| name.starts_with(rule.name()))
}

/// Writes the judge's trailer for a game with a result, and else that of a manual save.
pub(super) fn write(out: &mut String, record: &Record) -> fmt::Result {
    let size = record.tree.size();
    writeln!(out, "{MAGIC} {}x{}, 11:11, 0", size.width(), size.height())?;
    for (point, time) in record.timed_moves().map_while(|(it, time)| Some((it.point()?, time))) {
        writeln!(out, "{},{},{}", point.x() + 1, point.y() + 1, time.as_millis())?;
    }
    if record.players.iter().any(|name| !name.is_empty()) {
        for colour in Colour::ALL {
            writeln!(out, "{}", name_line(&record.players[colour], colour))?;
        }
    }
    writeln!(out, "-1")?;
    match results(record.opening_length())
        .into_iter()
        .position(|result| Some(result) == record.result)
    {
        Some(code) => writeln!(out, "{code},{}", record.tree.rule()),
        None => Ok(()),
    }
}

/// A name that no reader can take for a move or a status.
fn name_line(name: &str, colour: Colour) -> String {
    match one_line(name) {
        name if name.is_empty() => colour.to_string(),
        name if numbered(&name).is_some() || text::numbers(&name).is_some() => {
            format!("\"{name}\"")
        }
        name => name,
    }
}
