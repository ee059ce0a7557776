//! `teach`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use wuzi::train::teacher::{InputFrame, Lane};

/// Play games for the teacher network, which talks in binary on standard input and output
///
/// teacher/teach.py starts one of these for each core. See docs/teacher.md.
#[derive(clap::Args)]
#[command(after_help = "Example: python3 teacher/teach.py pbrain-wuzi runs/teacher")]
pub struct Args {
    /// The side of the network's input
    #[arg(long)]
    frame: InputFrame,
    /// How many games to play at once
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    seats: u16,
    /// Seeds the games, and names their files
    #[arg(long)]
    seed: u64,
    /// Add labelled games to RULE-SEED.games in this folder, instead of sending training samples
    #[arg(long, value_name = "FOLDER")]
    labels: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    anyhow::ensure!(!io::stdout().is_terminal(), "`teach` writes binary: let teach.py start it");
    let Args { frame, seats, seed, labels } = args;
    let lane = Lane { frame, seats: seats.into(), seed, labels };
    Ok(lane.run(io::stdin().lock(), io::stdout().lock())?)
}
