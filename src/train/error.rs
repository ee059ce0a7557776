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
    /// A saved state cannot be continued.
    #[error("{0} is damaged, or comes from other games or settings: remove it to start afresh")]
    Stale(PathBuf),
}

impl TrainError {
    pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::File(path.to_owned(), error)
    }
}
