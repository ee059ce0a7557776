//! `review`

use std::path::PathBuf;

use anyhow::ensure;
use wuzi::disk::FileKind;
use wuzi::engine::{Engine, Limits};
use wuzi::record::{self, Diagram, Format};
use wuzi::study::{self, Review};

use super::effort::{Effort, interruption};
use super::{output, position};
use crate::cli::player;

/// Go through a game: the win rate move by move, the mistakes, and the wins that were missed
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi review game.psq --time 300ms --html review.html")]
pub struct Args {
    #[command(flatten)]
    effort: Effort,
    /// Print one JSON object in place of the text
    #[arg(long)]
    json: bool,
    /// Write the game with comments and better lines to this file (- for standard output)
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Write a self-contained page with a board and a graph to this file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    player: player::Args,
    #[command(flatten)]
    position: position::Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let limits = args.effort.limits();
    ensure!(limits != Limits::default(), "a review needs a limit on time, nodes or depth");
    ensure!(args.position.is_given(), "give a game: a file, or moves such as h8h9i7");
    let outputs = [(args.sgf.as_deref(), FileKind::Sgf), (args.html.as_deref(), FileKind::Html)];
    output::check(args.position.file(), &outputs)?;
    let mut record = args.position.record()?;
    let game = record.game();
    ensure!(!game.moves().is_empty(), "the game has no moves to review");

    let mut engine = Engine::new(args.player.settings()?);
    let mut live = output::Live::new();
    let mut progress = |so_far: &Review| {
        live.show(&format!("Reviewed {} of {} moves", so_far.moves.len(), game.moves().len()));
    };
    let mut review = study::review(&mut engine, &game, limits, interruption()?, &mut progress);
    drop(live);
    review.excuse_opening(record.opening_length());
    if !review.complete {
        output::warn([format!("stopped: only the last {} moves are reviewed", review.moves.len())]);
    }

    let text = if args.json {
        serde_json::to_string(&review)? + "\n"
    } else {
        format!("{}\n{}\n{review}", record.title(), Diagram::new(&game).text())
    };
    let page = args.html.map(|path| (path, review.page(&record)));
    review.annotate(&mut record);
    let sgf = args.sgf.map(|path| (path, record::write(&[record], Format::Sgf).text));
    output::write_all(&text, page.into_iter().chain(sgf))
}
