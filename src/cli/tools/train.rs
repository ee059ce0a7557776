//! `train`

use std::path::PathBuf;

use crate::disk::FileKind;
use crate::game::Rule;
use crate::train::Targets;
use crate::train::job::{FitJob, FitReport};
use crate::train::{Loss, Schedule};

use super::output;
use super::workers::WorkersArgs;
use crate::cli::player::read_weights;

/// Fit weights to the games of `selfplay`
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi train renju.games --out renju.wuzi")]
pub struct TrainArgs {
    /// Files of games
    #[arg(required = true, value_name = "GAMES")]
    games: Vec<PathBuf>,
    /// The file of weights to write. After a kill, the same command goes on from FILE.checkpoint
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Use only the games of this rule
    #[arg(long)]
    rule: Option<Rule>,
    /// Start from these weights, instead of from nothing
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Mix the outputs of these weights into the targets
    #[arg(long, value_name = "FILE")]
    distil: Option<PathBuf>,
    /// The share of --distil in each value target
    #[arg(long, value_name = "SHARE", default_value_t = 0.5, value_parser = share, requires = "distil")]
    value_share: f32,
    /// The share of --distil in each policy target
    #[arg(long, value_name = "SHARE", default_value_t = 0.75, value_parser = share, requires = "distil")]
    policy_share: f32,
    /// Read each game this many times
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.01, value_parser = learning_rate)]
    rate: f32,
    /// Decides the first weights and the order of the positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    workers: WorkersArgs,
}

pub fn share(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a number from 0 to 1")
}

pub fn learning_rate(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|&rate| rate > 0.0 && rate <= 1.0)
        .ok_or("expected a number above 0, up to 1")
}

pub fn run(args: TrainArgs) -> anyhow::Result<()> {
    let TrainArgs {
        games,
        out,
        rule,
        from,
        distil,
        value_share,
        policy_share,
        epochs,
        rate,
        seed,
        workers,
    } = args;
    workers.start()?;
    output::check(&games, &[(Some(&out), FileKind::Weights)])?;
    let start = from.as_deref().map(read_weights).transpose()?;
    let schedule = Schedule { epochs, rate, seed };
    let distilled = distil.as_deref().map(read_weights).transpose()?;
    let targets = Targets { distilled, value_share, policy_share };
    FitJob { games: &games, rule, targets, start: start.as_deref(), schedule, out: &out }
        .run(&mut tell)?;
    Ok(())
}

pub fn tell(report: &FitReport) {
    let text = |loss: Loss| format!("value {:.4} moves {:.4}", loss.value(), loss.moves());
    let (done, stages) = report.progress;
    let held_out = report.held_out.map_or("none (too few games)".to_owned(), text);
    output::note(&format!(
        "stage {done} of {stages}: training loss {}, held-out loss {held_out}",
        text(report.training)
    ));
}
