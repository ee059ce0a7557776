//! Opening and saving game files, as bytes and text: the caller reads and writes the disk.

use std::slice;

use serde::Serialize;

use super::refusal::Refusal;
use super::request::{ApiRequest, RecordedResult};
use super::view::GameView;
use crate::engine::Engine;
use crate::game::{Game, GameTree, Rows};
use crate::record::{self, Format, GameCollection, GameResult, ReadOptions, Record};

/// The `ending` of a record whose loser resigned.
const RESIGNATION: &str = "resignation";

/// The first game of a file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenedGame {
    /// The end of the game's main line.
    pub view: GameView,
    /// What the file says beyond the moves.
    pub notes: GameNotes,
    /// How many games the file has.
    pub games: usize,
    /// What was odd about the file, in English.
    pub warnings: Vec<String>,
}

/// What a file says about a game beyond its moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameNotes {
    /// The name of Black's player, or nothing.
    pub black: String,
    /// The name of White's player, or nothing.
    pub white: String,
    /// The comment after each number of moves, from none to all.
    pub comments: Vec<String>,
    /// How many of the first moves the players were given, as `review` takes it.
    pub given: usize,
    /// The result that the file states.
    pub result: Option<RecordedResult>,
    /// The game as SGF. Saving starts from it, and so keeps what no other field holds.
    pub source: String,
}

/// A game as a file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedGame {
    /// The contents of the file.
    pub text: String,
    /// What the format cannot hold, in English.
    pub warnings: Vec<String>,
}

/// Reads the first game of a file.
pub fn open(file: &[u8], request: &ApiRequest, engine: &Engine) -> Result<OpenedGame, Refusal> {
    let GameCollection { records, warnings } = record::parse(file, request.read_options())?;
    let record = &records[0];
    let named = request.rows.unwrap_or_default().on(record.tree.size()).translate(record.game());
    let view = GameView::new(&named.into(), engine)?;
    Ok(OpenedGame {
        view,
        notes: notes(record),
        games: records.len(),
        warnings: warnings.iter().map(ToString::to_string).collect(),
    })
}

fn notes(record: &Record) -> GameNotes {
    let [black, white] = record.players.clone();
    let annotations = record.game_nodes().into_iter().map(|node| record.tree.annotation(node));
    let recorded = |result| RecordedResult {
        winner: match result {
            GameResult::Win(colour) => Some(colour),
            GameResult::Draw => None,
        },
        resigned: record.ending == RESIGNATION,
    };
    GameNotes {
        black,
        white,
        comments: annotations.map(|annotation| annotation.comment.clone()).collect(),
        given: record.opening_length(),
        result: record.result.map(recorded),
        source: record::write(slice::from_ref(record), Format::Sgf).text().into(),
    }
}

/// Writes `game` as the main line of `source`. A result on the board outranks a `recorded` one.
pub fn save(
    game: &Game,
    format: Format,
    recorded: Option<RecordedResult>,
    source: &str,
    rows: Option<Rows>,
) -> Result<SavedGame, Refusal> {
    if format.is_binary() {
        return Err(Refusal::in_field("format", format!("{format} is no text: use export")));
    }
    let mut record = match source {
        "" => Record::from(GameTree::new(&game.start())),
        source => record::parse(source, ReadOptions::default())?.records.swap_remove(0),
    };
    record.rows = rows.unwrap_or_default();
    record.set_main_line(game);
    let stated = recorded.map(|result| result.winner.map_or(GameResult::Draw, GameResult::Win));
    let result = game.outcome().map(GameResult::from).or(stated);
    if result != record.result {
        let resigned = recorded.is_some_and(|result| result.resigned);
        record.set_result(result, if resigned { RESIGNATION } else { "" });
    }
    let written = record::write(&[record], format);
    Ok(SavedGame {
        text: written.text().into(),
        warnings: written.warnings.iter().map(ToString::to_string).collect(),
    })
}
