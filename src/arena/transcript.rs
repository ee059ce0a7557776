//! The log of what was said in one game.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::MatchError;
use crate::disk::FileKind;
use crate::record::one_line;

/// A file of lines such as `0.153 Wuzi < 7,7`. Without a folder it keeps nothing.
pub(super) struct Transcript(Option<TranscriptFile>);

struct TranscriptFile {
    path: PathBuf,
    /// A failure to write is kept until the end, so that it cannot decide the game.
    file: io::Result<File>,
    started: Instant,
}

impl Transcript {
    /// Opens `NAME.log` in `dir`, if there is one. What the file holds already stays.
    pub fn open(dir: Option<&Path>, name: &str) -> Result<Self, MatchError> {
        let Some(dir) = dir else { return Ok(Self(None)) };
        fs::create_dir_all(dir).map_err(MatchError::io(dir))?;
        let path = dir.join(format!("{name}.log"));
        FileKind::Log.check_fits(&path).map_err(MatchError::io(&path))?;
        let file = File::options().create(true).append(true).open(&path);
        let file = Ok(file.map_err(MatchError::append(&path))?);
        Ok(Self(Some(TranscriptFile { path, file, started: Instant::now() })))
    }

    /// Adds lines, and returns their bytes. `mark` is `>` for what we say, `<` for the engine's
    /// output and `!` for its errors.
    pub fn note(&mut self, engine: &str, mark: char, text: &str) -> usize {
        let Some(log) = &mut self.0 else { return 0 };
        let seconds = log.started.elapsed().as_secs_f64();
        let line = |line| format!("{seconds:.3} {engine} {mark} {}\n", one_line(line));
        let lines: String = text.lines().map(line).collect();
        if let Ok(file) = &mut log.file
            && let Err(cause) = file.write_all(lines.as_bytes())
        {
            log.file = Err(cause);
        }
        lines.len()
    }

    pub fn close(self) -> Result<(), MatchError> {
        self.0.map_or(Ok(()), |log| log.file.map(drop).map_err(MatchError::append(&log.path)))
    }
}
