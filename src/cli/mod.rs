//! The command line: one thin file for each subcommand.

#[cfg(feature = "tools")]
mod analyze;
mod bench;
#[cfg(feature = "tools")]
mod convert;
#[cfg(feature = "tools")]
mod learn;
#[cfg(feature = "tools")]
mod matches;
#[cfg(feature = "tools")]
mod openings;
#[cfg(feature = "tools")]
mod output;
mod play;
mod player;
#[cfg(feature = "tools")]
mod position;
#[cfg(feature = "tools")]
mod report;
#[cfg(feature = "tools")]
mod review;
#[cfg(feature = "tools")]
mod selfplay;
#[cfg(feature = "tools")]
mod serve;
#[cfg(feature = "tools")]
mod solve;
#[cfg(feature = "tools")]
mod teach;
#[cfg(feature = "tools")]
mod train;
#[cfg(feature = "tools")]
mod tune;
#[cfg(feature = "tools")]
mod workers;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A Gomoku, Renju and Caro engine. With no subcommand it speaks the Gomocup protocol.
#[derive(Parser)]
#[command(name = "pbrain-wuzi", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(flatten)]
    play: play::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Bench(bench::Args),
    #[cfg(feature = "tools")]
    Match(matches::Args),
    #[cfg(feature = "tools")]
    Report(report::Args),
    #[cfg(feature = "tools")]
    Openings(openings::Args),
    #[cfg(feature = "tools")]
    Convert(convert::Args),
    #[cfg(feature = "tools")]
    Solve(solve::Args),
    #[cfg(feature = "tools")]
    Analyze(analyze::Args),
    #[cfg(feature = "tools")]
    Review(review::Args),
    #[cfg(feature = "tools")]
    Serve(serve::Args),
    #[cfg(feature = "tools")]
    Selfplay(selfplay::Args),
    #[cfg(feature = "tools")]
    Train(train::Args),
    #[cfg(feature = "tools")]
    Tune(tune::Args),
    #[cfg(feature = "tools")]
    Learn(learn::Args),
    #[cfg(feature = "tools")]
    Teach(teach::Args),
}

fn run(cli: Cli) -> anyhow::Result<()> {
    let Some(command) = cli.command else { return play::run(cli.play) };
    match command {
        Command::Bench(args) => bench::run(args),
        #[cfg(feature = "tools")]
        Command::Match(args) => matches::run(args),
        #[cfg(feature = "tools")]
        Command::Report(args) => report::run(args),
        #[cfg(feature = "tools")]
        Command::Openings(args) => openings::run(args),
        #[cfg(feature = "tools")]
        Command::Convert(args) => convert::run(args),
        #[cfg(feature = "tools")]
        Command::Solve(args) => solve::run(args),
        #[cfg(feature = "tools")]
        Command::Analyze(args) => analyze::run(args),
        #[cfg(feature = "tools")]
        Command::Review(args) => review::run(args),
        #[cfg(feature = "tools")]
        Command::Serve(args) => serve::run(args),
        #[cfg(feature = "tools")]
        Command::Selfplay(args) => selfplay::run(args),
        #[cfg(feature = "tools")]
        Command::Train(args) => train::run(args),
        #[cfg(feature = "tools")]
        Command::Tune(args) => tune::run(args),
        #[cfg(feature = "tools")]
        Command::Learn(args) => learn::run(args),
        #[cfg(feature = "tools")]
        Command::Teach(args) => teach::run(args),
    }
}

/// Runs the command line, and reports a failure on standard error.
pub fn main() -> ExitCode {
    let reader_left = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.downcast_ref().is_some_and(reader_left) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
