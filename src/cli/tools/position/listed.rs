//! The positions of `--file`: puzzles, or the last position of each game of a game file.

use std::path::Path;

use anyhow::{Context, ensure};

use super::{GameInput, PositionArgs, check_unfinished};
use crate::cli::tools::output;
use crate::game::{GameTree, Rule};
use crate::record::{self, Record};
use crate::solve::{self, Puzzle, WinKind};

/// The arguments that give one position, and so cannot go with `--file`.
pub const ONE_POSITION: [&str; 5] = ["source", "black", "white", "to_move", "game"];

/// A position of a list, with the kind of win that it is said to hold, if it is a puzzle.
pub type ListedPosition = (GameInput, Option<WinKind>);

impl PositionArgs {
    /// The unfinished positions of a file, or of standard input for `-`. Never empty.
    pub fn listed(&self, path: &Path) -> anyhow::Result<Vec<ListedPosition>> {
        let source = if path.is_dir() {
            self.selection.open(path)?
        } else {
            let (name, bytes) = super::files::read_input(path)?;
            let text = record::decode(&bytes).with_context(|| name.clone())?;
            if holds_puzzles(&text) {
                return self.puzzles(&text).context(name);
            }
            self.selection.open_bytes(name, bytes, Some(record::ListLayout::List))?
        };
        let (mut positions, mut finished) = (Vec::new(), Vec::new());
        source.for_each(|index, mut record| {
            self.selection.cut(&mut record);
            let source = format!("{}, game {}", source.name(), index + 1);
            match check_unfinished(&record) {
                Ok(()) => positions.push((GameInput { source, record }, None)),
                Err(cause) => finished.push(format!("{source} is left out: {cause}")),
            }
        })?;
        output::warn(finished);
        ensure!(!positions.is_empty(), "{}: every game is over", source.name());
        Ok(positions)
    }

    fn puzzles(&self, text: &str) -> anyhow::Result<Vec<ListedPosition>> {
        ensure!(
            !self.selection.changes_games(),
            "puzzles state their own positions, so --file cannot be used with --rule, --size or --move"
        );
        let rows = self.selection.given().rows.unwrap_or_default();
        let listed = |Puzzle { position, kind, source }| {
            let record = Record { rows, ..GameTree::new(&position).into() };
            (GameInput { source, record }, Some(kind))
        };
        Ok(solve::parse_puzzles(text)?.into_iter().map(listed).collect())
    }
}

/// Puzzles begin with their rule, and have bars between their fields.
fn holds_puzzles(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_none_or(|line| {
        let names_rule = line.split(' ').next().is_some_and(|word| {
            word.starts_with(char::is_alphabetic) && word.parse::<Rule>().is_ok()
        });
        names_rule || (line.starts_with(char::is_alphanumeric) && line.matches('|').count() >= 2)
    })
}
