//! `bench`

use std::io::{self, Write};

use crate::engine::{Engine, Instructions, Settings, bench};

/// Measure the speed of the search and the board on fixed positions of every rule
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi bench --depth 14")]
pub struct BenchArgs {
    /// Search each position this deep
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    /// Use these vector instructions: avx512, avx2, sse4, neon or portable [default: the fastest here]
    #[arg(long, value_name = "NAME", value_parser = instructions)]
    instructions: Option<Instructions>,
    #[command(flatten)]
    player: super::player::PlayerArgs,
}

fn instructions(name: &str) -> Result<Instructions, String> {
    let names = || Instructions::available().map(|set| set.name).collect::<Vec<_>>().join(", ");
    let found = Instructions::available().find(|set| name.eq_ignore_ascii_case(set.name));
    found.ok_or_else(|| format!("this processor has {}", names()))
}

pub fn run(args: BenchArgs) -> anyhow::Result<()> {
    let instructions = args.instructions.unwrap_or_default();
    let mut engine =
        Engine::new(Settings { hash_bytes: 16 << 20, instructions, ..args.player.settings()? });
    let (search, signature) = bench::search(&mut engine, args.depth);
    let mut out = io::stdout().lock();
    writeln!(out, "instructions: {}", instructions.name)?;
    writeln!(out, "nodes: {}", search.count)?;
    writeln!(out, "nodes a second: {}", search.per_second())?;
    writeln!(
        out,
        "makes and undos a second: {}",
        bench::make_and_undo(4 * args.depth).per_second()
    )?;
    Ok(writeln!(out, "signature: {signature:08x}")?)
}
