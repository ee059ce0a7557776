//! The games of a match folder, as records.

use std::iter;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};

use crate::arena::{self, Conditions, PlayedGame};
use crate::game::{BadGame, Game};
use crate::record::{GameResult, ReadOptions, Record};

pub fn read_match(folder: &Path, given: ReadOptions) -> anyhow::Result<Vec<Record>> {
    let mut found = arena::load(folder)?;
    ensure!(!found.games.is_empty(), "{}: no game has been played yet", folder.display());
    found.games.sort_by_key(|played| played.number);
    let conditions =
        Conditions { rule: given.rule_for(Some(found.conditions.rule)), ..found.conditions };
    let record = |played: PlayedGame| {
        let number = played.number;
        record_of(played, &conditions)
            .map(|record| Record { rows: given.rows.unwrap_or_default(), ..record })
            .with_context(|| format!("{}: game {number}", folder.display()))
    };
    found.games.into_iter().map(record).collect()
}

fn record_of(played: PlayedGame, conditions: &Conditions) -> Result<Record, BadGame> {
    let game = Game::from_moves(conditions.rule, conditions.size, &played.moves)?;
    let mut record = Record {
        result: Some(played.winning_colour().map_or(GameResult::Draw, GameResult::Win)),
        ending: played.ending.to_string(),
        players: [played.black, played.white],
        ..Record::from(&game)
    };
    // Rounded up, since the files count milliseconds and take no time to mean an opening stone.
    let times = played.micros.iter().map(|micros| Duration::from_millis(micros.div_ceil(1000)));
    record.set_times(iter::repeat_n(Duration::ZERO, played.opening).chain(times));
    Ok(record)
}
