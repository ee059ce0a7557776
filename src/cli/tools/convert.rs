//! `convert`

use std::path::{Path, PathBuf};

use crate::record::{self, Format, GameResult, Record};
use anyhow::{Context, ensure};

use super::output;
use super::position::{Selection, names_file};

/// Convert games from one file format to another, or draw them
///
/// Reads psq, SGF, Yixin-Board's sav, pos and offset lists, and match folders. A file's format is
/// told from its contents.
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi convert game.psq --rule renju --to sgf")]
pub struct ConvertArgs {
    /// Game files, match folders, moves in pos notation, or - for standard input
    #[arg(required = true)]
    input: Vec<PathBuf>,
    /// psq, sgf, pos, offset, script, text, svg, pgn or csv [default: by the output's extension, or text]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Write to this file in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Take only the games that this player lost
    #[arg(long, value_name = "NAME")]
    lost_by: Option<String>,
    #[command(flatten)]
    selection: Selection,
}

pub fn run(args: ConvertArgs) -> anyhow::Result<()> {
    let output = args.output.as_deref();
    let format = match (args.to, output.and_then(Path::extension)) {
        (Some(format), _) => format,
        (None, None) => Format::Text,
        (None, Some(extension)) => extension.to_string_lossy().parse().context("give --to")?,
    };
    output::check(&args.input, &[(output, format.into())])?;
    let mut records = Vec::new();
    for input in &args.input {
        records.extend(read(input, &args.selection)?);
    }
    if let Some(name) = &args.lost_by {
        records.retain(|record| {
            matches!(record.result, Some(GameResult::Win(winner)) if record.players[!winner] == *name)
        });
        ensure!(!records.is_empty(), "no game was lost by a player called {name:?}");
    }
    output::write(output, &output::game_file(&args.selection.select(records)?, format))
}

fn read(input: &Path, selection: &Selection) -> anyhow::Result<Vec<Record>> {
    match input.to_str().filter(|word| !names_file(word)) {
        Some(moves) => {
            let typed = record::parse(moves, selection.given()).map_err(|fault| fault.cause);
            Ok(typed.with_context(|| format!("{moves} is neither a file nor a game"))?.records)
        }
        None => selection.read(input),
    }
}
