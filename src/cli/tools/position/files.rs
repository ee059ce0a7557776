//! Games from files, match folders and standard input, one at a time.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::match_folder::read_match;
use super::rows::RowsArg;
use crate::cli::tools::output;
use crate::disk::MATCH_FILES;
use crate::game::{Rule, Size};
use crate::record::{self, FileOddity, ListLayout, ReadOptions, ReadWarning, Record, RecordFile};

/// How to read a file, and which part of it to take.
#[derive(clap::Args)]
pub struct Selection {
    /// freestyle, standard, renju, caro or caro6 [default: the file's, or its format's usual one]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, such as 20 or 20x15, unless a file states it [default: 15]
    #[arg(long)]
    size: Option<Size>,
    #[command(flatten)]
    rows: RowsArg,
    /// Whether lines of moves are a list of games or one game [default: guessed, with a warning
    /// where it is in doubt]
    #[arg(long, value_parser = layout_parser())]
    layout: Option<ListLayout>,
    /// Take this game of a file that holds several, counting from 1
    #[arg(long, value_name = "N", value_parser = parse_game_number)]
    game: Option<NonZeroUsize>,
    /// Stop after this many moves [default: all]
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
}

fn parse_game_number(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "games are numbered from 1")
}

fn layout_parser() -> impl TypedValueParser<Value = ListLayout> {
    PossibleValuesParser::new(["list", "game"])
        .map(|name| if name == "list" { ListLayout::List } else { ListLayout::Game })
}

impl Selection {
    pub fn given(&self) -> ReadOptions {
        let Self { rule, size, layout, .. } = *self;
        ReadOptions { rule, size, layout, rows: self.rows.given(), ..ReadOptions::default() }
    }

    /// The game that `--game` asks for, counted from 0.
    pub fn game_index(&self) -> Option<usize> {
        self.game.map(|number| number.get() - 1)
    }

    /// Whether a rule, a size or a number of moves was given.
    pub fn changes_games(&self) -> bool {
        self.rule.is_some() || self.size.is_some() || self.moves.is_some()
    }

    /// Finds the games of a file, a match folder, or standard input for `-`.
    pub fn open(&self, path: &Path) -> anyhow::Result<GameSource> {
        let is_match_file = MATCH_FILES.iter().any(|name| path.ends_with(name));
        if path.is_dir() || is_match_file {
            let folder = if path.is_dir() { path } else { &path.with_file_name(".") };
            return Ok(GameSource::Records(
                path.display().to_string(),
                read_match(folder, self.given())?,
            ));
        }
        let (name, bytes) = read_input(path)?;
        self.open_bytes(name, bytes, None)
    }

    /// Finds the games in `bytes`, which messages call `name`. `--layout` outranks `layout`.
    pub fn open_bytes(
        &self,
        name: String,
        bytes: Vec<u8>,
        layout: Option<ListLayout>,
    ) -> anyhow::Result<GameSource> {
        let options = ReadOptions { layout: self.layout.or(layout), ..self.given() };
        let file = RecordFile::new(bytes, options).with_context(|| name.clone())?;
        warn(&name, file.warnings().to_vec());
        Ok(GameSource::File(name, Box::new(file)))
    }

    /// The games of moves that were typed. What is in doubt about them is printed.
    pub fn parse_typed(&self, moves: &str) -> Result<Vec<Record>, record::RecordFault> {
        let typed = record::parse(moves, self.given()).map_err(|fault| fault.cause)?;
        output::warn(typed.warnings);
        Ok(typed.records)
    }

    /// Fails if `--game` asks for more than the `count` games that there are.
    pub fn check_game(&self, count: usize) -> anyhow::Result<()> {
        let number = self.game.map_or(0, usize::from);
        ensure!(number <= count, "no game {number}: the last is {count}");
        Ok(())
    }

    /// Fails if `--move` asks for more moves than the `longest` game has.
    pub fn check_move(&self, longest: usize) -> anyhow::Result<()> {
        let moves = self.moves.unwrap_or(0);
        ensure!(moves <= longest, "no move {moves}: the last is {longest}");
        Ok(())
    }

    /// Applies `--move`, and returns how many moves the game had for [`Selection::check_move`].
    pub fn cut(&self, record: &mut Record) -> usize {
        let Some(moves) = self.moves else { return 0 };
        let length = record.moves().len();
        record.truncate(moves);
        length
    }

    /// Applies `--move` to the variations too, and returns how many moves the longest line had.
    pub fn cut_every_line(&self, record: &mut Record) -> usize {
        self.moves.map_or(0, |moves| record.truncate_every_line(moves))
    }
}

/// What to call an input in messages, and no more of its bytes than show that it is too long.
pub(super) fn read_input(path: &Path) -> anyhow::Result<(String, Vec<u8>)> {
    let is_standard = output::is_standard(path);
    let name = if is_standard { "standard input".to_owned() } else { path.display().to_string() };
    let mut bytes = Vec::new();
    let mut read =
        |from: &mut dyn Read| from.take(record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    let done = if is_standard {
        read(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| read(&mut file))
    };
    done.with_context(|| name.clone())?;
    Ok((name, bytes))
}

/// The games of one input, with its name. Reading them prints their warnings.
pub enum GameSource {
    File(String, Box<RecordFile>),
    /// The games of a match folder, or those that were typed.
    Records(String, Vec<Record>),
}

impl GameSource {
    pub fn name(&self) -> &str {
        let (Self::File(name, _) | Self::Records(name, _)) = self;
        name
    }

    /// How many games there are, good or bad.
    pub fn count(&self) -> usize {
        match self {
            Self::File(_, file) => file.count(),
            Self::Records(_, records) => records.len(),
        }
    }

    /// The game at `index`, counted from 0.
    pub fn game(&self, index: usize) -> anyhow::Result<Record> {
        match self {
            Self::File(name, file) => {
                let game = file.game(index).with_context(|| name.clone())?;
                warn(name, game.warnings);
                Ok(game.record)
            }
            Self::Records(_, records) => Ok(records[index].clone()),
        }
    }

    /// The first game that is good, with its index.
    pub fn first_good(&self) -> anyhow::Result<(usize, Record)> {
        let mut index = 0;
        if let Self::File(name, file) = self
            && file.count() > 1
        {
            let faults: Vec<_> = file.games().map_while(Result::err).collect();
            if faults.len() < file.count() {
                index = faults.len();
                warn(name, faults.into_iter().enumerate().map(|(at, fault)| fault.left_out(at)));
            }
        }
        Ok((index, self.game(index)?))
    }

    /// Gives `take` each good game with its index. Fails if there is none.
    pub fn for_each(&self, mut take: impl FnMut(usize, Record)) -> anyhow::Result<()> {
        match self {
            Self::File(name, file) => {
                let mut printer = WarningPrinter::new(name);
                file.for_each_game(take, |warning| printer.print(warning))
                    .with_context(|| name.clone())
            }
            Self::Records(_, records) => {
                records.iter().cloned().enumerate().for_each(|(index, record)| take(index, record));
                Ok(())
            }
        }
    }
}

/// Prints the warnings about the input of this name.
pub fn warn(name: &str, warnings: impl IntoIterator<Item = ReadWarning>) {
    let mut printer = WarningPrinter::new(name);
    warnings.into_iter().for_each(|warning| printer.print(warning));
}

/// Names every game that is left out. Of the other warnings it prints the first few, each once, and
/// counts the rest when it is dropped.
struct WarningPrinter<'a> {
    name: &'a str,
    printed: HashSet<String>,
    unprinted: usize,
}

impl<'a> WarningPrinter<'a> {
    fn new(name: &'a str) -> Self {
        Self { name, printed: HashSet::new(), unprinted: 0 }
    }

    fn print(&mut self, warning: ReadWarning) {
        let text = format!("{}: {warning}", self.name);
        if matches!(warning.cause, FileOddity::GameLeftOut { .. }) {
            output::warn([text]);
        } else if self.printed.len() == output::MAX_WARNINGS {
            self.unprinted += 1;
        } else if self.printed.insert(text.clone()) {
            output::warn([text]);
        }
    }
}

impl Drop for WarningPrinter<'_> {
    fn drop(&mut self) {
        output::warn((self.unprinted > 0).then(|| format!("and {} more", self.unprinted)));
    }
}
