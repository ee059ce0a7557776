//! The arguments that say how the engine plays.

use wuzi::engine::Settings;

/// Shared by every subcommand that searches.
#[derive(clap::Args)]
#[group(id = "player")]
pub struct Args {
    /// Search with this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
}

impl Args {
    pub fn settings(&self) -> anyhow::Result<Settings> {
        Ok(Settings { threads: self.threads.into(), ..Settings::default() })
    }
}
