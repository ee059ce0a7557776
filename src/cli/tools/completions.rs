//! `completions`

use clap::CommandFactory;
use clap_complete::Shell;

use super::output;
use crate::cli::{Cli, NAME};

/// Print the script that completes these commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Example: source <(pbrain-wuzi completions bash)")]
pub struct CompletionsArgs {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: CompletionsArgs) -> anyhow::Result<()> {
    output::write(None, &script(args.shell))
}

fn script(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), NAME, &mut script);
    // For Bash, clap_complete 4.6 spells the hyphen of our name in two ways, and so would complete
    // nothing after a subcommand.
    String::from_utf8_lossy(&script).replace("pbrain__subcmd__wuzi", "pbrain__wuzi")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bash_has_a_case_for_each_subcommand_that_it_recognises() {
        let script = script(Shell::Bash);
        let lines: Vec<_> = script.lines().map(str::trim).collect();
        let names = lines.iter().filter_map(|line| line.strip_prefix("cmd=\"")?.strip_suffix('"'));
        let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
        assert!(names.iter().any(|name| name.ends_with("match")));
        for name in names {
            assert!(lines.contains(&format!("{name})").as_str()), "{name}");
        }
    }
}
