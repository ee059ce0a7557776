//! `completions`

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, NAME, output};

/// Print the script that completes these commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Example: source <(pbrain-wuzi completions bash)")]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    // The generator would panic on a closed pipe, so it is given none.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), NAME, &mut script);
    output::write(None, &String::from_utf8(script)?)
}
