//! Opening and saving game files. The browser reads and writes the disk; the server sees only bytes.

use std::slice;

use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use super::table::{Sheet, Side, Table};
use super::view::View;
use crate::engine::Settings;
use crate::game::{Colour, GameTree};
use crate::record::{self, Format, GameCollection, GameResult, ReadOptions, Record};

/// The `ending` of a record whose loser resigned.
const RESIGNATION: &str = "resignation";

#[derive(Serialize)]
pub struct Opened {
    view: View,
    notes: Notes,
    games: usize,
    warnings: Vec<String>,
}

/// What a file says beyond the moves.
#[derive(Serialize)]
struct Notes {
    black: String,
    white: String,
    comments: Vec<String>,
    result: Option<Decision>,
    /// The game as SGF, so that what the page does not show is still there when it is saved.
    source: String,
}

/// A result, which the board need not show.
#[derive(Serialize, Deserialize)]
struct Decision {
    winner: Option<Side>,
    resigned: bool,
}

/// Reads the first game of a file. `rule` and `size` serve where the file names none.
pub fn open(bytes: &[u8], rule: &str, size: &str, settings: &Settings) -> Result<Opened, Refusal> {
    let given = ReadOptions {
        usual_rule: rule.parse()?,
        usual_size: size.parse()?,
        ..ReadOptions::default()
    };
    let GameCollection { records, warnings } = record::parse(bytes, given)?;
    let record = &records[0];
    let [black, white] = record.players.clone();
    let said = record.game_nodes().into_iter().map(|node| record.tree.annotation(node));
    let winner = |verdict| match verdict {
        GameResult::Win(colour) => Some(colour.into()),
        GameResult::Draw => None,
    };
    let resigned = record.ending == RESIGNATION;
    let notes = Notes {
        black,
        white,
        comments: said.map(|said| said.comment.clone()).collect(),
        result: record.result.map(|verdict| Decision { winner: winner(verdict), resigned }),
        source: record::write(slice::from_ref(record), Format::Sgf).text,
    };
    let view = View::new(&record.game().into(), settings)?;
    Ok(Opened { view, notes, games: records.len(), warnings })
}

#[derive(Deserialize)]
pub struct Saving {
    format: String,
    game: Sheet,
    result: Option<Decision>,
    source: String,
}

#[derive(Serialize)]
pub struct Saved {
    text: String,
    warnings: Vec<String>,
}

pub fn save(saving: &Saving) -> Result<Saved, Refusal> {
    let game = Table::new(&saving.game, None)?.whole;
    let mut record = match saving.source.as_str() {
        "" => Record::from(GameTree::new(&game.start())),
        source => record::parse(source, ReadOptions::default())?.records.swap_remove(0),
    };
    record.set_main_line(&game);
    let result = match (game.outcome(), &saving.result) {
        (Some(outcome), _) => Some(outcome.into()),
        (None, Some(decision)) => {
            Some(decision.winner.map(Colour::from).map_or(GameResult::Draw, GameResult::Win))
        }
        (None, None) => None,
    };
    if result != record.result {
        let resigned = saving.result.as_ref().is_some_and(|decision| decision.resigned);
        record.set_result(result, if resigned { RESIGNATION } else { "" });
    }
    let written = record::write(&[record], saving.format.parse()?);
    Ok(Saved { text: written.text, warnings: written.warnings })
}
