//! The command line: one thin file for each subcommand.

#[cfg(feature = "tools")]
mod analyze;
mod bench;
#[cfg(feature = "tools")]
mod completions;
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

const NAME: &str = "pbrain-wuzi";

/// A Gomoku, Renju and Caro engine. With no subcommand it speaks the Gomocup protocol.
#[derive(Parser)]
#[command(name = NAME, version, args_conflicts_with_subcommands = true)]
#[command(after_help = r"Example: printf 'START 15\nTURN 7,7\nEND\n' | pbrain-wuzi --turn 500ms")]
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
    #[command(flatten)]
    Tool(Box<Tool>),
}

/// What the tournament engine leaves out.
#[cfg(feature = "tools")]
#[derive(Subcommand)]
enum Tool {
    Match(matches::Args),
    Report(report::Args),
    Openings(openings::Args),
    Convert(convert::Args),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Review(review::Args),
    Serve(serve::Args),
    Selfplay(selfplay::Args),
    Train(train::Args),
    Tune(tune::Args),
    Learn(learn::Args),
    Teach(teach::Args),
    Completions(completions::Args),
}

#[cfg(feature = "tools")]
impl Tool {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Match(args) => matches::run(args),
            Self::Report(args) => report::run(args),
            Self::Openings(args) => openings::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Analyze(args) => analyze::run(args),
            Self::Review(args) => review::run(args),
            Self::Serve(args) => serve::run(args),
            Self::Selfplay(args) => selfplay::run(args),
            Self::Train(args) => train::run(args),
            Self::Tune(args) => tune::run(args),
            Self::Learn(args) => learn::run(args),
            Self::Teach(args) => teach::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    match cli.command {
        None => play::run(cli.play),
        Some(Command::Bench(args)) => bench::run(args),
        #[cfg(feature = "tools")]
        Some(Command::Tool(tool)) => tool.run(),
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

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_subcommand_has_an_example() {
        let cli = Cli::command();
        cli.clone().debug_assert();
        for command in cli.get_subcommands() {
            let help = command.clone().render_long_help().to_string();
            let (_, example) = help.split_once("Example").unwrap_or_default();
            assert!(example.contains(NAME), "{help}");
        }
    }
}
