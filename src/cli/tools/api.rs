//! The subcommand `api`: requests and replies as JSON lines.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::thread;

use super::memory::parse_hash_bytes;
use super::output;
use crate::cli::player::PlayerArgs;
use crate::engine::Settings;
use crate::game::Rows;
use crate::json_lines::{self, JsonLinesOptions};

const EXAMPLE: &str = r#"{"id":1,"action":"analyze","moves":"h8h9","nodes":5000}"#;

/// Answer requests in JSON, one on each line, for programs in any language
///
/// The actions are view (the referee), play, analyze, label, solve, defend, review, open, save,
/// import, export, cancel and cancel_all. Searches run on all cores, so replies may come in any order:
/// each has the id of its request.
#[derive(clap::Args)]
#[command(after_help = format!("Example: echo '{EXAMPLE}' | pbrain-wuzi api"))]
pub struct ApiArgs {
    /// Run this many searches at once [default: as many as fill the cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    workers: Option<u16>,
    /// The most memory for each worker's hash table, such as 1GB. A bare number is in MB
    #[arg(long, value_name = "SIZE", default_value = "64MB", value_parser = parse_hash_bytes)]
    hash: usize,
    /// Make the choices of `play` repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where row 1 is, unless a request says: top or bottom [default: top]
    #[arg(long, value_name = "EDGE")]
    rows: Option<Rows>,
    #[command(flatten)]
    player: PlayerArgs,
}

pub fn run(args: ApiArgs) -> anyhow::Result<()> {
    let settings = Settings { hash_bytes: args.hash, seed: args.seed, ..args.player.settings()? };
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let workers = args.workers.map_or((cores / settings.threads).max(1), usize::from);
    if io::stdin().is_terminal() {
        output::note(&format!("Type one request on each line, such as {EXAMPLE}"));
    }
    let weights_files = args.player.weights.names();
    Ok(json_lines::serve(JsonLinesOptions { settings, weights_files, rows: args.rows, workers })?)
}
