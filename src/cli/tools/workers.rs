//! What the subcommands that learn have in common: their threads and their progress.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;

use indicatif::{ProgressBar, ProgressStyle};

use super::output;

#[derive(clap::Args)]
#[group(id = "workers")]
pub struct WorkersArgs {
    /// Work on this many threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl WorkersArgs {
    pub fn start(&self) -> anyhow::Result<()> {
        let threads = self.threads.map_or(0, NonZeroUsize::get);
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?)
    }
}

/// A bar on a terminal, and elsewhere a line for each twentieth of the work.
pub struct ProgressMeter {
    bar: ProgressBar,
    unit: &'static str,
}

impl ProgressMeter {
    pub fn new(total: u64, unit: &'static str) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
        let bar = ProgressBar::new(total).with_style(style.expect("the template is sound"));
        Self { bar: bar.with_message(unit), unit }
    }

    pub fn set(&self, done: u64) {
        let total = self.bar.length().unwrap_or(1).max(1);
        if !io::stderr().is_terminal() && done * 20 / total != self.bar.position() * 20 / total {
            output::note(&format!("{done} of {total} {}", self.unit));
        }
        self.bar.set_position(done);
    }
}
