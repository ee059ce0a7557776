//! `convert`

use std::iter;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use wuzi::arena::{self, Conditions, Played};
use wuzi::game::{BadGame, Game};
use wuzi::record::{self, Format, Given, Record, Verdict};

use super::output;
use super::position::{Selection, names_file};

/// Convert games from one file format to another, or draw them
///
/// Reads psq, SGF, Yixin-Board's sav, pos and offset lists, and match folders. A file's format is
/// told from its contents.
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi convert game.psq --rule renju --to sgf")]
pub struct Args {
    /// Game files, match folders, moves in pos notation, or - for standard input
    #[arg(required = true)]
    input: Vec<PathBuf>,
    /// psq, sgf, pos, offset, script, text or svg [default: by the output's extension, or text]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Write to this file in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let output = args.output.as_deref();
    let format = match (args.to, output.and_then(Path::extension)) {
        (Some(format), _) => format,
        (None, None) => Format::Text,
        (None, Some(extension)) => extension.to_string_lossy().parse().context("give --to")?,
    };
    let mut records = Vec::new();
    for input in &args.input {
        for file in arena::FILES.map(|name| input.join(name)).iter().chain([input]) {
            output::check_distinct(file, output)?;
        }
        records.extend(read(input, &args.selection)?);
    }
    let written = record::write(&args.selection.select(records)?, format);
    output::warn(&written.warnings);
    output::write(output, &written.text)
}

fn read(input: &Path, selection: &Selection) -> anyhow::Result<Vec<Record>> {
    if input.is_dir() {
        return read_match(input, selection.given());
    }
    if input.file_name().is_some_and(|name| arena::FILES.iter().any(|&file| name == file)) {
        return read_match(&input.with_file_name("."), selection.given());
    }
    match input.to_str().filter(|word| !names_file(word)) {
        Some(moves) => {
            let typed = record::parse(moves, selection.given()).map_err(|fault| fault.cause);
            Ok(typed.with_context(|| format!("{moves} is neither a file nor a game"))?.records)
        }
        None => selection.read(input),
    }
}

fn read_match(folder: &Path, given: Given) -> anyhow::Result<Vec<Record>> {
    let mut found = arena::load(folder)?;
    ensure!(!found.games.is_empty(), "{}: no game has been played yet", folder.display());
    found.games.sort_by_key(|played| played.number);
    let conditions =
        Conditions { rule: given.rule_for(Some(found.conditions.rule)), ..found.conditions };
    let record = |played: Played| {
        let number = played.number;
        record_of(played, &conditions)
            .with_context(|| format!("{}: game {number}", folder.display()))
    };
    found.games.into_iter().map(record).collect()
}

fn record_of(played: Played, conditions: &Conditions) -> Result<Record, BadGame> {
    let game = Game::from_moves(conditions.rule, conditions.size, &played.moves)?;
    let mut record = Record {
        result: Some(played.winning_colour().map_or(Verdict::Draw, Verdict::Win)),
        ending: played.ending.to_string(),
        players: [played.black, played.white],
        ..Record::from(&game)
    };
    // Rounded up, since the files count milliseconds and take no time to mean an opening stone.
    let times = played.micros.iter().map(|micros| Duration::from_millis(micros.div_ceil(1000)));
    for (step, time) in iter::zip(record.moves.iter_mut().skip(played.opening), times) {
        step.time = time;
    }
    Ok(record)
}
