//! An engine's process: lines in, lines out, and a sure end.

mod pipe;

use std::collections::VecDeque;
use std::io::{self, BufReader, ErrorKind, Write};
use std::path::{self, Path};
use std::process::{ChildStderr, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, mem, thread};

use pipe::Pipe;
use process_wrap::std::{ChildWrapper, CommandWrap};
use wuzi_protocol::Lines;

use super::{Entrant, Error};

/// How many lines of standard error are kept until they are asked for.
const ASIDES_KEPT: usize = 256;

/// Why no line came.
pub(super) enum Quiet {
    /// The deadline passed.
    Late,
    /// The engine has ended, or has closed its output.
    Gone,
    /// The match was stopped.
    Stopped,
}

/// A running engine. Dropping it kills the engine and all that it started.
pub(super) struct Process<'a> {
    child: Box<dyn ChildWrapper>,
    input: ChildStdin,
    output: BufReader<Pipe<'a>>,
    /// Shared with the thread that reads standard error, until that ends.
    asides: Arc<Mutex<VecDeque<String>>>,
}

impl<'a> Process<'a> {
    pub fn spawn(entrant: &Entrant, stop: &'a AtomicBool) -> Result<Self, Error> {
        if let Some(dir) = entrant.dir.as_ref().filter(|dir| !dir.is_dir()) {
            return Err(entrant.cannot_start(format!("there is no folder {}", dir.display())));
        }
        command(&entrant.words()?, entrant.dir.as_deref())
            .and_then(|command| Self::start(command, stop))
            .map_err(|cause| entrant.cannot_start(cause))
    }

    fn start(command: Command, stop: &'a AtomicBool) -> io::Result<Self> {
        let mut child = contained(command)?.spawn()?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let (Some(input), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three streams are piped")
        };
        let output = BufReader::new(Pipe::new(stdout, stop)?);
        let process = Self { child, input, output, asides: Arc::default() };
        let asides = Arc::clone(&process.asides);
        thread::Builder::new().spawn(move || keep_last_lines(stderr, &asides))?;
        Ok(process)
    }

    /// An engine that has gone is found out by listening, after its last words.
    pub fn send(&mut self, text: &str) {
        let _ = self.input.write_all(text.as_bytes());
    }

    /// The next line of standard output.
    pub fn listen(&mut self, deadline: Instant) -> Result<String, Quiet> {
        self.output.get_mut().deadline = deadline;
        match Lines::new(&mut self.output).next() {
            Some(Ok(line)) => Ok(line.text),
            _ if self.output.get_ref().is_stopped() => Err(Quiet::Stopped),
            // Something that the engine started can hold the pipe open after it has ended.
            Some(Err(error)) if error.kind() == ErrorKind::TimedOut => {
                Err(if self.exit(Duration::ZERO).is_some() { Quiet::Gone } else { Quiet::Late })
            }
            _ => Err(Quiet::Gone),
        }
    }

    /// The lines of standard error since the last call.
    pub fn asides(&self) -> VecDeque<String> {
        mem::take(&mut self.asides.lock().expect("no holder panics"))
    }

    /// How the engine ended, if it does so within `wait`. That also lets its last words arrive.
    pub fn exit(&mut self, wait: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + wait;
        loop {
            let status = self.child.try_wait().ok().flatten();
            let is_over = status.is_some() && Arc::strong_count(&self.asides) == 1;
            if is_over || Instant::now() >= deadline {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        // First the whole group, then the engine itself in case it has left the group.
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
    {
        use process_wrap::std::{CreationFlags, JobObject, KillOnDrop};
        // In a group of its own, the engine does not get our Ctrl-C and seem to crash.
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        wrapped.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(JobObject).wrap(KillOnDrop);
    }
    Ok(wrapped)
}

/// Drains standard error, so that no engine is held up by it.
fn keep_last_lines(pipe: ChildStderr, kept: &Mutex<VecDeque<String>>) {
    for line in Lines::new(BufReader::new(pipe)).map_while(Result::ok) {
        let mut kept = kept.lock().expect("no holder panics");
        if kept.len() == ASIDES_KEPT {
            kept.pop_front();
        }
        kept.push_back(line.text);
    }
}
