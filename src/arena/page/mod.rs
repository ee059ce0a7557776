//! The report as one web page that needs nothing else.

use std::collections::BTreeMap;

use serde::Serialize;

use super::text::TableRows;
use super::{Elo, MergedMatches, Sprt, Standings, Termination};
use crate::game::{Game, Outcome, Rows, Rule, Size, format_pos};
use crate::viewer::{REPLAY_HTML, StandAlonePage};

/// The most points on a curve of Elo over time.
const CURVE_POINTS: usize = 300;

/// All that the page's script shows.
#[derive(Serialize)]
struct ReportPageData<'a> {
    names: Vec<&'a str>,
    boards: Vec<MatchBoard>,
    tables: [TableRows; 2],
    notes: Vec<String>,
    curves: Vec<EloCurve>,
    games: Vec<ListedGame<'a>>,
}

/// What one of the merged matches was played on.
#[derive(Serialize)]
struct MatchBoard {
    rule: &'static str,
    columns: usize,
    rows: usize,
    /// Whether row 1 is at the bottom.
    flipped: bool,
}

/// The lead of one engine over another, after so many of their games.
#[derive(Serialize)]
struct EloCurve {
    engines: [usize; 2],
    points: Vec<(u64, Elo)>,
}

/// One row of the list of games.
#[derive(Serialize)]
struct ListedGame<'a> {
    /// An index into [`ReportPageData::boards`].
    board: usize,
    number: usize,
    seats: [usize; 2],
    /// 0 for Black, 1 for White.
    winner: Option<usize>,
    ending: Termination,
    detail: Option<&'a str>,
    opening: usize,
    moves: String,
    five: String,
    ms: Vec<u64>,
}

/// The tables, the Elo over time and a viewer for each game.
pub fn page(merged: &MergedMatches, sprt: Option<Sprt>, rows: Rows) -> String {
    let (standings, curves) = curves(merged, sprt);
    let boards = merged.matches.iter().map(|m| (m.conditions.rule, m.conditions.size));
    let board = |(rule, size): (Rule, Size)| MatchBoard {
        rule: rule.name(),
        columns: size.width(),
        rows: size.height(),
        flipped: rows == Rows::Bottom,
    };
    let data = ReportPageData {
        names: standings.engines.iter().map(|engine| engine.name.as_str()).collect(),
        boards: boards.map(board).collect(),
        tables: [standings.table(), standings.cross_table()],
        notes: [standings.notes(), merged.warnings()].concat(),
        curves,
        games: listed_games(merged, &standings, rows),
    };
    let page = StandAlonePage {
        title: "Match report",
        style: include_str!("page.css"),
        body: &format!(include_str!("page.html"), replay = REPLAY_HTML),
        script: include_str!("page.js"),
    };
    page.render(&data)
}

fn curves(merged: &MergedMatches, sprt: Option<Sprt>) -> (Standings, Vec<EloCurve>) {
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
        EloCurve { engines, points: history.into_iter().rev().step_by(step).rev().collect() }
    };
    (standings, histories.into_iter().map(thin).collect())
}

fn listed_games<'a>(
    merged: &'a MergedMatches,
    standings: &Standings,
    rows: Rows,
) -> Vec<ListedGame<'a>> {
    let mut listed = Vec::new();
    for (board, played) in merged.matches.iter().enumerate() {
        let (rule, size) = (played.conditions.rule, played.conditions.size);
        let naming = rows.on(size);
        let five = |moves| match Game::from_moves(rule, size, moves).ok()?.outcome()? {
            Outcome::Five(_, row) => Some(format_pos(&naming.translate(row.clone()))),
            _ => None,
        };
        listed.extend(played.games.iter().map(|game| ListedGame {
            board,
            number: game.number,
            seats: standings.seats(game),
            winner: game.winning_colour().map(|colour| colour as usize),
            ending: game.ending,
            detail: game.detail.as_deref(),
            opening: game.opening,
            moves: format_pos(&naming.translate(game.moves.clone())),
            five: five(&game.moves).unwrap_or_default(),
            ms: game.micros.iter().map(|micros| micros.saturating_add(500) / 1000).collect(),
        }));
    }
    listed
}
