//! The report as one web page that needs nothing else.

use std::collections::BTreeMap;

use serde::Serialize;

use super::text::Rows;
use super::{Elo, Ending, Merged, Sprt, Standings};
use crate::game::{Game, Outcome, Rule, Size, format_pos};

/// The most points on a curve of Elo over time.
const CURVE_POINTS: usize = 300;

/// All that the page's script shows.
#[derive(Serialize)]
struct Data<'a> {
    names: Vec<&'a str>,
    boards: Vec<Board>,
    tables: [Rows; 2],
    notes: Vec<String>,
    curves: Vec<Curve>,
    games: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Board {
    rule: &'static str,
    width: usize,
    height: usize,
}

/// The lead of one engine over another, after so many of their games.
#[derive(Serialize)]
struct Curve {
    engines: [usize; 2],
    points: Vec<(u64, Elo)>,
}

#[derive(Serialize)]
struct Row<'a> {
    board: usize,
    number: usize,
    seats: [usize; 2],
    /// 0 for Black, 1 for White.
    winner: Option<usize>,
    ending: Ending,
    detail: Option<&'a str>,
    opening: usize,
    moves: String,
    five: String,
    ms: Vec<u64>,
}

/// The tables, the Elo over time and a viewer for each game.
pub fn page(merged: &Merged, sprt: Option<Sprt>) -> String {
    let (standings, curves) = curves(merged, sprt);
    let boards = merged.matches.iter().map(|m| (m.conditions.rule, m.conditions.size));
    let board = |(rule, size): (Rule, Size)| Board {
        rule: rule.name(),
        width: size.width(),
        height: size.height(),
    };
    let data = Data {
        names: standings.engines.iter().map(|engine| engine.name.as_str()).collect(),
        boards: boards.map(board).collect(),
        tables: [standings.table(), standings.cross_table()],
        notes: [standings.notes(), merged.warnings()].concat(),
        curves,
        games: rows(merged, &standings),
    };
    // With no `<` in it, no name can end the script element that holds the data.
    let json = serde_json::to_string(&data).expect("it is plain data").replace('<', r"\u003c");
    format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        data = json
    )
}

fn curves(merged: &Merged, sprt: Option<Sprt>) -> (Standings, Vec<Curve>) {
    let mut histories: BTreeMap<[usize; 2], Vec<(u64, Elo)>> = BTreeMap::new();
    let standings = merged.replay(sprt, |game, standings| {
        let mut engines = standings.seats(game);
        engines.sort_unstable();
        if let Some(tally) = standings.between(engines[0], engines[1])
            && game.number.is_multiple_of(2)
        {
            histories.entry(engines).or_default().push((tally.games(), tally.elo()));
        }
    });
    let thin = |(engines, history): (_, Vec<_>)| {
        let step = history.len().div_ceil(CURVE_POINTS);
        Curve { engines, points: history.into_iter().rev().step_by(step).rev().collect() }
    };
    (standings, histories.into_iter().map(thin).collect())
}

fn rows<'a>(merged: &'a Merged, standings: &Standings) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for (board, played) in merged.matches.iter().enumerate() {
        let (rule, size) = (played.conditions.rule, played.conditions.size);
        let five = |moves| match Game::from_moves(rule, size, moves).ok()?.outcome()? {
            Outcome::Five(_, row) => Some(format_pos(row)),
            _ => None,
        };
        rows.extend(played.games.iter().map(|game| Row {
            board,
            number: game.number,
            seats: standings.seats(game),
            winner: game.winning_colour().map(|colour| colour as usize),
            ending: game.ending,
            detail: game.detail.as_deref(),
            opening: game.opening,
            moves: format_pos(&game.moves),
            five: five(&game.moves).unwrap_or_default(),
            ms: game.micros.iter().map(|micros| micros.saturating_add(500) / 1000).collect(),
        }));
    }
    rows
}
