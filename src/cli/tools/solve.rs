//! `solve`

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use itertools::Itertools;
use serde_json::json;
use wuzi::engine::Clock;
use wuzi::game::{Colour, Point, Position};
use wuzi::record::{self, Diagram};
use wuzi::solve::{self, Defences, SolveAnswer, SolveRequest, Solver, WinKind};

use super::{effort, output, position};

/// Prove a forced win for the side to move, by fours or by threats
#[derive(clap::Args)]
#[command(after_help = "Example: pbrain-wuzi solve i10h8h7i8h9f8j9i7 --rule renju")]
pub struct Args {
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
    /// Solve each puzzle of this file
    #[arg(long, value_name = "FILE", conflicts_with_all = POSITION)]
    file: Option<PathBuf>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: position::Args,
}

/// The arguments that give a position, which each puzzle does for itself.
const POSITION: [&str; 8] =
    ["source", "black", "white", "to_move", "rule", "size", "game", "moves"];
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// What was found in one position.
struct Finding {
    kind: WinKind,
    attacker: Colour,
    answer: SolveAnswer,
    nodes: u64,
    seconds: f64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if let Some(path) = &args.file {
        return solve_file(&args, path);
    }
    ensure!(args.position.is_given(), "give a position, such as i10h8h7i8h9f8j9i7, or --file");
    let game = args.position.game()?;
    let (solver, stop) = (&mut Solver::default(), effort::interruption()?);
    let (position, request) = (game.position(), args.request(WinKind::default()));

    let (finding, defences) = if args.defences {
        let started = Instant::now();
        let defences = solver.defences(position, &request, stop);
        let answer = defences.threat.clone();
        (Finding::new(solver, &request, !position.to_move(), answer, started), Some(defences))
    } else {
        (find(solver, position, &request, stop), None)
    };

    let text = if args.json {
        let mut object = finding.json();
        if let Some(Defences { holding, delaying, unknown, .. }) = &defences {
            for (key, points) in
                [("defences", holding), ("delaying", delaying), ("unknown", unknown)]
            {
                object[key] = names(points).into();
            }
        }
        format!("{object}\n")
    } else {
        let line = finding.line().iter().copied();
        let marked: Vec<_> =
            defences.as_ref().map_or_else(|| line.collect(), |all| all.holding.clone());
        let board = Diagram::new(&game).ranking(marked).text();
        let verdict = finding.text(args.shortest, defences.as_ref());
        format!("{board}\n{verdict}\n{} nodes in {:.3} s\n", finding.nodes, finding.seconds)
    };
    output::write(None, &text)
}

fn solve_file(args: &Args, path: &Path) -> anyhow::Result<()> {
    let puzzles = solve::parse_puzzles(&record::read_text(path)?)
        .with_context(|| path.display().to_string())?;
    let (solver, stop) = (&mut Solver::default(), effort::interruption()?);
    let (mut results, mut seconds) = (Vec::new(), 0.0);
    for (number, puzzle) in (1..).zip(&puzzles) {
        ensure!(
            !stop.load(Ordering::Relaxed),
            "stopped before puzzle {number} of {}",
            puzzles.len()
        );
        let finding = find(solver, &puzzle.position, &args.request(puzzle.kind), stop);
        let (result, line) = (finding.answer.name(), finding.line().iter().join(" "));
        let text = if args.json {
            let mut object = finding.json();
            object["source"] = puzzle.source.as_str().into();
            object.to_string()
        } else {
            format!("{number:4}  {result:7}  {:.3} s  {line}", finding.seconds)
        };
        output::write(None, &format!("{}\n", text.trim_end()))?;
        results.push(result);
        seconds += finding.seconds;
    }
    if args.json {
        return Ok(());
    }
    let count =
        |name| format!("{} {name}", results.iter().filter(|&&result| result == name).count());
    let counts = ["win", "none", "unknown"].map(count).join(", ");
    output::write(None, &format!("{counts} in {seconds:.3} s\n"))
}

impl Args {
    fn request(&self, kind: WinKind) -> SolveRequest {
        let default_time = self.nodes.is_none().then_some(DEFAULT_TIME);
        SolveRequest {
            kind: self.kind.unwrap_or(kind),
            shortest: self.shortest,
            time: self.time.map_or(default_time, |clock| clock.turn),
            nodes: self.nodes,
        }
    }
}

fn find(
    solver: &mut Solver,
    position: &Position,
    request: &SolveRequest,
    stop: &AtomicBool,
) -> Finding {
    let started = Instant::now();
    let answer = solver.solve(position, request, stop);
    Finding::new(solver, request, position.to_move(), answer, started)
}

fn names(points: &[Point]) -> Vec<String> {
    points.iter().map(Point::to_string).collect()
}

impl Finding {
    fn new(
        solver: &Solver,
        request: &SolveRequest,
        attacker: Colour,
        answer: SolveAnswer,
        started: Instant,
    ) -> Self {
        let seconds = started.elapsed().as_secs_f64();
        Self { kind: request.kind, attacker, answer, nodes: solver.nodes(), seconds }
    }

    fn line(&self) -> &[Point] {
        self.answer.win().map_or(&[], |win| &win.line)
    }

    fn json(&self) -> serde_json::Value {
        let win = self.answer.win();
        json!({
            "result": self.answer.name(),
            "kind": self.kind.to_string(),
            "line": names(self.line()),
            "forbidden_block": win.and_then(|win| win.forbidden_block).map(|block| block.to_string()),
            "plies": win.map(|win| win.plies),
            "shortest": win.is_some_and(|win| win.shortest),
            "nodes": self.nodes,
            "seconds": self.seconds,
        })
    }

    fn text(&self, wants_shortest: bool, defences: Option<&Defences>) -> String {
        let (side, name) = (self.attacker, self.answer.name());
        let how = match self.kind {
            WinKind::Vcf => "by continuous fours",
            WinKind::Vct => "by threats",
        };
        let verb = if defences.is_some() { "threatens" } else { "has" };
        let win = match &self.answer {
            SolveAnswer::Win(win) => win,
            SolveAnswer::None => return format!("{name}: {side} {verb} no win {how}"),
            SolveAnswer::Unknown => {
                return format!(
                    "{name}: the search ended before it could tell if {side} {verb} a win {how}"
                );
            }
        };
        let note = match (wants_shortest, win.shortest) {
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
        lines.extend(defences.into_iter().flat_map(defence_lines));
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
