//! `convert`

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};

use crate::game::Rows;
use crate::record::{Format, GameResult, Record, RecordFault, RecordWriter};
use anyhow::{Context, bail, ensure};
use itertools::Itertools;
use tempfile::SpooledTempFile;

use super::output;
use super::position::{GameSource, Selection, are_one_game, names_file};

/// An output longer than this waits on the disk, and not in memory, until it is known to be whole.
const SPOOL_BYTES: usize = 32 << 20;

/// Convert games from one file format to another, or draw them
///
/// Reads SGF, Piskvork's psq and rec, Yixin-Board's sav, RenLib's lib, pos and bdt, renju.net's rif,
/// PlayOK's text, the Chinese contest format, pos and offset lists, pasted moves, and match folders.
/// A file's format is told from its contents.
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi convert game.psq --rule renju --to sgf")]
pub struct ConvertArgs {
    /// Game files, match folders, moves in pos notation, or - for standard input
    #[arg(required = true)]
    input: Vec<PathBuf>,
    /// psq, sgf, lib, pos, offset, script, text, svg, pgn or csv [default: by the output's extension, or text]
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
    let is_printed = output.is_none_or(output::is_standard);
    let would_garble = format.is_binary() && is_printed && io::stdout().is_terminal();
    ensure!(!would_garble, "{format} is not text: give -o FILE");

    let mut conversion = Conversion::new(&args, format);
    for inputs in
        args.input.chunk_by(|a, b| are_one_game(&a.to_string_lossy(), &b.to_string_lossy()))
    {
        let source = if inputs[0].to_str().is_some_and(|word| !names_file(word)) {
            let moves = inputs.iter().map(|word| word.display()).join(" ");
            let typed = args.selection.parse_typed(&moves);
            let records = typed.map_err(|fault| typing_error(&moves, fault))?;
            GameSource::Records(moves, records)
        } else {
            args.selection.open(&inputs[0])?
        };
        conversion.add_source(&source)?;
    }
    conversion.finish()
}

/// Words that do not even name points may be a file's name, misspelt.
fn typing_error(words: &str, fault: RecordFault) -> anyhow::Error {
    let context = match fault {
        RecordFault::Taken { .. }
        | RecordFault::MoveOffBoard { .. }
        | RecordFault::GameOver { .. }
        | RecordFault::BadMoveNumber { .. } => words.to_owned(),
        _ => format!("{words} is neither a file nor a game"),
    };
    anyhow::Error::new(fault).context(context)
}

/// Passes the games that are asked for to the writer, one at a time.
struct Conversion<'a> {
    args: &'a ConvertArgs,
    format: Format,
    writer: RecordWriter,
    spool: io::Result<SpooledTempFile>,
    /// How many games there have been for `--game` to count.
    count: usize,
    /// The most moves that a game had before `--move` cut it.
    longest: usize,
    notes: BTreeSet<String>,
}

impl<'a> Conversion<'a> {
    fn new(args: &'a ConvertArgs, format: Format) -> Self {
        let (writer, spool) = (RecordWriter::new(format), Ok(SpooledTempFile::new(SPOOL_BYTES)));
        Self { args, format, writer, spool, count: 0, longest: 0, notes: BTreeSet::new() }
    }

    fn add_source(&mut self, source: &GameSource) -> anyhow::Result<()> {
        let wanted = self.args.selection.game_index();
        if let (Some(wanted), None) = (wanted, &self.args.lost_by) {
            // Bad games keep their numbers, and no other game has to be read.
            let index = wanted.checked_sub(self.count).filter(|&index| index < source.count());
            self.count += source.count();
            return index.map_or(Ok(()), |index| source.game(index).map(|record| self.add(record)));
        }
        source.for_each(|_, record| {
            if self.args.lost_by.as_ref().is_none_or(|name| is_lost_by(&record, name)) {
                if wanted.is_none_or(|wanted| wanted == self.count) {
                    self.add(record);
                }
                self.count += 1;
            }
        })
    }

    fn add(&mut self, mut record: Record) {
        self.longest = self.longest.max(match self.format {
            Format::Sgf | Format::Lib => self.args.selection.cut_every_line(&mut record),
            _ => self.args.selection.cut(&mut record),
        });
        self.notes.extend(record.assumption_warning(self.format));
        let is_custom = record.rows == Rows::Bottom && self.args.selection.given().rows.is_none();
        if is_custom && matches!(self.format, Format::Pos | Format::Pgn | Format::Csv) {
            self.notes.insert(
                "rows are counted from the bottom, as in the input: read the output with --rows \
                 bottom, or write it with --rows top"
                    .to_owned(),
            );
        }
        self.writer.add(&record);
        if let Ok(spool) = &mut self.spool
            && self.writer.ready_bytes() >= 1 << 20
            && let Err(error) = spool.write_all(&self.writer.take_bytes())
        {
            self.spool = Err(error);
        }
    }

    fn finish(self) -> anyhow::Result<()> {
        if let (Some(name), 0) = (&self.args.lost_by, self.count) {
            bail!("no game was lost by a player called {name:?}");
        }
        self.args.selection.check_game(self.count)?;
        self.args.selection.check_move(self.longest)?;
        let written = self.writer.finish();
        if let (0, Some(reason)) = (written.games, written.warnings.first()) {
            bail!("{reason}");
        }
        let mut spool = self.spool.context("cannot keep the output in the temporary folder")?;
        spool.rewind()?;
        output::warn(written.warnings.iter().map(ToString::to_string).chain(self.notes));
        output::write_from(self.args.output.as_deref(), &mut spool.chain(&*written.bytes))
    }
}

fn is_lost_by(record: &Record, name: &str) -> bool {
    matches!(record.result, Some(GameResult::Win(winner)) if record.players[!winner] == name)
}
