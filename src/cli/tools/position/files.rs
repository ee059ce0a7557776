//! Games from files, match folders and standard input.

use std::io::{self, Read};
use std::iter;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use crate::arena::{self, Conditions, PlayedGame};
use crate::game::{BadGame, Game, Rule, Size};
use crate::record::{self, GameCollection, GameResult, ReadOptions, Record};
use anyhow::{Context, anyhow, ensure};

use crate::cli::tools::output;

/// How to read a file, and which part of it to take.
#[derive(clap::Args)]
pub struct Selection {
    /// freestyle, standard, renju, caro or caro6 [default: the file's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, such as 20 or 20x15, unless a file states it [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// Take this game of a file that holds several, counting from 1
    #[arg(long, value_name = "N")]
    pub(super) game: Option<NonZeroUsize>,
    /// Stop after this many moves [default: all]
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
}

/// Whether a word is a file's name rather than moves. A missing file gets the error of a file.
pub fn names_file(word: &str) -> bool {
    word == "-" || word.contains(['.', '/', '\\']) || Path::new(word).exists()
}

impl Selection {
    pub fn given(&self) -> ReadOptions {
        ReadOptions { rule: self.rule, size: self.size, ..ReadOptions::default() }
    }

    /// All the games of a file, a match folder, or standard input for `-`. Warnings are printed.
    pub fn read(&self, path: &Path) -> anyhow::Result<Vec<Record>> {
        if path.is_dir() {
            return read_match(path, self.given());
        } else if path
            .file_name()
            .is_some_and(|name| crate::disk::MATCH_FILES.iter().any(|&file| name == file))
        {
            return read_match(&path.with_file_name("."), self.given());
        }
        let GameCollection { records, warnings } = if output::is_standard(path) {
            let mut bytes = Vec::new();
            io::stdin().take(record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            record::parse(bytes, self.given()).context("standard input")?
        } else {
            record::read(path, self.given())?
        };
        output::warn(warnings.iter().map(|warning| format!("{}: {warning}", path.display())));
        Ok(records)
    }

    /// Applies `--game` and `--move`. What is left is never empty, unless `records` was.
    pub fn select(&self, mut records: Vec<Record>) -> anyhow::Result<Vec<Record>> {
        if let Some(number) = self.game {
            let count = records.len();
            let chosen = records.into_iter().nth(number.get() - 1);
            records = vec![chosen.ok_or_else(|| anyhow!("no game {number}: the last is {count}"))?];
        }
        if let Some(moves) = self.moves {
            let longest = records.iter().map(|record| record.moves().len()).max().unwrap_or(0);
            ensure!(moves <= longest, "no move {moves}: the last is {longest}");
            records.iter_mut().for_each(|record| record.truncate(moves));
        }
        Ok(records)
    }
}

fn read_match(folder: &Path, given: ReadOptions) -> anyhow::Result<Vec<Record>> {
    let mut found = arena::load(folder)?;
    ensure!(!found.games.is_empty(), "{}: no game has been played yet", folder.display());
    found.games.sort_by_key(|played| played.number);
    let conditions =
        Conditions { rule: given.rule_for(Some(found.conditions.rule)), ..found.conditions };
    let record = |played: PlayedGame| {
        let number = played.number;
        record_of(played, &conditions)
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
