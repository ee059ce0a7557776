//! `selfplay`

use std::path::PathBuf;
use std::{env, fs};

use crate::arena::Shard;
use crate::game::{Rule, Size};
use crate::train::recipe::Recipe;
use crate::train::selfplay::SelfPlay;

use super::output;
use super::workers::{ProgressMeter, WorkersArgs};
use crate::cli::player::WeightsArgs;

/// Play the engine against itself, and keep the games with their scores for `train`
#[derive(clap::Args)]
#[command(
    after_help = "Example: pbrain-wuzi selfplay --rule renju --games 10000 --out renju.games"
)]
pub struct SelfPlayArgs {
    /// The file to add to. Games that it already holds are not played again
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    games: GamesArgs,
    /// Play only the Kth of N equal shares of the games
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    weights: WeightsArgs,
    #[command(flatten)]
    workers: WorkersArgs,
}

/// Which games to play. `learn` takes these too.
#[derive(clap::Args)]
pub struct GamesArgs {
    /// freestyle, standard, renju, caro or caro6
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The boards, one of which is drawn for each game
    #[arg(long, value_name = "SIZE,...", value_delimiter = ',', default_value = "15,15,15,20")]
    size: Vec<Size>,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Search this many nodes a move
    #[arg(long, value_name = "N", default_value_t = 1_500, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Search this many nodes a move in the playouts that start from a move's tree
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    label_nodes: u64,
    /// Another seed gives other games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
}

impl GamesArgs {
    pub fn run(self, weights: &WeightsArgs) -> anyhow::Result<SelfPlay> {
        let Self { rule, size: sizes, games, nodes, label_nodes, seed } = self;
        Ok(SelfPlay {
            rule,
            sizes,
            nodes,
            label_nodes,
            seed,
            indexes: (0..games).collect(),
            settings: weights.settings_for(&[rule])?,
            build: Recipe::default().with_file("the executable", &fs::read(env::current_exe()?)?),
        })
    }
}

pub fn run(args: SelfPlayArgs) -> anyhow::Result<()> {
    args.workers.start()?;
    let mut run = args.games.run(&args.weights)?;
    run.indexes.retain(|&index| args.shard.holds(index as usize));
    let meter = ProgressMeter::new(run.indexes.len() as u64, "games");
    let unvouched = run.play(&args.out, &|done| meter.set(done as u64))?;
    output::warn((unvouched > 0).then(|| {
        format!(
            "{unvouched} of the games are those of release 0.1.0, which did not record its settings: \
             for new ones, choose another --seed or --out"
        )
    }));
    Ok(())
}
