//! Adding to the folder of a match, in a way that no crash can spoil.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{GAMES, HEADER, Match, decode, intact, parse_games, read, read_header};
use crate::arena::{Conditions, Error, Played};
use crate::disk;

const LOCK: &str = "lock";

/// The folder of a running match. No other match can open it meanwhile.
pub struct Folder {
    path: PathBuf,
    games: File,
    _lock: File,
}

impl Folder {
    /// Takes up the match in `dir`, or begins one there with the names that `introduce` finds.
    pub fn open(
        dir: &Path,
        conditions: &Conditions,
        introduce: impl FnOnce() -> Result<Vec<String>, Error>,
    ) -> Result<(Self, Match), Error> {
        // A folder that is refused, or an engine that does not start, leaves no trace.
        earlier_match(dir, conditions)?;
        let names = introduce()?;
        let lock = lock(dir)?;
        let mut found = match earlier_match(dir, conditions)? {
            Some(found) => found,
            None => {
                let new = Match::new(conditions.clone(), names);
                let json = serde_json::to_string_pretty(&new);
                let path = dir.join(HEADER);
                replace(&path, &(json.map_err(|cause| Error::bad_folder(&path, cause))? + "\n"))?;
                new
            }
        };

        let path = dir.join(GAMES);
        let bytes = read(&path)?.unwrap_or_default();
        let text = decode(&bytes);
        found.games = parse_games(intact(&text), &found.names, &path)?;
        let whole: String = intact(&text).lines().flat_map(|line| [line, "\n"]).collect();
        if whole.as_bytes() != bytes {
            replace(&path, &whole)?;
        }
        let games = File::options().create(true).append(true).open(&path);
        Ok((Self { games: games.map_err(Error::io(&path))?, path, _lock: lock }, found))
    }

    /// Adds a game in one write, so that at worst the last line is torn.
    pub fn save(&mut self, game: &Played) -> Result<(), Error> {
        let mut line = serde_json::to_vec(game).expect("a game is plain data");
        line.push(b'\n');
        self.games.write_all(&line).map_err(Error::append(&self.path))
    }
}

fn lock(dir: &Path) -> Result<File, Error> {
    fs::create_dir_all(dir).map_err(Error::io(dir))?;
    // A file of its own, since on Windows a lock also keeps readers out.
    let path = dir.join(LOCK);
    let file = File::options().create(true).write(true).truncate(false).open(&path);
    let file = file.map_err(Error::io(&path))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(cause)) => Err(Error::io(&path)(cause)),
        Err(TryLockError::WouldBlock) => {
            Err(Error::bad_folder(dir, "another match is running here: give each its own folder"))
        }
    }
}

/// The match that `dir` already holds, without its games, provided that it is the same one.
fn earlier_match(dir: &Path, conditions: &Conditions) -> Result<Option<Match>, Error> {
    let refuse = |cause: String| Err(Error::bad_folder(dir, cause + ". Choose another folder"));
    match read_header(dir)? {
        None if dir.join(GAMES).exists() => refuse(format!("it has a {GAMES} but no {HEADER}")),
        Some(found) if found.conditions != *conditions => {
            let json = |conditions| serde_json::to_value(conditions).unwrap_or_default();
            let what = difference("", &json(&found.conditions), &json(conditions));
            refuse(format!("it holds a match with different settings:{what}"))
        }
        found => Ok(found),
    }
}

/// Names the first setting that differs, with both of its values if they are short.
fn difference(name: &str, old: &Value, new: &Value) -> String {
    let inner = match (old, new) {
        _ if name == " openings" => None,
        (Value::Object(old), Value::Object(_)) => {
            let differing = old.iter().find(|&(key, old)| *old != new[key]);
            differing.map(|(key, old)| (key.clone(), old, &new[key]))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            let differing = (1..).zip(old.iter().zip(new)).find(|(_, (old, new))| old != new);
            differing.map(|(number, (old, new)): (usize, _)| (format!("#{number}"), old, new))
        }
        (Value::Array(_), _) => None,
        _ => return format!("{name} was {old}, and is now {new}").replace("null", "not set"),
    };
    match inner {
        Some((part, old, new)) => difference(&format!("{name} {part}"), old, new),
        None => format!("{name} are not the same"),
    }
}

fn replace(path: &Path, text: &str) -> Result<(), Error> {
    disk::replace(path, text.as_bytes()).map_err(Error::append(path))
}
