//! The command line: one thin file for each subcommand.

mod bench;
mod player;
mod protocol;
#[cfg(feature = "tools")]
mod tools;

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
    protocol: protocol::ProtocolArgs,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    Bench(bench::BenchArgs),
    #[cfg(feature = "tools")]
    #[command(flatten)]
    Tool(Box<tools::Tool>),
}

fn run(cli: Cli) -> anyhow::Result<()> {
    match cli.command {
        None => protocol::run(cli.protocol),
        Some(CliCommand::Bench(args)) => bench::run(args),
        #[cfg(feature = "tools")]
        Some(CliCommand::Tool(tool)) => tool.run(),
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
