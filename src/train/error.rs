//! What can stop a run of learning.

use std::io;
use std::path::{Path, PathBuf};

use super::games::GamesError;
use super::recipe::ChangedSetting;
use crate::game::Rule;

/// Why a run of learning stopped. What it had finished is kept.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// A file cannot be read or written.
    #[error("{0}: {1}")]
    File(PathBuf, io::Error),
    /// A file of games cannot be used.
    #[error(transparent)]
    Games(#[from] GamesError),
    /// A match cannot be played.
    #[error(transparent)]
    Match(#[from] crate::arena::MatchError),
    /// There is nothing to learn from.
    #[error("there are no {0} games to train on")]
    NoGames(Rule),
    /// The games do not settle the rule.
    #[error("the games are of both {0} and {1}: choose one with --rule")]
    MixedRules(Rule, Rule),
    /// The weights to start from are another rule's.
    #[error("the weights are for {0}, but the games are {1}")]
    OtherRule(Rule, Rule),
    /// Another process is working on the same result.
    #[error("{0}: another run is writing it")]
    Busy(PathBuf),
    /// A run is continued with other settings than it began with.
    #[error("{0}: {1}")]
    Changed(PathBuf, ChangedSetting),
    /// A saved state cannot be read.
    #[error("{0} is damaged, or is some other file: remove it to start afresh")]
    Damaged(PathBuf),
    /// A saved state has the layout of another release.
    #[error(
        "{0} comes from another release: finish the run with that one, or remove it to start afresh"
    )]
    OtherRelease(PathBuf),
    /// The result would take the place of something else.
    #[error("{0} holds {1}: choose another --out")]
    Occupied(PathBuf, String),
}

impl TrainError {
    pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::File(path.to_owned(), error)
    }
}
