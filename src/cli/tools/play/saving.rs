//! Saving a game of the terminal without losing another.

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{bail, ensure};
use itertools::Itertools;

use crate::cli::tools::output;
use crate::disk;
use crate::record::{self, Format, FormatLoss, ReadOptions, Record, WriteWarning};

/// Knows which files a game may be written over.
pub struct GameSaver {
    /// The file that the game came from, if it holds more than the game keeps.
    protected: Vec<PathBuf>,
    /// The files that hold only an earlier state of the game.
    own: Vec<PathBuf>,
}

impl GameSaver {
    /// For a game that goes on from `opened`, which was read from `inputs`.
    pub fn new(opened: &Record, inputs: Vec<PathBuf>) -> Self {
        let inputs = inputs.into_iter().filter(|path| !output::is_standard(path));
        let (own, protected) =
            inputs.map(|path| disk::resolve(&path)).partition(|path| holds_only(path, opened));
        Self { protected, own }
    }

    /// Keeps a new game from being written over the last one.
    pub fn begin_new_game(&mut self) {
        self.own.clear();
    }

    /// Writes `record` in the format of the path's extension. Another game is written over only if
    /// the player says so, and a file of another kind never.
    pub fn save(&mut self, record: &Record, path: &Path, may_replace: bool) -> anyhow::Result<()> {
        let extension = path.extension().map(|extension| extension.to_string_lossy().parse());
        let format = extension.transpose()?.unwrap_or(Format::Sgf);
        output::check(&self.protected, &[(Some(path), format.into())])?;
        let (name, file) = (path.display(), disk::resolve(path));
        let has_contents = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        ensure!(
            may_replace || !has_contents || self.own.contains(&file),
            "{name} exists: choose another name, or replace it with: save! {name}"
        );
        let written = record::write(slice::from_ref(record), format);
        if let (0, Some(cause)) = (written.games, written.warnings.first()) {
            bail!("{cause}");
        }
        output::write(Some(path), &written.bytes)?;
        self.own.push(file);
        let setting = (record.details_lost_in(format).into_iter())
            .filter(|loss| matches!(loss, FormatLoss::Rule | FormatLoss::Size))
            .map(|loss| WriteWarning { format, loss });
        output::warn(written.warnings.into_iter().chain(setting).unique_by(ToString::to_string));
        Ok(())
    }
}

/// Whether all that the file says stays in the game as it is played on. A result would not.
fn holds_only(path: &Path, opened: &Record) -> bool {
    opened.result.is_none()
        && path.is_file()
        && Format::of_path(path).is_none_or(|format| format == Format::Sgf)
        && record::read(path, ReadOptions::default())
            .is_ok_and(|file| file.warnings.is_empty() && file.records == slice::from_ref(opened))
}
