//! `analyze`

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use wuzi::engine::{Clock, Engine, Goal, Limits, Request};
use wuzi::game::Game;
use wuzi::study::{self, Report};

use super::{output, player, position};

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

/// How long each position is searched.
#[derive(clap::Args)]
pub struct Effort {
    /// The time for a position, such as 300ms, or unlimited [default: 1s, unless --nodes or --depth]
    #[arg(long, value_parser = parse_time)]
    time: Option<Clock>,
    /// The most nodes for a position, which makes the result repeatable
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The greatest depth
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
}

/// A duration such as `300ms`, or `unlimited`.
pub fn parse_time(text: &str) -> Result<Clock, humantime::DurationError> {
    let is_limited = !text.eq_ignore_ascii_case("unlimited");
    let turn = is_limited.then(|| humantime::parse_duration(text)).transpose()?;
    Ok(Clock { turn, ..Clock::default() })
}

impl Effort {
    pub fn limits(&self) -> Limits {
        match *self {
            Self { time: None, nodes: None, depth: None } => Limits::time(Duration::from_secs(1)),
            Self { time, nodes, depth } => Limits { clock: time.unwrap_or_default(), nodes, depth },
        }
    }
}

/// A flag that Ctrl-C sets, in place of ending the program.
pub fn interruption() -> anyhow::Result<&'static AtomicBool> {
    static STOP: AtomicBool = AtomicBool::new(false);
    ctrlc::set_handler(|| STOP.store(true, Ordering::Relaxed))?;
    Ok(&STOP)
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let game = args.position.game()?;
    args.position.check_distinct(args.svg.as_deref())?;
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
