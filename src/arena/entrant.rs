//! An engine of a match, and what it is allowed.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wuzi_protocol::Info;

use super::MatchError;
use super::command_line::Quoting;
use super::folder::as_text;
use crate::game::Rule;

/// The `game_type` that tells an engine that it plays in a tournament.
const TOURNAMENT: &str = "2";

/// An engine's command line and its limits.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Entrant {
    /// The program and its arguments, quoted as for a shell. [`Entrant::from_words`] does the
    /// quoting.
    pub command: String,
    /// What to call the engine, instead of what it calls itself.
    pub name: Option<String>,
    /// The engine's working folder, instead of ours.
    pub dir: Option<PathBuf>,
    /// The limit for each move. See [`Entrant::turn_limit`] for what holds without one.
    #[serde(with = "as_text::optional_duration")]
    pub turn: Option<Duration>,
    /// The limit for all of the engine's moves in a game.
    #[serde(with = "as_text::optional_duration")]
    pub time: Option<Duration>,
    /// What each move adds to `time`.
    #[serde(with = "as_text::duration")]
    pub increment: Duration,
    /// The nodes that the engine is asked to keep to in each move.
    pub nodes: Option<u64>,
    /// The depth that the engine is asked to keep to.
    pub depth: Option<u32>,
    /// The bytes of memory that the engine is asked to keep to.
    pub memory: u64,
    /// The threads that the engine is asked to use.
    pub threads: Option<u16>,
    /// More `INFO` keys, with their values.
    pub info: Vec<(String, String)>,
    /// How far past a time limit the engine may go without losing.
    #[serde(with = "as_text::duration")]
    pub tolerance: Duration,
    /// How long the engine may take to answer `START` or `RESTART`.
    #[serde(with = "as_text::duration")]
    pub startup: Duration,
    /// How long after its move the engine is sent nothing, off the clock.
    #[serde(with = "as_text::duration")]
    pub pause: Duration,
    /// Whether each game gets a new process.
    pub fresh: bool,
    /// Whether each move is asked for with `BOARD`, never with `TURN`.
    pub send_board: bool,
}

impl Entrant {
    /// The longest time that the protocol can state.
    const LONGEST: Duration = Duration::from_millis(Info::UNLIMITED as u64);

    /// The engine of this command line, with the default limits.
    pub fn new(command: impl Into<String>) -> Self {
        Self {
            command: command.into(),
            name: None,
            dir: None,
            turn: None,
            time: None,
            increment: Duration::ZERO,
            nodes: None,
            depth: None,
            memory: 350 << 20,
            threads: None,
            info: Vec::new(),
            tolerance: Duration::from_secs(1),
            startup: Duration::from_secs(5),
            pause: Duration::ZERO,
            fresh: false,
            send_board: false,
        }
    }

    /// The engine that this program and these arguments run, whatever characters they hold.
    pub fn from_words(words: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        let words: Vec<_> =
            words.into_iter().map(|word| word.as_ref().display().to_string()).collect();
        Self::new(Quoting::NATIVE.join(&words))
    }

    /// The limit for each move. There always is one, so that an engine that hangs loses.
    pub fn turn_limit(&self) -> Duration {
        let counted = self.nodes.is_some() || self.depth.is_some();
        let default = if counted { Duration::from_secs(60) } else { Duration::from_millis(100) };
        self.turn.or(self.time).unwrap_or(default)
    }

    /// The program and its arguments. There is at least one word.
    pub(super) fn words(&self) -> Result<Vec<String>, MatchError> {
        match Quoting::NATIVE.split(&self.command) {
            Ok(words) if words.len() == 1 => Ok(words),
            // The path of a program needs no quotes, whatever spaces or apostrophes it holds.
            _ if Path::new(&self.command).is_file() => Ok(vec![self.command.clone()]),
            Ok(words) if words.is_empty() => Err(self.cannot_start("the command is empty")),
            words => words.map_err(|cause| self.cannot_start(cause)),
        }
    }

    /// The path that the engine opens when it is given `path`.
    pub(super) fn resolve(&self, path: &str) -> PathBuf {
        self.dir.as_deref().unwrap_or("".as_ref()).join(path)
    }

    pub(super) fn cannot_start(&self, cause: impl ToString) -> MatchError {
        MatchError::CannotStart { command: self.command.clone(), cause: cause.to_string() }
    }

    /// What is wrong with the limits, if anything.
    pub(super) fn flaw(&self) -> Option<&'static str> {
        let time = self.time.unwrap_or_default();
        let times = [self.turn_limit(), time, self.increment, self.tolerance, self.startup];
        let breaks_protocol = |(key, value): &(String, String)| {
            key.is_empty() || key.contains(char::is_whitespace) || value.contains(['\r', '\n'])
        };
        let is_no_name = |name: &str| name.trim().is_empty() || name.contains(char::is_control);
        if times.into_iter().chain([self.pause]).any(|time| time > Self::LONGEST) {
            Some("a time is longer than the limit of 24 days")
        } else if self.time.is_some_and(|time| time.as_millis() == 0) {
            Some("the time for a game is less than 1ms")
        } else if self.time.is_none() && !self.increment.is_zero() {
            Some("an increment needs a time for the game to add to")
        } else if self.info.iter().any(breaks_protocol) {
            Some("an INFO key is one word, and its value is one line")
        } else if self.name.as_deref().is_some_and(is_no_name) {
            Some("a name is one line of text")
        } else {
            None
        }
    }

    /// What the engine is told at the start of each game. Extensions are sent only when they are set.
    pub(super) fn settings(&self, rule: Rule) -> impl Iterator<Item = Info> {
        let number = |value: u64| i64::try_from(value).unwrap_or(i64::MAX);
        let known = [
            Some(Info::Rule(rule.code().into())),
            Some(Info::TimeoutTurn(millis(self.turn_limit()))),
            Some(Info::TimeoutMatch(self.time.map_or(0, millis))),
            Some(Info::MaxMemory(number(self.memory))),
            Some(Info::Other { key: "game_type".into(), value: TOURNAMENT.into() }),
            (!self.increment.is_zero()).then(|| Info::TimeIncrement(millis(self.increment))),
            self.nodes.map(number).map(Info::MaxNode),
            self.depth.map(i64::from).map(Info::MaxDepth),
            self.threads.map(i64::from).map(Info::ThreadNum),
        ];
        let extra = self.info.iter().cloned().map(|(key, value)| Info::Other { key, value });
        known.into_iter().flatten().chain(extra)
    }
}

/// A time as the protocol states it.
pub(super) fn millis(time: Duration) -> i64 {
    time.min(Entrant::LONGEST).as_millis() as i64
}
