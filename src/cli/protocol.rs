//! With no subcommand: the protocol, on standard input and output.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::brain::{ProtocolOptions, converse};
use crate::disk::FileKind;
use crate::engine::{Clock, Level, Limits};
use crate::game::Rule;
use anyhow::{Context, ensure};
use env_logger::{Env, Target};

use super::player;

const HINT: &str = "MESSAGE Type START 15, then BEGIN or a move such as TURN 7,7. \
                    END quits, and --help tells more.";

#[derive(clap::Args)]
pub struct ProtocolArgs {
    /// How well to play: classic, 1 to 9, or max
    /// [default: max, or as in the name pbrain-wuzi-level3]
    #[arg(long)]
    level: Option<Level>,
    /// Vary play among equal moves, and make levels 1 to 9 repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// What 1, 2, 3 and 4 own stones in a window are worth to the classic level
    /// [default: 2,220,22000,2200000]
    #[arg(long, value_name = "A,B,C,D", value_parser = weights)]
    offence: Option<[u32; 4]>,
    /// What the opponent's stones are worth to the classic level
    /// [default: 1,100,10000,1000000]
    #[arg(long, value_name = "A,B,C,D", value_parser = weights)]
    defence: Option<[u32; 4]>,
    /// The time for each move, such as 100ms or 5s, until INFO gives one
    /// [default: 1s, if nothing else limits a move]
    #[arg(long, value_name = "TIME", value_parser = turn)]
    turn: Option<Duration>,
    /// The most nodes for each move, until INFO gives a limit; 0 is none
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The greatest depth for each move, until INFO gives a limit; 0 is none
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The rule until INFO gives one: freestyle, standard, renju, caro or caro6
    #[arg(long, default_value_t)]
    rule: Rule,
    #[command(flatten)]
    player: player::PlayerArgs,
    /// Print replies only, and no MESSAGE about the search
    #[arg(long)]
    quiet: bool,
    /// Add the conversation and diagnostics to this file; RUST_LOG sets how much
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Passed by Yixin-Board on Windows, and changes nothing
    #[arg(long = "force-utf8", hide = true)]
    _force_utf8: bool,
}

pub fn run(args: ProtocolArgs) -> anyhow::Result<()> {
    let mut settings = args.player.settings()?;
    start_log(args.log.as_deref())?;
    let named = || level_in_name(Path::new(&std::env::args_os().next()?));
    settings.level = args.level.or_else(named).unwrap_or_default();
    let weights_files = args.player.weights.names();
    let wastes_weights = settings.level == Level::Classic && !weights_files.is_empty();
    ensure!(!wastes_weights, "the classic level has no network, so it cannot use --weights");
    settings.seed = args.seed;
    settings.classic.offence = args.offence.unwrap_or(settings.classic.offence);
    settings.classic.defence = args.defence.unwrap_or(settings.classic.defence);
    let limits = Limits {
        clock: Clock { turn: args.turn, ..Clock::default() },
        nodes: args.nodes.filter(|&nodes| nodes > 0),
        depth: args.depth.filter(|&depth| depth > 0),
    };

    let mut output = io::stdout().lock();
    if io::stdin().is_terminal() && !args.quiet {
        writeln!(output, "{HINT}")?;
    }
    let options =
        ProtocolOptions { settings, weights_files, limits, rule: args.rule, quiet: args.quiet };
    Ok(converse(io::stdin(), output, options)?)
}

/// Silent unless asked, because some managers read standard error as replies.
fn start_log(file: Option<&Path>) -> anyhow::Result<()> {
    let filter = if file.is_some() { "debug" } else { "off" };
    let mut logger = env_logger::Builder::from_env(Env::default().default_filter_or(filter));
    if let Some(path) = file {
        let open = |()| File::options().append(true).create(true).open(path);
        let file = FileKind::Log.check_fits(path).and_then(open);
        let file = file.with_context(|| format!("cannot open the log {}", path.display()))?;
        logger.target(Target::Pipe(Box::new(file)));
    }
    Ok(logger.format_timestamp_millis().format_target(false).try_init()?)
}

/// The level that a name such as `pbrain-wuzi-level3.exe` asks for.
fn level_in_name(executable: &Path) -> Option<Level> {
    let name = executable.file_name()?.to_string_lossy().to_ascii_lowercase();
    let (_, rest) = name.rsplit_once("level")?;
    rest.split(|c: char| !c.is_ascii_alphanumeric()).find(|word| !word.is_empty())?.parse().ok()
}

fn weights(text: &str) -> Result<[u32; 4], &'static str> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or("expected four whole numbers below 2^32, such as 2,220,22000,2200000")
}

/// A bare number is in milliseconds, as in `INFO timeout_turn`.
fn turn(text: &str) -> Result<Duration, humantime::DurationError> {
    text.parse().map(Duration::from_millis).or_else(|_| humantime::parse_duration(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_sets_the_level() {
        for (name, level) in [
            ("pbrain-wuzi-level3.exe", Some(Level::Graded(3))),
            ("bin/PBRAIN-WUZI-LEVEL7_renju.EXE", Some(Level::Graded(7))),
            ("pbrain-wuzi-level-classic", Some(Level::Classic)),
            ("pbrain-wuzi-level10", None),
            ("level3/pbrain-wuzi", None),
        ] {
            assert_eq!(level_in_name(Path::new(name)), level, "{name}");
        }
    }
}
