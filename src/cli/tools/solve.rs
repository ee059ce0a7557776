//! `solve`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::engine::{Clock, Engine};
use crate::game::{Colour, Point, PointNaming, Position, Rule};
use crate::record::Diagram;
use crate::solve::{Defences, SolveAnswer, SolveRequest, Solver, WinKind};
use anyhow::ensure;
use itertools::Itertools;
use serde_json::json;

use super::position::{GameInput, Heading, ONE_POSITION, PositionArgs};
use super::{effort, output, signals};
use crate::cli::player::WeightsArgs;

/// Prove a forced win for the side to move, by fours or by threats
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi solve i10h8h7i8h9f8j9i7 --rule renju")]
pub struct SolveArgs {
    /// vcf for continuous fours, vct for threats [default: vct, or the puzzle's]
    #[arg(long)]
    kind: Option<WinKind>,
    /// The time for a position, such as 300ms, or unlimited [default: 10s, unless --nodes]
    #[arg(long, value_parser = effort::parse_time)]
    time: Option<Clock>,
    /// The most nodes for a position, which makes the result repeatable
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Go on from the first win to the shortest
    #[arg(long)]
    shortest: bool,
    /// List the moves that defend against the opponent's forced win
    #[arg(long, visible_alias = "defenses", conflicts_with_all = ["shortest", "file"])]
    defences: bool,
    /// Solve each position of this file: puzzles, a list, or any file of games
    #[arg(long, value_name = "FILE", conflicts_with_all = ONE_POSITION)]
    file: Option<PathBuf>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    weights: WeightsArgs,
    #[command(flatten)]
    position: PositionArgs,
}

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// What the solver found in one position.
struct SolveReport {
    request: SolveRequest,
    attacker: Colour,
    answer: SolveAnswer,
    /// With `--defences`, what stops the attacker's win.
    defences: Option<Defences>,
    nodes: u64,
    seconds: f64,
}

pub fn run(args: SolveArgs) -> anyhow::Result<()> {
    match &args.file {
        Some(path) => solve_file(&args, path),
        None => solve_positions(&args),
    }
}

fn solve_positions(args: &SolveArgs) -> anyhow::Result<()> {
    ensure!(args.position.is_given(), "give a position, such as i10h8h7i8h9f8j9i7, or --file");
    let inputs = args.position.unfinished()?;
    let engine = args.engine(inputs.iter().map(|input| input.record.tree.rule()))?;
    let (request, stop) = (args.request(WinKind::default()), signals::interruption()?);
    for (index, input) in inputs.iter().enumerate() {
        ensure!(index == 0 || !stop.load(Ordering::Relaxed), "stopped before {}", input.source);
        let (game, heading) = (input.record.game(), args.heading(&engine, input));
        let report = args.solve(&mut engine.solver(), game.position(), request, stop);
        let board =
            Diagram::new(&game).rows(input.record.rows).ranking(report.marked().iter().copied());
        let report = report.named(input.record.naming());
        let text = if args.json {
            heading.json(&report.json())?
        } else {
            let gap = if index == 0 { "" } else { "\n" };
            let board = board.text();
            let (verdict, SolveReport { nodes, seconds, .. }) = (report.text(), report);
            format!("{gap}{heading}\n{board}\n{verdict}\n{nodes} nodes in {seconds:.3} s\n")
        };
        output::write(None, &text)?;
    }
    Ok(())
}

fn solve_file(args: &SolveArgs, path: &Path) -> anyhow::Result<()> {
    let puzzles = args.position.listed(path)?;
    let engine = args.engine(puzzles.iter().map(|(input, _)| input.record.tree.rule()))?;
    let (mut solver, stop, count) = (engine.solver(), signals::interruption()?, puzzles.len());
    let (mut results, mut settings, mut seconds) = (Vec::new(), BTreeSet::new(), 0.0);
    for (number, (input, kind)) in (1..).zip(puzzles) {
        ensure!(!stop.load(Ordering::Relaxed), "stopped before puzzle {number} of {count}");
        let report = args.solve(
            &mut solver,
            input.record.game().position(),
            args.request(kind.unwrap_or_default()),
            stop,
        );
        let report = report.named(input.record.naming());
        let (result, line) = (report.answer.name(), report.line().iter().join(" "));
        let text = if args.json {
            args.heading(&engine, &input).json(&report.json())?
        } else {
            format!("{number:4}  {result:7}  {:.3} s  {line}", report.seconds)
        };
        output::write(None, &format!("{}\n", text.trim_end()))?;
        results.push(result);
        settings.insert(input.record.setting());
        seconds += report.seconds;
    }
    if args.json {
        return Ok(());
    }
    let count =
        |name| format!("{} {name}", results.iter().filter(|&&result| result == name).count());
    let counts = ["win", "none", "unknown"].map(count).join(", ");
    output::write(None, &format!("{counts} in {seconds:.3} s ({})\n", settings.iter().join(", ")))
}

impl SolveArgs {
    fn request(&self, kind: WinKind) -> SolveRequest {
        let default_time = self.nodes.is_none().then_some(DEFAULT_TIME);
        SolveRequest {
            kind: self.kind.unwrap_or(kind),
            shortest: self.shortest,
            time: self.time.map_or(default_time, |clock| clock.turn),
            nodes: self.nodes,
        }
    }

    fn engine(&self, rules: impl Iterator<Item = Rule>) -> anyhow::Result<Engine> {
        Ok(Engine::new(self.weights.settings_for(&rules.unique().collect_vec())?))
    }

    fn heading(&self, engine: &Engine, input: &GameInput) -> Heading {
        Heading::new(input, self.weights.name_for(&engine.settings, input.record.tree.rule()))
    }

    fn solve(
        &self,
        solver: &mut Solver,
        position: &Position,
        request: SolveRequest,
        stop: &AtomicBool,
    ) -> SolveReport {
        let started = Instant::now();
        let defences = self.defences.then(|| solver.defences(position, &request, stop));
        let (attacker, answer) = match &defences {
            Some(defences) => (!position.to_move(), defences.threat.clone()),
            None => (position.to_move(), solver.solve(position, &request, stop)),
        };
        let (nodes, seconds) = (solver.nodes(), started.elapsed().as_secs_f64());
        SolveReport { request, attacker, answer, defences, nodes, seconds }
    }
}

fn names(points: &[Point]) -> Vec<String> {
    points.iter().map(Point::to_string).collect()
}

impl SolveReport {
    /// The report with its points translated, so that they print as their names.
    fn named(self, naming: PointNaming) -> Self {
        let (answer, defences) = (naming.translate(self.answer), naming.translate(self.defences));
        Self { answer, defences, ..self }
    }

    /// The points to number on the board: the defences if they were asked for, or else the win.
    fn marked(&self) -> &[Point] {
        self.defences.as_ref().map_or(self.line(), |defences| &defences.holding)
    }

    fn line(&self) -> &[Point] {
        self.answer.win().map_or(&[], |win| &win.line)
    }

    fn json(&self) -> serde_json::Value {
        let win = self.answer.win();
        let mut object = json!({
            "result": self.answer.name(),
            "kind": self.request.kind.to_string(),
            "line": names(self.line()),
            "forbidden_block": win.and_then(|win| win.forbidden_block).map(|block| block.to_string()),
            "plies": win.map(|win| win.plies),
            "shortest": win.is_some_and(|win| win.shortest),
            "nodes": self.nodes,
            "seconds": self.seconds,
        });
        if let Some(Defences { holding, delaying, unknown, .. }) = &self.defences {
            object["defences"] = names(holding).into();
            object["delaying"] = names(delaying).into();
            object["unknown"] = names(unknown).into();
        }
        object
    }

    fn text(&self) -> String {
        let (side, name) = (self.attacker, self.answer.name());
        let how = match self.request.kind {
            WinKind::Vcf => "by continuous fours",
            WinKind::Vct => "by threats",
        };
        let verb = if self.defences.is_some() { "threatens" } else { "has" };
        let win = match &self.answer {
            SolveAnswer::Win(win) => win,
            SolveAnswer::None => return format!("{name}: {side} {verb} no win {how}"),
            SolveAnswer::Unknown => {
                return format!(
                    "{name}: the search ended before it could tell if {side} {verb} a win {how}"
                );
            }
        };
        let note = match (self.request.shortest, win.shortest) {
            (false, _) => "",
            (true, true) => ", and none shorter",
            (true, false) => "; the search for a shorter one did not finish",
        };
        let moves = win.plies.div_ceil(2);
        let length = if moves == 1 { "1 move".into() } else { format!("{moves} moves") };
        let mut lines = vec![
            format!("{name}: {side} {verb} a win {how} in {length}{note}"),
            win.line.iter().join(" "),
        ];
        lines.extend(
            win.forbidden_block.map(|block| format!("Black's only block, {block}, is forbidden")),
        );
        lines.extend(self.defences.iter().flat_map(defence_lines));
        lines.join("\n")
    }
}

fn defence_lines(Defences { holding, delaying, unknown, .. }: &Defences) -> Vec<String> {
    let lists =
        [("Defences", holding), ("Fours that only delay it", delaying), ("Not settled", unknown)];
    let lists = lists.into_iter().filter(|(_, points)| !points.is_empty());
    let mut lines: Vec<_> =
        lists.map(|(title, points)| format!("{title}: {}", points.iter().join(" "))).collect();
    lines.push(if lines.is_empty() { "Every move loses" } else { "Every other move loses" }.into());
    lines
}
