//! Adding to the folder of a match, in a way that no crash can spoil.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{GAMES, HEADER, StoredMatch, decode, intact, parse_games, read, read_header};
use crate::arena::{MatchError, PlayedGame};
use crate::disk;

const LOCK: &str = "lock";

/// The folder of a running match. No other match can open it meanwhile.
pub struct MatchFolder {
    path: PathBuf,
    games: File,
    _lock: File,
}

impl MatchFolder {
    /// The match that `dir` already holds, without its games, provided that `new` resumes it.
    /// One that never finished a game is passed over, so that a mended engine can try again.
    pub fn check(dir: &Path, new: &StoredMatch) -> Result<Option<StoredMatch>, MatchError> {
        let refuse =
            |cause: String| Err(MatchError::bad_folder(dir, cause + ". Choose another folder"));
        let found = read_header(dir)?;
        if found.is_some() && has_no_games(dir) {
            return Ok(None);
        }
        match found.as_ref().and_then(|found| found.obstacle_to(new)) {
            Some(obstacle) => {
                refuse(format!("it holds a match with different settings: {obstacle}"))
            }
            None if found.is_none() && dir.join(GAMES).exists() => {
                refuse(format!("it has a {GAMES} but no {HEADER}"))
            }
            None => Ok(found),
        }
    }

    /// Begins `new` in `dir`, or gives it the names and the games of the match that is there.
    pub fn open(
        dir: &Path,
        new: &mut StoredMatch,
        warnings: &mut Vec<String>,
    ) -> Result<Self, MatchError> {
        let lock = lock(dir)?;
        let earlier = Self::check(dir, new)?;
        if let Some(earlier) = &earlier {
            new.names.clone_from(&earlier.names);
            for (files, recorded) in new.files.iter_mut().zip(&earlier.files) {
                files.ignore(|named| recorded.arguments.iter().all(|it| it.xxh64 != named.xxh64));
            }
        }

        let path = dir.join(GAMES);
        let bytes = read(&path)?.unwrap_or_default();
        let text = decode(&bytes);
        new.games = parse_games(intact(&text), &new.names, &path)?;
        if let Some(earlier) = earlier.filter(|earlier| !earlier.files.is_empty()) {
            if (&earlier.anchor, earlier.sprt) != (&new.anchor, new.sprt) {
                let (anchor, sprt) = (new.anchor.clone(), new.sprt);
                write_header(dir, &StoredMatch { anchor, sprt, ..earlier })?;
            }
        } else {
            write_header(dir, new)?;
            warnings.extend((!new.games.is_empty()).then(|| {
                let dir = dir.display();
                format!(
                    "{dir} had no fingerprints, so its games count for the engines as they are now"
                )
            }));
        }
        let whole: String = intact(&text).lines().flat_map(|line| [line, "\n"]).collect();
        if whole.as_bytes() != bytes {
            replace(&path, &whole)?;
        }
        let games = File::options().create(true).append(true).open(&path);
        Ok(Self { games: games.map_err(MatchError::io(&path))?, path, _lock: lock })
    }

    /// Adds a game in one write, so that at worst the last line is torn.
    pub fn save(&mut self, game: &PlayedGame) -> Result<(), MatchError> {
        let mut line = serde_json::to_vec(game).expect("a game is plain data");
        line.push(b'\n');
        self.games.write_all(&line).map_err(MatchError::append(&self.path))
    }
}

fn has_no_games(dir: &Path) -> bool {
    fs::metadata(dir.join(GAMES)).is_ok_and(|games| games.is_file() && games.len() == 0)
}

fn lock(dir: &Path) -> Result<File, MatchError> {
    fs::create_dir_all(dir).map_err(MatchError::io(dir))?;
    // A file of its own, since on Windows a lock also keeps readers out.
    let path = dir.join(LOCK);
    let file = File::options().create(true).write(true).truncate(false).open(&path);
    let file = file.map_err(MatchError::io(&path))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(cause)) => Err(MatchError::io(&path)(cause)),
        Err(TryLockError::WouldBlock) => Err(MatchError::bad_folder(
            dir,
            "another match is running here: give each its own folder",
        )),
    }
}

fn write_header(dir: &Path, stored: &StoredMatch) -> Result<(), MatchError> {
    let path = dir.join(HEADER);
    let json = serde_json::to_string_pretty(stored);
    replace(&path, &(json.map_err(|cause| MatchError::bad_folder(&path, cause))? + "\n"))
}

fn replace(path: &Path, text: &str) -> Result<(), MatchError> {
    disk::replace(path, text.as_bytes()).map_err(MatchError::append(path))
}
