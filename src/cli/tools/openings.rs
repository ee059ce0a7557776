//! `openings`

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use crate::arena::distinct_openings;
use crate::disk::FileKind;
use crate::engine::opening;
use crate::game::{Game, Rule, Size, format_pos};
use crate::record::format_offsets;
use anyhow::ensure;
use indicatif::{ProgressBar, ProgressIterator};

use super::output;
use super::position::RowsArg;

const USUAL_NODES: NonZeroU64 = NonZeroU64::new(opening::USUAL_NODES).unwrap();

/// Write balanced openings, no two of them alike under symmetry
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi openings --rule renju --count 500 -o book.txt")]
pub struct OpeningsArgs {
    /// freestyle, standard, renju, caro or caro6, or a Gomocup code
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The side of the board, or WIDTHxHEIGHT
    #[arg(long, default_value_t)]
    size: Size,
    #[command(flatten)]
    rows: RowsArg,
    /// How many to write
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The same seed gives the same openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The nodes of each search; more balance better, and take longer
    #[arg(long, value_name = "N", default_value_t = USUAL_NODES)]
    nodes: NonZeroU64,
    /// Write offsets from the centre, as Gomocup does, instead of pos notation
    #[arg(long)]
    offset: bool,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: OpeningsArgs) -> anyhow::Result<()> {
    output::check(None::<&Path>, &[(args.output.as_deref(), FileKind::MoveList)])?;
    let OpeningsArgs { rule, size, count, seed, nodes, .. } = args;
    let naming = args.rows.or_top().on(size);
    let line = |game: Game| match args.offset {
        true => format_offsets(&game.stones(), size) + "\n",
        false => format_pos(&naming.translate(game.stones())) + "\n",
    };
    let openings = distinct_openings(rule, size, seed, nodes.get()).take(count as usize);
    let lines: Vec<String> =
        openings.map(line).progress_with(ProgressBar::new(count.into())).collect();
    output::write(args.output.as_deref(), &lines.concat())?;
    let found = lines.len();
    ensure!(found == count as usize, "size {size} gave only {found} distinct openings of {count}");
    Ok(())
}
