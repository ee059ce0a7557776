//! `analyze`

mod printer;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::disk::FileKind;
use crate::engine::{Engine, Goal, Request, Settings};
use crate::game::{Point, PointNaming, Position, parse_pos};
use crate::record::Record;
use anyhow::{Context, ensure};
use itertools::Itertools;
use printer::AnalysisPrinter;

use super::effort::LimitArgs;
use super::memory::parse_hash_bytes;
use super::output;
use super::position::{GameInput, Heading, ONE_POSITION, PositionArgs};
use super::signals::interruption;
use crate::cli::player::PlayerArgs;

const DEFAULT_LINES: usize = 3;

/// Show the best moves of a position, and the reasons for them
///
/// Sent to a file or a pipe, each depth is written as soon as it is finished.
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi analyze h8h9i7 --time 300ms --lines 3")]
pub struct AnalyzeArgs {
    #[command(flatten)]
    effort: LimitArgs,
    /// How many of the best moves to show [default: 3, or all of --only]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    lines: Option<u16>,
    /// Consider only these moves, such as "g7 i9"
    #[arg(long, value_name = "POINTS")]
    only: Vec<String>,
    /// Leave out these moves, and their mirror images
    #[arg(long, value_name = "POINTS")]
    exclude: Vec<String>,
    /// The size of the hash table, such as 1GB. A bare number is in MB
    #[arg(long, value_name = "SIZE", default_value = "64MB", value_parser = parse_hash_bytes)]
    hash: usize,
    /// Analyse each position of this file: puzzles as for `solve`, a list, or any file of games
    #[arg(long, value_name = "FILE", conflicts_with_all = ONE_POSITION)]
    file: Option<PathBuf>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    /// Draw the heat maps of offence and defence in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: AnalyzeArgs) -> anyhow::Result<()> {
    let inputs = match &args.file {
        Some(path) => args.position.listed(path)?.into_iter().map(|(input, _)| input).collect(),
        None => args.position.unfinished()?,
    };
    ensure!(args.svg.is_none() || inputs.len() == 1, "--svg draws one position: give one input");
    output::check(
        args.position.files().chain(args.file.as_deref()),
        &[(args.svg.as_deref(), FileKind::Svg)],
    )?;
    // All are checked first, so that a slip in the last does not wait for the searches before it.
    let exclusions: Vec<_> =
        inputs.iter().map(|input| args.excluded(&input.record)).try_collect()?;
    let rules = inputs.iter().map(|input| input.record.tree.rule()).collect_vec();
    let hash_bytes = args.hash;
    let mut engine = Engine::new(Settings { hash_bytes, ..args.player.settings_for(&rules)? });

    let stop = interruption()?;
    for (index, (input, excluded)) in inputs.iter().zip(exclusions).enumerate() {
        if index > 0 {
            ensure!(!stop.load(Ordering::Relaxed), "stopped before {}", input.source);
            engine.clear();
            output::write(None, if args.json { "" } else { "\n" })?;
        }
        args.analyze(&mut engine, input, excluded, stop)?;
    }
    Ok(())
}

impl AnalyzeArgs {
    fn analyze(
        &self,
        engine: &mut Engine,
        input: &GameInput,
        excluded: Vec<Point>,
        stop: &AtomicBool,
    ) -> anyhow::Result<()> {
        let game = input.record.game();
        let weights = self.player.weights.name_for(&engine.settings, game.position().rule());
        let heading = Heading::new(input, weights);
        let prints_svg = self.svg.as_deref().is_some_and(output::is_standard);
        let mut printer = AnalysisPrinter::start(&heading, &input.record, self.json, prints_svg)?;

        let usual =
            if self.only.is_empty() { DEFAULT_LINES } else { game.position().size().area() };
        let lines = self.lines.map_or(usual, usize::from);
        let request =
            Request { goal: Goal::Analyse, lines, excluded, ..self.effort.limits().into() };
        let mut printed = Ok(());
        let report = engine.analyze(game.position(), &request, stop, &mut |report| {
            if let Err(error) = printer.depth(report) {
                // The reader has left or the disk is full, so more depth would reach nobody.
                stop.store(true, Ordering::Relaxed);
                printed = Err(error);
            }
        })?;

        let text = printer.finish(&report)?;
        let maps = self.svg.clone().map(|path| (path, report.heat_maps(engine, &input.record)));
        output::write_all(&text, maps).and(printed)
    }

    /// The legal moves that `--only` and `--exclude` leave out.
    fn excluded(&self, record: &Record) -> anyhow::Result<Vec<Point>> {
        let (game, naming) = (record.game(), record.naming());
        let position = game.position();
        let only = legal_points(&self.only, position, naming).context("--only")?;
        ensure!(only.is_empty() == self.only.is_empty(), "--only names no move");
        let mut excluded = legal_points(&self.exclude, position, naming).context("--exclude")?;
        excluded.extend(excluded.iter().flat_map(|&point| position.twins(point)).collect_vec());
        if !only.is_empty() {
            excluded.extend(position.legal_moves().filter(|point| !only.contains(point)));
        }
        let leaves_a_move = position.legal_moves().any(|point| !excluded.contains(&point));
        ensure!(leaves_a_move || excluded.is_empty(), "--exclude leaves no move to analyse");
        Ok(excluded)
    }
}

fn legal_points(
    lists: &[String],
    position: &Position,
    naming: PointNaming,
) -> anyhow::Result<Vec<Point>> {
    let points = naming.translate(parse_pos(&lists.join(" "))?);
    for &point in &points {
        position.check(point).map_err(|cause| naming.translate(cause))?;
    }
    Ok(points)
}
