//! Reading all the games of a file at once.

use std::path::Path;

use itertools::Itertools;

use super::error::{BadFile, BadRecord};
use super::file::RecordFile;
use super::model::Record;
use super::options::ReadOptions;
use super::warning::ReadWarning;

/// The good games of a file.
#[derive(Debug, Default)]
pub struct GameCollection {
    /// The games, in the file's order. Never empty.
    pub records: Vec<Record>,
    /// What had to be left out or guessed. Each bad game is named here.
    pub warnings: Vec<ReadWarning>,
}

/// Reads the games of a file on the disk, as [`parse`] does.
pub fn read(path: &Path, options: ReadOptions) -> Result<GameCollection, BadFile> {
    collect(&RecordFile::open(path, options)?).map_err(|fault| fault.in_file(path))
}

/// Reads the games of any format from bytes or text. If none is good, the error is the first one's.
pub fn parse(
    contents: impl AsRef<[u8]>,
    options: ReadOptions,
) -> Result<GameCollection, BadRecord> {
    collect(&RecordFile::new(contents.as_ref(), options)?)
}

fn collect(file: &RecordFile) -> Result<GameCollection, BadRecord> {
    let mut warnings = file.warnings().to_vec();
    let mut records = Vec::new();
    file.for_each_game(|_, record| records.push(record), |warning| warnings.push(warning))?;
    Ok(GameCollection { records, warnings: warnings.into_iter().dedup().collect() })
}

impl RecordFile {
    /// Gives `take` each good game with its index, and `warn` its warnings or the fault of a bad one.
    /// Fails, with the first fault and no warning, if no game is good.
    pub fn for_each_game(
        &self,
        mut take: impl FnMut(usize, Record),
        mut warn: impl FnMut(ReadWarning),
    ) -> Result<(), BadRecord> {
        let (mut faults, mut has_good) = (Vec::<(usize, BadRecord)>::new(), false);
        for (index, game) in self.games().enumerate() {
            has_good |= game.is_ok();
            let game = game.map_err(|fault| faults.push((index, fault)));
            if has_good {
                faults.drain(..).for_each(|(index, fault)| warn(fault.left_out(index)));
            }
            if let Ok(game) = game {
                game.warnings.into_iter().for_each(&mut warn);
                take(index, game.record);
            }
        }
        faults.into_iter().next().map_or(Ok(()), |(_, fault)| Err(fault))
    }
}
