//! `teach`

use std::ffi::OsString;
use std::io::{self, IsTerminal, StdinLock, StdoutLock};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::train::teacher::{self, InputFrame, NetworkPipe, TeacherError, TeacherLane};
use anyhow::Context;

/// Search for the teacher network, which Python runs
///
/// teacher/teach.py starts `distil`, `reinforce` and `label` on each core, and talks to them in
/// binary. See docs/teacher.md.
#[derive(clap::Args)]
#[command(after_help = "Example: python3 teacher/teach.py pbrain-wuzi runs/teacher")]
pub struct TeachArgs {
    #[command(subcommand)]
    job: TeachJob,
}

#[derive(clap::Subcommand)]
enum TeachJob {
    /// Send the built-in networks' outputs as training samples
    Distil(GameArgs),
    /// Play the teacher against itself, and send the games as training samples
    Reinforce(LaneArgs),
    /// Label the positions of the engine's trees, for `train`
    Label {
        #[command(flatten)]
        lane: LaneArgs,
        /// Add the games to RULE-SEED.games in this folder
        #[arg(long, value_name = "FOLDER")]
        out: PathBuf,
    },
    /// Play by the Gomocup protocol, with `INFO max_node` as the evaluations of a move
    #[command(after_help = "Example: pbrain-wuzi teach play python3 teacher/answer.py")]
    Play {
        /// The command that runs the network, and its arguments
        #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
        network: Vec<OsString>,
    },
}

#[derive(clap::Args)]
struct GameArgs {
    /// The side of the network's input
    #[arg(long)]
    frame: InputFrame,
    /// Seeds the games
    #[arg(long)]
    seed: u64,
}

#[derive(clap::Args)]
struct LaneArgs {
    #[command(flatten)]
    games: GameArgs,
    /// How many games to play at once
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    seats: u16,
}

impl LaneArgs {
    fn lane(self, labels: Option<PathBuf>) -> TeacherLane {
        let GameArgs { frame, seed } = self.games;
        TeacherLane { frame, seats: self.seats.into(), seed, labels }
    }
}

pub fn run(args: TeachArgs) -> anyhow::Result<()> {
    let end = match args.job {
        TeachJob::Distil(GameArgs { frame, seed }) => teacher::distil(frame, seed, parent_pipe()?),
        TeachJob::Reinforce(lane) => lane.lane(None).run(parent_pipe()?),
        TeachJob::Label { lane, out } => lane.lane(Some(out)).run(parent_pipe()?),
        TeachJob::Play { network } => return play(&network),
    };
    match end {
        TeacherError::Closed => Ok(()),
        fault => Err(fault.into()),
    }
}

/// The pipes to teach.py, which has started this process.
fn parent_pipe() -> anyhow::Result<NetworkPipe<StdinLock<'static>, StdoutLock<'static>>> {
    anyhow::ensure!(!io::stdout().is_terminal(), "`teach` writes binary: let teach.py start it");
    Ok(NetworkPipe { answers: io::stdin().lock(), requests: io::stdout().lock() })
}

/// The network is the child here, so that the manager is answered while PyTorch loads.
fn play(command: &[OsString]) -> anyhow::Result<()> {
    let (program, arguments) = command.split_first().expect("clap requires a command");
    let spawned =
        Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = spawned.with_context(|| format!("cannot run {}", program.display()))?;
    let (answers, requests) = child.stdout.take().zip(child.stdin.take()).expect("both are piped");
    let network = NetworkPipe { answers, requests };
    let played = teacher::play_match(io::stdin().lock(), io::stdout().lock(), network);
    child.kill()?;
    child.wait()?;
    Ok(played?)
}
