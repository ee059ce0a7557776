//! `analyze`

use std::path::PathBuf;

use wuzi::disk::FileKind;
use wuzi::engine::{Engine, Goal, Request};
use wuzi::game::Game;
use wuzi::study::{self, Report};

use super::effort::{Effort, interruption};
use super::{output, position};
use crate::cli::player;

/// Show the best moves of a position, and the reasons for them
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi analyze h8h9i7 --time 300ms --lines 3")]
pub struct Args {
    #[command(flatten)]
    effort: Effort,
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,
    /// Print one JSON object at the end
    #[arg(long)]
    json: bool,
    /// Draw the heat maps of offence and defence in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    player: player::Args,
    #[command(flatten)]
    position: position::Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let game = args.position.game()?;
    output::check(args.position.file(), &[(args.svg.as_deref(), FileKind::Svg)])?;
    let mut engine = Engine::new(args.player.settings()?);
    let stop = interruption()?;
    let mut live = output::Live::new();
    let request =
        Request { goal: Goal::Analyse, lines: args.lines.into(), ..args.effort.limits().into() };
    let report = study::analyze(&mut engine, game.position(), &request, stop, &mut |report| {
        let whole = text(&game, report);
        live.show(&if live.fits(&whole) { whole } else { report.to_string() });
    })?;
    drop(live);

    let text =
        if args.json { serde_json::to_string(&report)? + "\n" } else { text(&game, &report) };
    let maps = args.svg.map(|path| (path, study::heat_maps(&engine, &game, &report)));
    output::write_all(&text, maps)
}

fn text(game: &Game, report: &Report) -> String {
    format!("{}\n{report}", report.diagram(game).text())
}
