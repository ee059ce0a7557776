//! Whether two runs are the same match: by their settings and the contents of their engines' files,
//! and not by how a path is spelt.

use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use super::StoredMatch;
use crate::arena::engine_files::{EngineFiles, NamedPath, parts_of};
use crate::arena::{Conditions, Entrant};

impl StoredMatch {
    /// Whether the games of `other` belong to this match. They may come from another machine, so
    /// only what the folders hold can tell.
    pub(in crate::arena) fn is_same_match(&self, other: &Self) -> bool {
        let mut engines = 0..self.conditions.engines.len();
        self.conditions_change(other).is_none()
            && engines.all(|place| Self::engine_change((self, place), (other, place)).is_none())
    }

    /// How an engine of one match differs from an engine of another, if it does.
    pub(in crate::arena) fn engine_change(
        old: (&Self, usize),
        new: (&Self, usize),
    ) -> Option<String> {
        let unknown = EngineFiles::default();
        let [old, new] = [old, new].map(|(stored, place)| {
            (&stored.conditions.engines[place], stored.files.get(place).unwrap_or(&unknown))
        });
        EngineComparison { old: old.1, new: new.1, follows_moves: false }.change(old.0, new.0)
    }

    /// Why `new`, which is about to run on this machine, cannot resume this match.
    pub(super) fn obstacle_to(&self, new: &Self) -> Option<String> {
        let engine_change = |(place, entrant): (usize, &Entrant)| {
            // A folder from before there were fingerprints is held to what its paths name today.
            let old =
                &self.files.get(place).cloned().unwrap_or_else(|| EngineFiles::survey(entrant));
            let comparison = EngineComparison { old, new: &new.files[place], follows_moves: true };
            let change = comparison.change(entrant, &new.conditions.engines[place])?;
            Some(format!("engines #{} {change}", place + 1))
        };
        let mut engines = self.conditions.engines.iter().enumerate();
        self.conditions_change(new).or_else(|| engines.find_map(engine_change))
    }

    /// The first difference outside the settings of each engine.
    fn conditions_change(&self, new: &Self) -> Option<String> {
        let shared = |stored: &Self| {
            let engines = vec![Entrant::new(""); stored.conditions.engines.len()];
            Conditions { engines, ..stored.conditions.clone() }
        };
        setting_change(&shared(self), &shared(new))
    }
}

struct EngineComparison<'a> {
    old: &'a EngineFiles,
    new: &'a EngineFiles,
    /// Whether a path that is gone from this machine may have been moved.
    follows_moves: bool,
}

/// How one word of an engine's settings differs from the one that stood in its place.
enum WordChange {
    /// The word is other text, or names something else.
    Text,
    /// The word names a file with other contents, in the way described.
    Contents(String),
}

impl EngineComparison<'_> {
    fn change(&self, old: &Entrant, new: &Entrant) -> Option<String> {
        let changes = [self.command(old, new), self.dir(old, new), self.info(old, new)];
        if let Some(WordChange::Contents(change)) =
            changes.iter().flatten().find(|change| matches!(change, WordChange::Contents(_)))
        {
            return Some(change.clone());
        }
        // A setting that is only spelt in another way keeps its old spelling.
        let [command, dir, info] = changes.map(|change| if change.is_some() { new } else { old });
        let (command, dir, info) = (command.command.clone(), dir.dir.clone(), info.info.clone());
        setting_change(old, &Entrant { command, dir, info, ..new.clone() })
    }

    fn command(&self, old: &Entrant, new: &Entrant) -> Option<WordChange> {
        let [old, new] = [old, new].map(|entrant| entrant.words().unwrap_or_default());
        let Some(((old_program, old), (new_program, new))) =
            old.split_first().zip(new.split_first())
        else {
            return Some(WordChange::Text);
        };
        // One executable can play in several ways, according to the name that it is run under.
        if Path::new(old_program).file_stem() != Path::new(new_program).file_stem() {
            return Some(WordChange::Text);
        }
        let programs = [self.old.program.as_ref(), self.new.program.as_ref()];
        self.path([old_program, new_program], programs).or_else(|| self.words(old, new))
    }

    fn dir(&self, old: &Entrant, new: &Entrant) -> Option<WordChange> {
        let [old, new] =
            [old, new].map(|it| it.dir.as_deref().unwrap_or(".".as_ref()).to_string_lossy());
        self.path([&old, &new], [self.old.dir.as_ref(), self.new.dir.as_ref()])
    }

    fn info(&self, old: &Entrant, new: &Entrant) -> Option<WordChange> {
        let [old, new] = [old, new].map(|entrant| {
            entrant.info.iter().cloned().flat_map(<[String; 2]>::from).collect::<Vec<_>>()
        });
        self.words(&old, &new)
    }

    fn words(&self, old: &[String], new: &[String]) -> Option<WordChange> {
        if old.len() != new.len() {
            return Some(WordChange::Text);
        }
        old.iter().zip(new).find_map(|(old, new)| {
            match ([self.old.argument(old), self.new.argument(new)], parts_of(old)) {
                ([None, None], parts) if !parts.is_empty() => self.words(&parts, &parts_of(new)),
                (named, _) => self.path([old, new], named),
            }
        })
    }

    fn path(&self, [old, new]: [&str; 2], named: [Option<&NamedPath>; 2]) -> Option<WordChange> {
        let hashes = named.map(|named| named.and_then(|named| named.xxh64.as_ref()));
        let changed = |how: &str| Some(WordChange::Contents(format!("uses {new}, which {how}")));
        match (named, hashes) {
            (_, [Some(was), Some(is)]) if was == is => None,
            (_, [Some(_), Some(_)]) if old == new => changed("has changed"),
            (_, [Some(_), Some(_)]) => changed(&format!("is not what {old} was")),
            ([_, None], [Some(_), _]) if old == new && self.follows_moves => changed("is gone"),
            _ if old == new => None,
            ([Some(was), Some(is)], _) if was.found == is.found => None,
            ([was, Some(_)], _) if self.follows_moves && was_moved(old, was, new) => None,
            _ => Some(WordChange::Text),
        }
    }
}

/// Whether something that has no fingerprint is gone from its place, and `new` is likely to be it.
fn was_moved(old: &str, was: Option<&NamedPath>, new: &str) -> bool {
    let is_gone = was.is_none_or(|was| !Path::new(&was.found).exists());
    let (old, new) = (Path::new(was.map_or(old, |was| &was.found)), Path::new(new));
    let folder = |path: &Path| path.parent().and_then(Path::file_name).map(ToOwned::to_owned);
    // `v1/bot` and `v2/bot` are two engines, even after the first is deleted.
    is_gone
        && old.file_name() == new.file_name()
        && (old.is_absolute() || folder(old) == folder(new))
}

/// Names the first setting that differs, with both of its values if they are short.
fn setting_change<T: Serialize + PartialEq>(old: &T, new: &T) -> Option<String> {
    if old == new {
        return None;
    }
    let [old, new] = [old, new].map(|value| serde_json::to_value(value).unwrap_or_default());
    let mut settings = old.as_object().into_iter().flatten();
    let Some((name, was)) = settings.find(|&(name, was)| *was != new[name]) else {
        return Some("a path is not the same".into());
    };
    let shown = |value: &Value| if value.is_null() { "not set".into() } else { value.to_string() };
    Some(match name.as_str() {
        "openings" | "engines" => format!("{name} are not the same"),
        _ => format!("{name} was {}, and is now {}", shown(was), shown(&new[name])),
    })
}
