//! `match`

mod engines;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::arena::{
    Anchor, Conditions, MatchError, MatchEvent, MatchRunner, Openings, Plan, Shard, Sprt,
};
use crate::game::{Rule, Size};
use crate::record::{OpeningBook, OpeningOptions, one_line};
use indicatif::{ProgressBar, ProgressStyle};

use super::position::{self, RowsArg};
use super::signals::interruption;
use super::{output, report};

/// Where an undecided SPRT ends, unless `--games` says.
const SPRT_GAMES: usize = 100_000;
/// After a pass through the book in each symmetry, more replays hardly help an SPRT.
const SPRT_PASSES: usize = 8;

const EXAMPLES: &str = "\
Examples:
  pbrain-wuzi match
  pbrain-wuzi match --engine ./pbrain-new --engine ./pbrain-old --nodes 20000 --sprt 0,10
  pbrain-wuzi match --engine \"pbrain-wuzi --level 5\" --engine ./pbrain-other \\
      --turn 100ms --turn 2:300ms --games 300 --openings book.txt --out results";

/// Play a match between Gomocup engines, and rate them
///
/// Each opening is played with both colours. An option that shows [N:] holds for all engines, or
/// for the Nth alone when its value starts with that number and a colon, as in --turn 2:300ms.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct MatchArgs {
    /// freestyle, standard, renju, caro or caro6, or a Gomocup code [default: that of the games in --openings, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The side of the board, or WIDTHxHEIGHT
    #[arg(long, default_value_t)]
    size: Size,
    /// Games for each two engines [default: 100; with --sprt 100000, or 8 passes through --openings; 20 with no --engine]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// Let only the first engine meet the others, instead of each meeting each
    #[arg(long)]
    gauntlet: bool,
    /// A list of openings in pos or offset notation, or any game file [default: balanced ones, drawn from the seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Take this many moves of each line of --openings [default: all of a list or an unfinished game; else 5]
    #[arg(long, value_name = "N", requires = "openings")]
    opening_moves: Option<NonZeroUsize>,
    #[command(flatten)]
    rows: RowsArg,
    /// Take the openings of the list in an order drawn from the seed
    #[arg(long, requires = "openings")]
    shuffle: bool,
    /// Let the engines make their own openings, under Swap2
    #[arg(long, conflicts_with = "openings")]
    swap2: bool,
    /// Chooses the drawn openings, or their order under --shuffle
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Call a game drawn at this many stones [default: on a full board]
    #[arg(long, value_name = "STONES")]
    draw_after: Option<NonZeroUsize>,
    /// Stop once it is clear whether the first engine leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Measure the ratings from this engine [default: the second of two, or the first of more, at 0]
    #[arg(long, value_name = "NAME=ELO|N:ELO")]
    anchor: Option<Anchor>,
    /// Stop at the first crash, illegal move or loss on time
    #[arg(long)]
    strict: bool,
    /// Games to run at once [default: as many as the cores allow]
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroUsize>,
    /// Play only the Kth of N equal shares of the games
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Keep the games in this folder, and resume from those that it has
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write each game's conversation with the engines into this folder
    #[arg(long, value_name = "DIR")]
    log: Option<PathBuf>,
    /// A file that an engine's command names and that the engine writes in play, so that it may change
    #[arg(long, value_name = "FILE")]
    engine_writes: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Show no progress
    #[arg(long)]
    quiet: bool,
    #[command(flatten)]
    engines: Box<engines::EngineArgs>,
}

impl MatchArgs {
    fn plan(&self) -> anyhow::Result<Plan> {
        let (rule, openings) = self.rule_and_openings()?;
        let usual_games = match (self.sprt, &openings) {
            (Some(_), Openings::Book(book)) => SPRT_GAMES.min(2 * SPRT_PASSES * book.len()),
            (Some(_), _) => SPRT_GAMES,
            (None, _) if self.engines.is_given() => 100,
            (None, _) => 20,
        };
        Ok(Plan {
            conditions: Conditions {
                rule,
                size: self.size,
                draw_after: self.draw_after.map(usize::from),
                gauntlet: self.gauntlet,
                seed: self.seed,
                engines: self.engines.entrants()?,
                openings,
            },
            games: self.games.unwrap_or(usual_games),
            shard: self.shard.unwrap_or_default(),
            sprt: self.sprt,
            anchor: self.anchor.clone(),
            strict: self.strict,
            concurrency: self.concurrency,
            out: self.out.clone(),
            log: self.log.clone(),
            engine_outputs: self.engine_writes.clone(),
        })
    }

    fn rule_and_openings(&self) -> anyhow::Result<(Rule, Openings)> {
        let rule = self.rule.unwrap_or_default();
        let Some(path) = &self.openings else {
            return Ok((rule, if self.swap2 { Openings::Swap2 } else { Openings::Drawn }));
        };
        let (rows, moves) = (self.rows.given(), self.opening_moves.map(usize::from));
        let options = OpeningOptions { rule, size: self.size, rows, moves };
        let OpeningBook { openings, warnings } = match self.rule {
            Some(_) => OpeningBook::open(path, options)?,
            None => OpeningBook::open_with_own_rule(path, options)?,
        };
        position::warn(&path.display().to_string(), warnings);
        let mut book: Vec<_> = openings.iter().map(|game| game.stones()).collect();
        if self.shuffle {
            fastrand::Rng::with_seed(self.seed).shuffle(&mut book);
        }
        Ok((openings[0].position().rule(), Openings::Book(book)))
    }
}

pub fn run(args: MatchArgs) -> anyhow::Result<()> {
    let plan = args.plan()?;
    let stop = interruption()?;
    let mut runner = MatchRunner::open(&plan, stop)?;
    let is_odd = !plan.games.is_multiple_of(2);
    output::warn(is_odd.then(|| format!("games come in pairs: playing {}", plan.games + 1)));
    output::warn(runner.warnings());
    let progress = MatchProgress::start(&plan, &runner, args.quiet);
    let ended = runner.run(stop, |event| progress.show(event));
    drop(progress);
    if matches!(ended, Err(MatchError::NeverMoved { .. })) && runner.tallies().games == 0 {
        return Ok(ended?);
    }
    // However the match ended, the games that it finished have a result.
    let standings = runner.into_standings();
    output::warn(standings.warnings());
    let printed = output::write(None, &report::summary(&standings, args.json)?);
    ended?;
    printed
}

/// A live bar on a terminal, and a line for each game elsewhere. Both go to standard error.
struct MatchProgress(Option<ProgressBar>);

impl MatchProgress {
    fn start(plan: &Plan, runner: &MatchRunner, quiet: bool) -> Self {
        if quiet {
            return Self(None);
        }
        let Conditions { rule, size, .. } = plan.conditions;
        let (due, done, workers) = (runner.games_due(), runner.tallies().games, plan.workers());
        let resumed = if done > 0 { format!(", after {done} already played") } else { "".into() };
        output::note(&format!(
            "{due} games of {rule} on size {size}{resumed}, {workers} at a time"
        ));
        let template = match plan.sprt {
            Some(_) => "{spinner} {elapsed_precise} {pos} games: {wide_msg}",
            None => "{bar:20} {pos}/{len}, {eta} left: {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(due as u64).with_style(style);
        bar.set_message(runner.tallies().headline());
        Self(Some(bar))
    }

    fn show(&self, event: MatchEvent) {
        match (event, &self.0) {
            (MatchEvent::Voided { game, stall }, _) => self.note(&format!(
                "warning: game {game} is void and starts again: the host stalled for {stall:.0?}"
            )),
            (MatchEvent::Finished(..), None) => {}
            (MatchEvent::Finished(game, standings), Some(bar)) if bar.is_hidden() => {
                output::note(&format!("{game}; {}", standings.headline()));
            }
            (MatchEvent::Finished(game, standings), Some(bar)) => {
                if game.ending.is_fault() {
                    self.note(&game.to_string());
                }
                bar.set_message(one_line(&standings.headline()));
                bar.inc(1);
            }
        }
    }

    fn note(&self, line: &str) {
        match &self.0 {
            Some(bar) => bar.suspend(|| output::note(line)),
            None => output::note(line),
        }
    }
}
