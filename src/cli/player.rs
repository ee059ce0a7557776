//! The arguments that say how the engine plays.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use wuzi::engine::{Settings, Weights};

/// Shared by every subcommand that searches.
#[derive(clap::Args)]
#[group(id = "player")]
pub struct Args {
    /// Search with this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    #[command(flatten)]
    weights: WeightsArgs,
}

impl Args {
    pub fn settings(&self) -> anyhow::Result<Settings> {
        Ok(Settings { threads: self.threads.into(), ..self.weights.settings()? })
    }
}

#[derive(clap::Args)]
pub struct WeightsArgs {
    /// Use these weights for their rule, in place of the built-in ones (once for each rule)
    #[arg(long, value_name = "FILE")]
    weights: Vec<PathBuf>,
}

impl WeightsArgs {
    pub fn settings(&self) -> anyhow::Result<Settings> {
        let weights = self.weights.iter().map(|path| read_weights(path));
        Ok(Settings { weights: weights.collect::<Result<_, _>>()?, ..Settings::default() })
    }
}

pub fn read_weights(path: &Path) -> anyhow::Result<Arc<Weights>> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(Weights::MAX_BYTES).read_to_end(&mut bytes)?;
        anyhow::Ok(Arc::new(Weights::from_bytes(&bytes)?))
    };
    read().with_context(|| path.display().to_string())
}
