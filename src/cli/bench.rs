//! `bench`

use std::io::{self, Write};

use wuzi::engine::{Engine, Settings, bench};

/// Measure the speed of the search and the board on fixed positions of every rule
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi bench --depth 14")]
pub struct Args {
    /// Search each position this deep
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    #[command(flatten)]
    player: super::player::Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut engine = Engine::new(Settings { hash_bytes: 16 << 20, ..args.player.settings()? });
    let (search, signature) = bench::search(&mut engine, args.depth);
    let mut out = io::stdout().lock();
    writeln!(out, "nodes: {}", search.count)?;
    writeln!(out, "nodes a second: {}", search.per_second())?;
    writeln!(
        out,
        "makes and undos a second: {}",
        bench::make_and_undo(4 * args.depth).per_second()
    )?;
    Ok(writeln!(out, "signature: {signature:08x}")?)
}
