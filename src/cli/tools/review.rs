//! `review`

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::disk::FileKind;
use crate::engine::{Engine, Limits};
use crate::record::{Diagram, Format, Record};
use crate::study::Review;
use anyhow::ensure;
use itertools::Itertools;

use super::effort::LimitArgs;
use super::output;
use super::position::{GameInput, Heading, PositionArgs};
use super::signals::interruption;
use crate::cli::player::PlayerArgs;

/// Go through a game: the win rate move by move, the mistakes, and the wins that were missed
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi review game.psq --time 300ms --html review.html")]
pub struct ReviewArgs {
    #[command(flatten)]
    effort: LimitArgs,
    /// Print one JSON object for each game, in place of the text
    #[arg(long)]
    json: bool,
    /// Write the game with comments and better lines to this file (- for standard output)
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Write a self-contained page with a board and a graph to this file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: ReviewArgs) -> anyhow::Result<()> {
    let limits = args.effort.limits();
    ensure!(limits != Limits::default(), "a review needs a limit on time, nodes or depth");
    ensure!(args.position.is_given(), "give a game: a file, or moves such as h8h9i7");
    let outputs = [(args.sgf.as_deref(), FileKind::Sgf), (args.html.as_deref(), FileKind::Html)];
    output::check(args.position.files(), &outputs)?;
    let inputs = args.position.inputs(Review::remove_from)?;
    ensure!(args.html.is_none() || inputs.len() == 1, "--html shows one game: give one input");
    for GameInput { source, record } in &inputs {
        ensure!(!record.game().moves().is_empty(), "the game has no moves to review: {source}");
    }
    let rules = inputs.iter().map(|input| input.record.tree.rule()).collect_vec();
    let mut engine = Engine::new(args.player.settings_for(&rules)?);

    let stop = interruption()?;
    let prints_file = args.sgf.iter().chain(&args.html).any(|path| output::is_standard(path));
    let (mut annotated, mut page, mut printed) = (Vec::new(), None, Ok(()));
    for input in inputs {
        if !annotated.is_empty() && stop.load(Ordering::Relaxed) {
            output::warn([format!("stopped before {}", input.source)]);
            break;
        }
        let review = review_with_progress(&mut engine, &input.record, limits, stop);
        if !prints_file {
            let gap = if annotated.is_empty() || args.json { "" } else { "\n" };
            let text = args.text(&engine, &input, &review)?;
            // The files are written whatever becomes of standard output.
            printed = printed.and(output::write(None, &format!("{gap}{text}")));
        }
        let mut record = input.record;
        page = args.html.clone().map(|path| (path, review.page(&record).into_bytes()));
        review.annotate(&mut record);
        annotated.push(record);
    }
    let sgf = args.sgf.map(|path| (path, output::game_file(&annotated, Format::Sgf)));
    output::write_all("", page.into_iter().chain(sgf)).and(printed)
}

fn review_with_progress(
    engine: &mut Engine,
    record: &Record,
    limits: Limits,
    stop: &AtomicBool,
) -> Review {
    let game = record.game();
    let mut live = output::LiveDisplay::new();
    // So that a game is judged alike whichever games came before it.
    engine.clear();
    let mut review = engine.review(&game, limits, stop, &mut |so_far| {
        live.show(&format!("Reviewed {} of {} moves", so_far.moves.len(), game.moves().len()));
    });
    drop(live);
    review.excuse_opening(record.opening_length());
    if !review.complete {
        output::warn([format!("stopped: only the last {} moves are reviewed", review.moves.len())]);
    }
    review
}

impl ReviewArgs {
    fn text(
        &self,
        engine: &Engine,
        input: &GameInput,
        review: &Review,
    ) -> serde_json::Result<String> {
        let weights = self.player.weights.name_for(&engine.settings, input.record.tree.rule());
        let heading = Heading::new(input, weights);
        let review = input.record.naming().translate(review.clone());
        if self.json {
            return heading.json(&review);
        }
        let board = Diagram::new(&input.record.game()).rows(input.record.rows).text();
        Ok(format!("{heading}\n{board}\n{review}"))
    }
}
