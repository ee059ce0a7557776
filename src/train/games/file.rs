//! Reading a file of games one record at a time, and adding to it.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::LabelledGame;
use super::codec::{self, GamesRecord};
use crate::train::recipe::{ChangedSetting, Recipe};

const MAGIC: &[u8; 8] = b"WUZIGAME";
/// Version 2 only adds to version 1, so one reader serves both.
const VERSION: u16 = 2;
const HEADER_LENGTH: usize = MAGIC.len() + 2;
/// A record's length in words, that length inverted, and its checksum.
const FRAME_LENGTH: usize = 8;

/// Why a file of games cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{path}: {fault}")]
pub struct GamesError {
    path: PathBuf,
    fault: BadGamesFile,
}

/// What is wrong with a file of games.
#[derive(Debug, thiserror::Error)]
pub enum BadGamesFile {
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The path names some other kind of file.
    #[error("not a file of self-play games")]
    Foreign,
    /// A later release wrote the file.
    #[error("format version {0} is unknown to this release, which reads up to version {VERSION}")]
    Version(u16),
    /// A game fails its checksum or makes no sense.
    #[error("the game at byte {0} is damaged")]
    Damaged(u64),
    /// Another process is adding to the file.
    #[error("another run is writing to it")]
    Busy,
    /// The file's games were played with other settings.
    #[error(transparent)]
    Changed(#[from] ChangedSetting),
}

impl BadGamesFile {
    fn at(self, path: &Path) -> GamesError {
        GamesError { path: path.to_owned(), fault: self }
    }
}

/// Where a game lies in its file.
#[derive(Clone, Copy, Debug)]
pub struct RecordSpan {
    start: u64,
    length: u32,
    /// The checksum of the game's words.
    pub checksum: u32,
}

/// A file of games, open for reading any game by its [`RecordSpan`].
pub struct GameFile {
    file: Mutex<File>,
    path: PathBuf,
}

impl GameFile {
    /// Opens a file, and shows `visit` each game. One that a kill has cut short is left out.
    pub fn open(
        path: &Path,
        visit: impl FnMut(RecordSpan, LabelledGame),
    ) -> Result<Self, GamesError> {
        let open = || {
            let file = File::open(path)?;
            Self::scan(BufReader::new(&file), visit)?;
            Ok(Self { file: Mutex::new(file), path: path.to_owned() })
        };
        open().map_err(|fault: BadGamesFile| fault.at(path))
    }

    /// Reads a game again.
    pub fn read(&self, span: RecordSpan) -> Result<LabelledGame, GamesError> {
        let read = || {
            let mut body = vec![0; span.length as usize];
            let mut file = self.file.lock().expect("reading does not panic");
            file.seek(SeekFrom::Start(span.start + FRAME_LENGTH as u64))?;
            file.read_exact(&mut body)?;
            drop(file);
            let sound = Some(body).filter(|body| crc32fast::hash(body) == span.checksum);
            sound
                .and_then(|body| codec::decode_game(&body))
                .ok_or(BadGamesFile::Damaged(span.start))
        };
        read().map_err(|fault| fault.at(&self.path))
    }

    /// Shows `visit` each whole game. Returns the file's recipe, and where its last record ends.
    pub fn scan(
        mut input: impl Read,
        mut visit: impl FnMut(RecordSpan, LabelledGame),
    ) -> Result<(Recipe, u64), BadGamesFile> {
        let (mut recipe, mut start) = (Recipe::default(), HEADER_LENGTH as u64);
        let mut next = |length: usize| {
            let mut bytes = Vec::with_capacity(length);
            input.by_ref().take(length as u64).read_to_end(&mut bytes).map(|_| bytes)
        };
        check_header(&next(HEADER_LENGTH)?)?;
        while let [a, b, c, d, e, f, g, h] = next(FRAME_LENGTH)?[..] {
            let (words, checksum) = (u16::from_le_bytes([a, b]), u32::from_le_bytes([e, f, g, h]));
            // Without this, a damaged length would pass for a torn end, and hide every later game.
            if words != !u16::from_le_bytes([c, d]) {
                return Err(BadGamesFile::Damaged(start));
            }
            let span = RecordSpan { start, length: 2 * u32::from(words), checksum };
            let body = next(span.length as usize)?;
            if body.len() < span.length as usize {
                break;
            }
            match (crc32fast::hash(&body) == checksum).then(|| codec::decode(&body)).flatten() {
                Some(GamesRecord::Game(game)) => visit(span, game),
                Some(GamesRecord::Recipe(later)) => recipe = later,
                None => return Err(BadGamesFile::Damaged(start)),
            }
            start += (FRAME_LENGTH + body.len()) as u64;
        }
        Ok((recipe, start))
    }
}

/// A header that a kill has cut short passes, as that of an empty file.
fn check_header(header: &[u8]) -> Result<(), BadGamesFile> {
    let (magic, version) = header.split_at(header.len().min(MAGIC.len()));
    match version.try_into().map(u16::from_le_bytes) {
        _ if !MAGIC.starts_with(magic) => Err(BadGamesFile::Foreign),
        Ok(version) if !(1..=VERSION).contains(&version) => Err(BadGamesFile::Version(version)),
        _ => Ok(()),
    }
}

/// Adds games to a file, each in one write.
pub struct GameWriter {
    file: File,
    path: PathBuf,
    /// Where the last whole record ends.
    end: u64,
    /// Whether the file said what made its games, as none of version 1 does.
    pub has_recipe: bool,
    /// The recipe to store with the first new game. A file that gets none stays as it is.
    unwritten: Option<Recipe>,
}

impl GameWriter {
    /// The most words that a record holds.
    const LONGEST: usize = u16::MAX as usize;

    /// Opens or creates a file for games made by `recipe`, and shows `visit` those that it holds.
    pub fn open(
        path: &Path,
        recipe: &Recipe,
        mut visit: impl FnMut(LabelledGame),
    ) -> Result<Self, GamesError> {
        let mut open = || {
            let file = OpenOptions::new()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)?;
            file.try_lock().map_err(|error| match error {
                TryLockError::WouldBlock => BadGamesFile::Busy,
                TryLockError::Error(error) => error.into(),
            })?;
            let (mut stored, end) = GameFile::scan(BufReader::new(&file), |_, game| visit(game))?;
            let has_recipe = stored != Recipe::default();
            let unwritten = (stored.extend(recipe)? || !has_recipe).then_some(stored);
            Ok(Self { file, path: path.to_owned(), end, has_recipe, unwritten })
        };
        open().map_err(|fault: BadGamesFile| fault.at(path))
    }

    /// Appends a game.
    pub fn write(&mut self, game: &LabelledGame) -> Result<(), GamesError> {
        let written = self.begin().and_then(|()| self.append(&codec::encode_game(game)));
        written.map_err(|error| BadGamesFile::from(error).at(&self.path))
    }

    fn begin(&mut self) -> io::Result<()> {
        let Some(recipe) = self.unwritten.as_ref().map(codec::encode_recipe) else { return Ok(()) };
        self.file.rewind()?;
        self.file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
        self.append(&recipe)?;
        self.unwritten = None;
        Ok(())
    }

    /// A full disk can tear a game and then have room for the next, which must not follow the stump.
    fn append(&mut self, body: &[u8]) -> io::Result<()> {
        assert!(body.len() / 2 <= Self::LONGEST, "a game has at most a few thousand turns");
        let (words, checksum) = ((body.len() / 2) as u16, crc32fast::hash(body).to_le_bytes());
        let record = [&words.to_le_bytes()[..], &(!words).to_le_bytes(), &checksum, body].concat();
        self.file.set_len(self.end)?;
        self.file.seek(SeekFrom::Start(self.end))?;
        self.file.write_all(&record)?;
        self.end += record.len() as u64;
        Ok(())
    }
}
