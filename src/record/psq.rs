//! Piskvork's `.psq`: a header, an `x,y,ms` line for each move counted from 1, and a trailer.
//!
//! Piskvork's trailer is two names and a status, or the status alone. Gomocup's judge adds a line
//! `result,tournament`.

use std::fmt::{self, Write};
use std::time::Duration;

use super::error::{BadRecord, RecordFault};
use super::model::{GameResult, Record};
use super::options::ReadOptions;
use super::replay::replay;
use super::text::{self, one_line};
use crate::game::{Colour, Game, Rule, Size};

const MAGIC: &str = "Piskvorky";

pub(super) fn begins(first_line: &str) -> bool {
    first_line.get(..MAGIC.len()).is_some_and(|word| word.eq_ignore_ascii_case(MAGIC))
}

pub(super) fn parse(text: &str, options: ReadOptions) -> Result<Record, BadRecord> {
    let mut lines = text::lines(text);
    let (number, header) = lines.next().ok_or(RecordFault::Empty)?;
    let (size, second_began) = parse_header(header).map_err(|cause| cause.at(number))?;
    let trailer =
        PsqTrailer::parse(lines.clone().skip_while(|(_, line)| parse_move(line).is_some()))?;

    let mut game = Game::new(options.rule_for(trailer.rule), size);
    let mut times = Vec::new();
    for (number, (x, y, time)) in lines.map_while(|(n, line)| Some((n, parse_move(line)?))) {
        let point = size
            .point(x.saturating_sub(1), y.saturating_sub(1))
            .ok_or_else(|| RecordFault::off_board(&format!("{x},{y}"), size).at(number))?;
        replay(&mut game, point).map_err(|cause| cause.at(number))?;
        times.push(time);
    }

    let mut record = Record::from(&game);
    record.set_times(times);
    record.assumed = options.assumed(trailer.rule.is_some(), true);
    record.players = trailer.names.map(str::to_owned);
    if second_began {
        record.players.reverse();
    }
    record.ending = trailer.ending.to_owned();
    let stated = trailer.result.and_then(|code| results(&record).get(code).copied());
    record.result = record.result.or(stated);
    Ok(record)
}

/// The size, and whether the second of the named players had Black.
fn parse_header(header: &str) -> Result<(Size, bool), RecordFault> {
    let mut fields = header[MAGIC.len()..].split(',').map(str::trim);
    let size = fields.next().unwrap_or_default().parse()?;
    Ok((size, fields.nth(1) == Some("1")))
}

fn parse_move(line: &str) -> Option<(i64, i64, Duration)> {
    match *text::numbers(line)? {
        [x, y] => Some((x, y, Duration::ZERO)),
        [x, y, millis] => Some((x, y, Duration::from_millis(millis.try_into().unwrap_or(0)))),
        _ => None,
    }
}

/// What the judge's results 0, 1 and 2 mean. A 1 is a win for the first to move after the opening.
fn results(record: &Record) -> [GameResult; 3] {
    let first = Colour::ALL[record.opening_length() % 2];
    [GameResult::Draw, GameResult::Win(first), GameResult::Win(!first)]
}

#[derive(Default)]
struct PsqTrailer<'a> {
    names: [&'a str; 2],
    ending: &'static str,
    result: Option<usize>,
    rule: Option<Rule>,
}

impl<'a> PsqTrailer<'a> {
    fn parse(lines: impl Iterator<Item = (usize, &'a str)> + Clone) -> Result<Self, BadRecord> {
        // Taking a damaged move for the trailer would shorten the game in silence.
        if let Some((number, first)) = lines.clone().next() {
            let is_timed_move = |line| text::numbers(line).is_some_and(|all| all.len() == 3);
            if numbered(first).is_some() || lines.clone().any(|(_, line)| is_timed_move(line)) {
                return Err(RecordFault::expected("a move, such as 8,8,0", first).at(number));
            }
        }
        let lines: Vec<&str> = lines.map(|(_, line)| line).take(4).collect();
        let (names, rest) = match lines[..] {
            [black, white, ref rest @ ..] if black != "-1" => ([black, white], rest),
            ref rest => ([""; 2], rest),
        };
        let ending = match rest.first() {
            Some(&"15") => "time",
            Some(&"-2") => "engine error",
            _ => "",
        };
        let (result, tournament) = rest.get(1).and_then(|line| numbered(line)).unzip();
        Ok(Self { names, ending, result, rule: tournament.and_then(tournament_rule) })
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
    match results(record).into_iter().position(|result| Some(result) == record.result) {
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
