//! `tune`

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::disk::FileKind;
use crate::engine::{Limits, Tuning};
use crate::game::{Rule, Size};
use crate::train::tune::Spsa;

use super::output;
use super::workers::{ProgressMeter, WorkersArgs};
use crate::cli::player::WeightsArgs;

/// Tune all the values of the search together by self-play, and print them
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi tune --pairs 10000 --out tuning.json")]
pub struct TuneArgs {
    /// The file that keeps the values so far. The same command goes on from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many pairs of games
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pairs: u64,
    /// The rules, taken in turn
    #[arg(long, value_name = "RULE,...", value_delimiter = ',', default_value = "freestyle,renju")]
    rule: Vec<Rule>,
    /// The board
    #[arg(long, default_value_t)]
    size: Size,
    /// The time for each move
    #[arg(long, value_name = "TIME", default_value = "10ms", value_parser = humantime::parse_duration)]
    turn: Duration,
    /// Limit each move by nodes instead, which is repeatable but blind to what a node costs
    #[arg(long, value_name = "N", conflicts_with = "turn")]
    nodes: Option<u64>,
    /// Decides the openings and the trials
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    weights: WeightsArgs,
    #[command(flatten)]
    workers: WorkersArgs,
}

pub fn run(args: TuneArgs) -> anyhow::Result<()> {
    let TuneArgs { out, pairs, rule: rules, size, turn, nodes, seed, weights, workers } = args;
    workers.start()?;
    output::check(None::<&Path>, &[(Some(&out), FileKind::Json)])?;
    let limits = nodes.map_or(Limits::time(turn), Limits::nodes);
    let settings = weights.settings_for(&rules)?;
    let spsa = Spsa { rules, size, limits, pairs, seed, settings };
    let meter = ProgressMeter::new(pairs, "pairs");
    let state = spsa.run(&out, &mut |state| meter.set(state.pairs))?;
    let lines = Tuning::TUNABLES
        .iter()
        .map(|tunable| format!("{} = {:.0}\n", tunable.name, state.values[tunable.name]));
    output::write(None, &lines.collect::<String>())
}
