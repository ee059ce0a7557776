//! An engine's process: lines in, lines out, and a sure end.

use std::io::{self, BufReader, Read, Write};
use std::path::{self, Path};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{env, thread};

use process_wrap::std::{ChildWrapper, CommandWrap};
use wuzi_protocol::Lines;

use super::{Entrant, Error};

/// The lines that may wait to be heard. An engine that prints more is held up, as by a full pipe.
const BACKLOG: usize = 256;

/// What came from an engine.
pub(super) enum Output {
    /// A line of standard output, and when it came.
    Line(String, Instant),
    /// A line of standard error.
    Aside(String),
    /// The end of standard output.
    Closed,
}

/// A running engine. Dropping it kills the engine and all that it started.
pub(super) struct Process {
    child: Box<dyn ChildWrapper>,
    input: ChildStdin,
    output: Receiver<Output>,
}

impl Process {
    pub fn spawn(entrant: &Entrant) -> Result<Self, Error> {
        if let Some(dir) = entrant.dir.as_ref().filter(|dir| !dir.is_dir()) {
            return Err(entrant.cannot_start(format!("there is no folder {}", dir.display())));
        }
        command(&entrant.words()?, entrant.dir.as_deref())
            .and_then(Self::start)
            .map_err(|cause| entrant.cannot_start(cause))
    }

    fn start(command: Command) -> io::Result<Self> {
        let mut child = contained(command)?.spawn()?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let (Some(input), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three streams are piped")
        };
        let (sender, output) = mpsc::sync_channel(BACKLOG);
        let process = Self { child, input, output };
        relay(stderr, sender.clone(), Output::Aside, None)?;
        relay(stdout, sender, |line| Output::Line(line, Instant::now()), Some(Output::Closed))?;
        Ok(process)
    }

    /// An engine that has gone is found out by listening, after its last words.
    pub fn send(&mut self, text: &str) {
        let _ = self.input.write_all(text.as_bytes());
    }

    /// The next output, unless `wait` passes first.
    pub fn listen(&self, wait: Duration) -> Option<Output> {
        match self.output.recv_timeout(wait) {
            Ok(output) => Some(output),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Output::Closed),
        }
    }

    /// The output that is already waiting.
    pub fn backlog(&self) -> impl Iterator<Item = Output> {
        self.output.try_iter().take(BACKLOG)
    }

    /// How the engine ended, if it does so within `wait`.
    pub fn exit(&mut self, wait: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + wait;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The group may be gone already, and the engine must still be reaped.
        let _ = self.child.start_kill();
        let _ = self.child.inner_mut().start_kill();
        let _ = self.child.wait();
    }
}

fn command(words: &[String], dir: Option<&Path>) -> io::Result<Command> {
    let program = Path::new(&words[0]);
    // A path means the same with and without a working folder.
    let is_path = program.components().count() > 1;
    let mut command = Command::new(if is_path { path::absolute(program)? } else { program.into() });
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    if let Some(dir) = dir {
        command.current_dir(dir);
    }
    if !is_path {
        // As on Windows, a program beside this one is found, so `pbrain-wuzi` needs no installing.
        let known = env::var_os("PATH").unwrap_or_default();
        let beside = env::current_exe()?.parent().map(Path::to_owned);
        let all = env::join_paths(env::split_paths(&known).chain(beside));
        command.env("PATH", all.unwrap_or(known));
    }
    Ok(command)
}

/// Ties the engine's children to it, so that they can be killed together. Where the system can, it
/// also ends the engine if we are killed outright.
fn contained(command: Command) -> io::Result<CommandWrap> {
    let mut wrapped = CommandWrap::from(command);
    #[cfg(unix)]
    wrapped.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(target_os = "linux")]
    {
        const SIGKILL: i32 = 9;
        wrapped.wrap(process_wrap::std::PropagateThreadDeath::new(SIGKILL)?);
    }
    #[cfg(windows)]
    wrapped.wrap(process_wrap::std::JobObject).wrap(process_wrap::std::KillOnDrop);
    Ok(wrapped)
}

/// Passes on the lines of a pipe, from a thread that ends with the pipe or with the listener.
fn relay(
    pipe: impl Read + Send + 'static,
    listener: SyncSender<Output>,
    wrap: fn(String) -> Output,
    last: Option<Output>,
) -> io::Result<()> {
    let pass_on = move || {
        let lines = Lines::new(BufReader::new(pipe)).map_while(Result::ok);
        lines.map(|line| wrap(line.text)).chain(last).try_for_each(|line| listener.send(line).ok())
    };
    thread::Builder::new().spawn(pass_on).map(drop)
}
