//! The subcommand `play`: a game in the terminal.

mod board;
mod command;
mod input;
mod saving;
mod session;

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::ensure;

use self::session::{HumanSide, TerminalGame};
use super::effort::LimitArgs;
use super::position::PositionArgs;
use crate::cli::player::PlayerArgs;
use crate::engine::{Engine, Level, Limits, Settings};
use crate::record::Assumed;

/// Play against the engine in the terminal
///
/// Type moves such as h8, or help for the commands. Piped input is played as a script, after which
/// the board and the result are printed.
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi play --level 3 --rule renju --colour white")]
pub struct PlayArgs {
    /// The side that you play
    #[arg(
        long,
        alias = "color",
        value_name = "SIDE",
        value_enum,
        ignore_case = true,
        default_value_t
    )]
    colour: HumanSide,
    /// How well the engine plays: classic, 1 to 9, or max
    #[arg(long, default_value = "5")]
    level: Level,
    /// Make the engine's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    effort: LimitArgs,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: PlayArgs) -> anyhow::Result<()> {
    let is_typed = io::stdin().is_terminal();
    let limits = args.effort.limits();
    ensure!(is_typed || limits != Limits::default(), "a script needs a limit on time or nodes");
    let files: Vec<_> = args.position.files().map(Path::to_owned).collect();
    ensure!(files.len() <= 1, "play goes on from one game: give one file");
    let mut record = args.position.inputs(|_| {})?.swap_remove(0).record;
    if files.is_empty() {
        // The usual rule is a guess about a file, but a fact about a new game.
        record.assumed = Assumed::default();
    }
    let seed = Some(args.seed.unwrap_or_else(|| fastrand::u64(..)));
    let settings = args.player.settings_for(&[record.tree.rule()])?;
    let engine = Engine::new(Settings { level: args.level, seed, ..settings });
    let game = TerminalGame::new(record, files, args.colour, engine, limits);
    if is_typed { input::converse(game) } else { input::run_script(game, io::stdin().lock()) }
}
