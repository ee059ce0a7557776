//! The files that an engine's command names, with a fingerprint of each, so that no result mixes
//! two builds or two networks.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use super::command_line::Quoting;
use super::{Entrant, MatchError, process};

/// A file or a folder that an engine's settings name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct NamedPath {
    /// As it is spelt in the settings.
    pub given: String,
    /// Where it was found, with links resolved.
    pub found: String,
    /// The hash of a file that the engine reads. A folder has none, nor a file that it writes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub xxh64: Option<String>,
    /// The length and the time of the file when it was hashed.
    #[serde(skip)]
    stamp: Option<(u64, SystemTime)>,
}

impl NamedPath {
    fn find(given: &str, path: &Path) -> Option<Self> {
        let found = fs::canonicalize(path).ok().filter(|_| !given.is_empty())?;
        let stamp = stamp(&found);
        let xxh64 = stamp.and_then(|_| hash(&found).ok());
        Some(Self { given: given.to_owned(), found: found.to_string_lossy().into(), xxh64, stamp })
    }

    fn was_written(&self, path: &Path) -> bool {
        self.xxh64.is_some() && stamp(path) != self.stamp
    }

    /// Whether the file at `path` no longer has the contents that were hashed.
    fn has_changed(&self, path: &Path) -> bool {
        self.was_written(path) && hash(path).ok() != self.xxh64
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// No CRC would do: all files that end in their own CRC, as weights do, have the same one.
fn hash(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher) =
        (BufReader::with_capacity(1 << 16, File::open(path)?), Xxh64::new(0));
    while let chunk @ [_, ..] = file.fill_buf()? {
        let length = chunk.len();
        hasher.update(chunk);
        file.consume(length);
    }
    Ok(format!("{:016x}", hasher.digest()))
}

/// All that one engine's settings name on the disk.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct EngineFiles {
    pub program: Option<NamedPath>,
    /// The working folder.
    pub dir: Option<NamedPath>,
    /// What the arguments and the values of `INFO` name.
    pub arguments: Vec<NamedPath>,
}

impl EngineFiles {
    /// Finds and hashes the files of `entrant` as they are now.
    pub fn survey(entrant: &Entrant) -> Self {
        let words = entrant.words().unwrap_or_default();
        let Some((program, arguments)) = words.split_first() else { return Self::default() };
        let located = process::locate(program.as_ref());
        let mut files = Self {
            program: located.and_then(|path| NamedPath::find(program, &path)),
            dir: entrant.dir.as_ref().and_then(|dir| NamedPath::find(&dir.to_string_lossy(), dir)),
            arguments: Vec::new(),
        };
        let values = entrant.info.iter().map(|(_, value)| value);
        arguments.iter().chain(values).for_each(|word| files.search(entrant, word));
        files
    }

    fn search(&mut self, entrant: &Entrant, word: &str) {
        match NamedPath::find(word, &entrant.resolve(word)) {
            Some(named) => self.arguments.push(named),
            None => parts_of(word).iter().for_each(|part| self.search(entrant, part)),
        }
    }

    pub fn argument(&self, given: &str) -> Option<&NamedPath> {
        self.arguments.iter().find(|named| named.given == given)
    }

    /// Stops watching the files that the engine is known to write, such as its log.
    pub fn ignore(&mut self, is_output: impl Fn(&NamedPath) -> bool) {
        self.arguments.iter_mut().filter(|named| is_output(named)).for_each(|it| it.xxh64 = None);
    }

    /// Stops watching the files that were written since the survey, while the engine was tried,
    /// and empty ones, which are logs with nothing to say yet.
    pub fn ignore_written(&mut self) {
        let is_empty = |named: &NamedPath| matches!(named.stamp, Some((0, _)));
        self.ignore(|named| is_empty(named) || named.was_written(named.found.as_ref()));
    }

    /// Stops watching `paths`, however they are spelt.
    pub fn ignore_paths(&mut self, paths: &[PathBuf]) {
        let paths: Vec<_> = paths.iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
        self.ignore(|named| paths.iter().any(|path| path == Path::new(&named.found)));
    }

    /// Refuses to go on if a new process of `entrant` would be another engine than was surveyed.
    pub fn check_unchanged(&self, entrant: &Entrant) -> Result<(), MatchError> {
        let program = self
            .program
            .iter()
            .map(|named| (named, process::locate(named.given.as_ref()).unwrap_or_default()));
        let arguments = self.arguments.iter().map(|named| (named, entrant.resolve(&named.given)));
        match program.chain(arguments).find(|(named, path)| named.has_changed(path)) {
            Some((named, _)) => Err(MatchError::FileChanged(named.given.clone().into())),
            None => Ok(()),
        }
    }
}

/// The shorter words within an argument such as `--weights=FILE`, or the script of `sh -c`.
pub(super) fn parts_of(word: &str) -> Vec<String> {
    let is_option = word.starts_with('-');
    let assignment = word.split_once('=').map(|(key, value)| vec![key.into(), value.into()]);
    let script = Quoting::NATIVE.split(word).ok().filter(|words| words.len() > 1);
    if is_option { assignment.or(script) } else { script.or(assignment) }.unwrap_or_default()
}
