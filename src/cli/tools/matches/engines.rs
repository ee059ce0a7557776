//! The engines of a match, and the options that hold for all of them or for one.

use std::fmt::Display;
use std::num::{NonZeroU16, NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::str::FromStr;

use crate::arena::Entrant;
use anyhow::{Context, ensure};
use humantime::Duration;

use crate::cli::tools::memory::MemorySize;

#[derive(clap::Args)]
#[group(id = "engines")]
#[command(next_help_heading = "Engines")]
pub struct EngineArgs {
    /// An engine's command line, quoted as for a shell; give two or more [default: this engine against its classic level]
    #[arg(long, value_name = "COMMAND")]
    engine: Vec<String>,
    /// What to call an engine [default: what it calls itself]
    #[arg(long, value_name = "N:NAME")]
    name: Vec<PerEngine<String>>,
    /// The limit for each move [default: 100ms; all of --time; 60s with --nodes or --depth]
    #[arg(long, value_name = "[N:]TIME")]
    turn: Vec<PerEngine<Duration>>,
    /// The limit for all of an engine's moves in a game, such as 3min
    #[arg(long, visible_alias = "match", value_name = "[N:]TIME")]
    time: Vec<PerEngine<Duration>>,
    /// What each move adds to --time
    #[arg(long, value_name = "[N:]TIME")]
    increment: Vec<PerEngine<Duration>>,
    /// The nodes for each move
    #[arg(long, value_name = "[N:]COUNT")]
    nodes: Vec<PerEngine<NonZeroU64>>,
    /// The depth for each move
    #[arg(long, value_name = "[N:]DEPTH")]
    depth: Vec<PerEngine<NonZeroU32>>,
    /// The memory that an engine is asked to keep to, such as 1GB [default: 350MB]
    #[arg(long, value_name = "[N:]SIZE")]
    memory: Vec<PerEngine<MemorySize>>,
    /// The threads that an engine is asked to use
    #[arg(long, value_name = "[N:]COUNT")]
    threads: Vec<PerEngine<NonZeroU16>>,
    /// Another INFO key to send before each game
    #[arg(long, value_name = "[N:]KEY=VALUE")]
    info: Vec<PerEngine<InfoSetting>>,
    /// The working folder [default: the current one]
    #[arg(long, value_name = "[N:]DIR")]
    dir: Vec<PerEngine<PathBuf>>,
    /// How far past a time limit an engine may go without losing [default: 1s]
    #[arg(long, value_name = "[N:]TIME")]
    tolerance: Vec<PerEngine<Duration>>,
    /// How long an engine may take to answer START or RESTART [default: 5s]
    #[arg(long, value_name = "[N:]TIME")]
    startup: Vec<PerEngine<Duration>>,
    /// How long after its move an engine is sent nothing, off the clock [default: 0]
    #[arg(long, value_name = "[N:]TIME")]
    pause: Vec<PerEngine<Duration>>,
    /// Start a new process for each game, of every engine or of the Nth
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "all")]
    fresh: Vec<EngineChoice>,
    /// Ask every engine, or the Nth, for each move with BOARD instead of TURN
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "all")]
    send_board: Vec<EngineChoice>,
}

impl EngineArgs {
    pub fn is_given(&self) -> bool {
        !self.engine.is_empty()
    }

    pub fn entrants(&self) -> anyhow::Result<Vec<Entrant>> {
        let mut all: Vec<Entrant> = self.engine.iter().map(Entrant::new).collect();
        if all.is_empty() {
            let own = std::env::current_exe().context("cannot find this program")?;
            for (name, level) in [("Wuzi", "max"), ("Wuzi classic", "classic")] {
                let entrant =
                    Entrant::from_words([own.as_os_str(), "--level".as_ref(), level.as_ref()]);
                all.push(Entrant { name: Some(name.into()), ..entrant });
            }
        }
        let is_for_one = |name: &PerEngine<String>| name.which.0.is_some();
        ensure!(self.name.iter().all(is_for_one), "--name says whose it is, as in --name 1:new");
        set(&mut all, &self.name, |e, name| e.name = Some(name))?;
        set(&mut all, &self.turn, |e, time| e.turn = Some(*time))?;
        set(&mut all, &self.time, |e, time| e.time = Some(*time))?;
        set(&mut all, &self.increment, |e, time| e.increment = *time)?;
        set(&mut all, &self.nodes, |e, nodes| e.nodes = Some(nodes.get()))?;
        set(&mut all, &self.depth, |e, depth| e.depth = Some(depth.get()))?;
        set(&mut all, &self.memory, |e, MemorySize(bytes)| e.memory = bytes)?;
        set(&mut all, &self.threads, |e, threads| e.threads = Some(threads.get()))?;
        set(&mut all, &self.info, |e, InfoSetting(key, value)| e.info.push((key, value)))?;
        set(&mut all, &self.dir, |e, dir| e.dir = Some(dir))?;
        set(&mut all, &self.tolerance, |e, time| e.tolerance = *time)?;
        set(&mut all, &self.startup, |e, time| e.startup = *time)?;
        set(&mut all, &self.pause, |e, time| e.pause = *time)?;
        for which in &self.fresh {
            which.of(&mut all)?.iter_mut().for_each(|e| e.fresh = true);
        }
        for which in &self.send_board {
            which.of(&mut all)?.iter_mut().for_each(|e| e.send_board = true);
        }
        Ok(all)
    }
}

/// A value for one engine outranks a value for all, in whichever order they come.
fn set<T: Clone>(
    entrants: &mut [Entrant],
    values: &[PerEngine<T>],
    store: impl Fn(&mut Entrant, T),
) -> anyhow::Result<()> {
    let mut values: Vec<&PerEngine<T>> = values.iter().collect();
    values.sort_by_key(|each| each.which.0.is_some());
    for PerEngine { which, value } in values {
        which.of(entrants)?.iter_mut().for_each(|entrant| store(entrant, value.clone()));
    }
    Ok(())
}

/// The number of one engine, from 1, or else all of them.
#[derive(Clone, Copy)]
struct EngineChoice(Option<usize>);

impl EngineChoice {
    fn of(self, entrants: &mut [Entrant]) -> anyhow::Result<&mut [Entrant]> {
        let Some(number) = self.0 else { return Ok(entrants) };
        let count = entrants.len();
        ensure!((1..=count).contains(&number), "no engine {number}: they run from 1 to {count}");
        Ok(&mut entrants[number - 1..number])
    }
}

impl FromStr for EngineChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = (text != "all").then(|| text.parse()).transpose();
        number.map(Self).map_err(|_| "expected the number of an engine")
    }
}

/// `VALUE` for all engines, or `N:VALUE` for one.
#[derive(Clone)]
struct PerEngine<T> {
    which: EngineChoice,
    value: T,
}

impl<T: FromStr<Err: Display>> FromStr for PerEngine<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbered = text.split_once(':').and_then(|(n, rest)| Some((n.parse().ok()?, rest)));
        let value = numbered.map_or(text, |(_, rest)| rest).parse();
        let value = value.map_err(|cause: T::Err| cause.to_string())?;
        Ok(Self { which: EngineChoice(numbered.map(|(number, _)| number)), value })
    }
}

/// `KEY=VALUE`, or `KEY VALUE` as the protocol writes it.
#[derive(Clone)]
struct InfoSetting(String, String);

impl FromStr for InfoSetting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (key, value) = text.split_once(['=', ' ']).ok_or("expected KEY=VALUE")?;
        Ok(Self(key.to_owned(), value.to_owned()))
    }
}
