//! `report`

use std::path::PathBuf;

use crate::arena::{self, Anchor, MergedMatches, Sprt, Standings};
use crate::disk::FileKind;
use anyhow::ensure;
use itertools::Itertools;

use super::output;
use super::position::RowsArg;

/// Merge the folders of matches or shards, and print the result
///
/// A game that stands in several folders counts once. Engines of one name count as one. A single
/// folder gets the --anchor and --sprt that its match was last run with, unless they are given.
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi report results/* --html report.html")]
pub struct ReportArgs {
    /// Folders that `match --out` wrote
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Leave out each pair of games with a crash, an illegal move or a loss on time
    #[arg(long)]
    skip_faults: bool,
    /// Test whether the first engine leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Measure the ratings from this engine [default: the second of two, or the first of more, at 0]
    #[arg(long, value_name = "NAME=ELO|N:ELO")]
    anchor: Option<Anchor>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Also write a page with the tables, the Elo over time and every game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    rows: RowsArg,
}

pub fn run(args: ReportArgs) -> anyhow::Result<()> {
    output::check(&args.folders, &[(args.html.as_deref(), FileKind::Html)])?;
    let folders: Vec<_> = args.folders.iter().map(|dir| arena::load(dir)).try_collect()?;
    let (anchor, sprt) = match &folders[..] {
        [only] => (args.anchor.or_else(|| only.anchor.clone()), args.sprt.or(only.sprt)),
        _ => (args.anchor, args.sprt),
    };
    let mut merged = MergedMatches::new(folders);
    merged.set_anchor(anchor)?;
    if args.skip_faults {
        merged.leave_out_faults();
    }
    let standings = merged.standings(sprt);
    ensure!(sprt.is_none() || standings.engines.len() == 2, "an SPRT compares two engines");
    output::warn(standings.warnings().chain(merged.warnings()));
    let page = args.html.map(|path| (path, arena::page(&merged, sprt, args.rows.or_top())));
    output::write_all(&summary(&standings, args.json)?, page)
}

/// The result, for people or for programs.
pub fn summary(standings: &Standings, json: bool) -> anyhow::Result<String> {
    Ok(if json { serde_json::to_string_pretty(standings)? + "\n" } else { standings.to_string() })
}
