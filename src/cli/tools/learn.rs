//! `learn`

use std::path::PathBuf;

use crate::arena::SprtVerdict;
use crate::train::Schedule;
use crate::train::learn::{LearningLoop, RoundProgress, RoundResult};

use super::selfplay::GamesArgs;
use super::workers::{ProgressMeter, WorkersArgs};
use super::{output, train};
use crate::cli::player::WeightsArgs;

/// Improve the weights, round after round: self-play, train, a match against the best, promote
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi learn --rule renju --rounds 5 --out renju-run")]
pub struct LearnArgs {
    /// The folder of the run, whose best.wuzi is the result. The same command goes on from it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many rounds
    #[arg(long, value_name = "N", default_value_t = 10)]
    rounds: u32,
    #[command(flatten)]
    games: GamesArgs,
    /// Further games that every round learns from, such as the teacher's
    #[arg(long, value_name = "GAMES", num_args = 1..)]
    also: Vec<PathBuf>,
    /// Read each game this many times in a round
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.001, value_parser = train::learning_rate)]
    rate: f32,
    /// The most games of each match, which ends as soon as its SPRT is decided
    #[arg(long, value_name = "N", default_value_t = 4000)]
    match_games: usize,
    #[command(flatten)]
    weights: WeightsArgs,
    #[command(flatten)]
    workers: WorkersArgs,
}

pub fn run(args: LearnArgs) -> anyhow::Result<()> {
    args.workers.start()?;
    let selfplay = args.games.run(&args.weights)?;
    let rounds = LearningLoop {
        folder: args.out,
        also: args.also,
        schedule: Schedule { epochs: args.epochs, rate: args.rate, seed: selfplay.seed.into() },
        match_games: args.match_games,
        engine: std::env::current_exe()?,
        selfplay,
    };
    let _lock = rounds.open()?;
    for number in 1..=args.rounds {
        let meter = ProgressMeter::new(rounds.selfplay.indexes.len() as u64, "games");
        let news = |news: RoundProgress<'_>| match news {
            RoundProgress::Played(games) => meter.set(games as u64),
            RoundProgress::Trained(report) => train::tell(report),
        };
        if let Some(RoundResult { elo, games, verdict }) = rounds.play(number, &news)? {
            let verdict = match verdict {
                Some(SprtVerdict::H1) => "promoted",
                Some(SprtVerdict::H0) => "not promoted",
                None => "undecided, so not promoted",
            };
            output::write(
                None,
                &format!("round {number}: Elo {elo} in {games} games, {verdict}\n"),
            )?;
        }
    }
    Ok(())
}
