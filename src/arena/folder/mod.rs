//! The folder of a match: `match.json` holds its conditions, and `games.jsonl` its games.

pub(super) mod as_text;
mod compare;
mod write;

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub(super) use write::MatchFolder;

use super::engine_files::EngineFiles;
use super::{Anchor, Conditions, MatchError, PlayedGame, Sprt};
use crate::disk;

/// The version of the format of `match.json` and `games.jsonl`.
pub(super) const VERSION: u32 = 1;
const HEADER: &str = disk::MATCH_FILES[0];
const GAMES: &str = disk::MATCH_FILES[1];

/// A match, or as much of it as has been played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredMatch {
    version: u32,
    /// The names of the engines, all different, in the order of [`Conditions::engines`].
    pub names: Vec<String>,
    /// How each game was played.
    pub conditions: Conditions,
    /// The files of each engine. A folder from before there were fingerprints has none.
    #[serde(default)]
    pub(super) files: Vec<EngineFiles>,
    /// The anchor that the match was last run with.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "as_text::optional")]
    pub anchor: Option<Anchor>,
    /// The test that the match was last run with.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "as_text::optional")]
    pub sprt: Option<Sprt>,
    /// The games, in the order in which they ended.
    #[serde(skip)]
    pub games: Vec<PlayedGame>,
}

impl StoredMatch {
    /// A match with no games or names yet, between the engines as they are on the disk now.
    pub(super) fn new(conditions: Conditions) -> Self {
        let files = conditions.engines.iter().map(EngineFiles::survey).collect();
        Self {
            version: VERSION,
            names: Vec::new(),
            conditions,
            files,
            anchor: None,
            sprt: None,
            games: Vec::new(),
        }
    }
}

/// Reads the folder of a match, which may still be running. A torn last line is left out.
pub fn load(dir: &Path) -> Result<StoredMatch, MatchError> {
    let mut found = read_header(dir)?.ok_or_else(|| match dir.exists() {
        true => {
            MatchError::bad_folder(dir, format!("not the folder of a match: it has no {HEADER}"))
        }
        false => MatchError::bad_folder(dir, "no such folder"),
    })?;
    let path = dir.join(GAMES);
    let bytes = read(&path)?.unwrap_or_default();
    found.games = parse_games(intact(&decode(&bytes)), &found.names, &path)?;
    Ok(found)
}

fn read(path: &Path) -> Result<Option<Vec<u8>>, MatchError> {
    disk::read_if_present(path).map_err(MatchError::io(path))
}

fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn read_header(dir: &Path) -> Result<Option<StoredMatch>, MatchError> {
    let path = dir.join(HEADER);
    let Some(bytes) = read(&path)? else { return Ok(None) };
    let found = parse(&decode(&bytes), |found: &StoredMatch| found.version)
        .map_err(|cause| MatchError::bad_folder(&path, cause))?;
    let engines = found.conditions.engines.len();
    if engines < 2 || found.names.len() != engines || !found.names.iter().all_unique() {
        return Err(MatchError::bad_folder(
            &path,
            "expected two or more engines, each with its name",
        ));
    } else if ![0, engines].contains(&found.files.len()) {
        return Err(MatchError::bad_folder(&path, "expected the files of each engine"));
    }
    Ok(Some(found))
}

/// Reads JSON of our version. Another version is named as the cause, whatever its fields are.
fn parse<T: DeserializeOwned>(json: &str, version: fn(&T) -> u32) -> Result<T, String> {
    #[derive(Deserialize)]
    struct FormatVersion {
        version: u32,
    }
    let parsed = match serde_json::from_str(json) {
        Ok(value) if version(&value) == VERSION => return Ok(value),
        parsed => parsed,
    };
    match serde_json::from_str(json) {
        Ok(FormatVersion { version }) if version != VERSION => {
            Err(format!("the format has version {version}, and this program reads {VERSION}"))
        }
        _ => parsed.map_err(|cause| cause.to_string()),
    }
}

/// The text without a last line that was cut short while it was being written.
fn intact(text: &str) -> &str {
    let (lines, last) = text.split_at(text.rfind(['\n', '\r']).map_or(0, |end| end + 1));
    if serde_json::from_str::<serde::de::IgnoredAny>(last).is_ok() { text } else { lines }
}

fn parse_games(text: &str, names: &[String], path: &Path) -> Result<Vec<PlayedGame>, MatchError> {
    let parse_game = |line| {
        let game = parse(line, |game: &PlayedGame| game.version)
            .map_err(|cause| cause.replace(" at line 1 column", " at column"))?;
        game.flaw(names).map_or(Ok(game), |flaw| Err(flaw.to_owned()))
    };
    let lines = (1_usize..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let parse_line = |(number, line)| {
        parse_game(line)
            .map_err(|cause| MatchError::bad_folder(path, format!("line {number}: {cause}")))
    };
    let games: Vec<_> = lines.collect_vec().into_par_iter().map(parse_line).collect();
    let mut seen = HashSet::new();
    games.into_iter().filter_ok(|game| seen.insert(game.number)).collect()
}
