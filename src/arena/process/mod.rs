//! An engine's process: lines in, lines out, and a sure end.

mod launch_hint;
mod pipe;
mod scheduler;
mod stopwatch;

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, BufReader, Write};
use std::path::{self, Path, PathBuf};
use std::process::{ChildStderr, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, mem, thread};

use launch_hint::launch_hint;
use pipe::{Arrival, LinePipe};
use process_wrap::std::{ChildWrapper, CommandWrap};
pub(super) use scheduler::SchedulerTimes;
use stopwatch::Stopwatch;
use wuzi_protocol::Lines;

use super::{Entrant, MatchError};

/// How many lines of standard error are kept until they are asked for.
const ERROR_LINES_KEPT: usize = 256;
/// How often a wait checks whether the match has been stopped, or the engine has ended.
const CHECK_INTERVAL: Duration = Duration::from_millis(50);
/// How long a wait stays awake, giving way to the engine. An instant answer costs less than going
/// to sleep and being woken.
const SPIN: Duration = Duration::from_micros(100);
const SHORTEST_SLEEP: Duration = Duration::from_millis(1);

/// Why no line came from an engine.
pub(super) enum NoLine {
    /// The time limit passed.
    Late,
    /// The engine has ended, or has closed its output.
    Gone,
    /// The match was stopped.
    Stopped,
}

/// A running engine. Dropping it kills the engine and all that it started.
pub(super) struct EngineProcess<'a> {
    /// Runs from the last request.
    pub stopwatch: Stopwatch,
    child: Box<dyn ChildWrapper>,
    input: ChildStdin,
    output: LinePipe,
    /// Shared with the thread that reads standard error, until that ends.
    error_lines: Arc<Mutex<VecDeque<String>>>,
    stop: &'a AtomicBool,
    longest_sleep: Duration,
    /// When, on the stopwatch, to see next whether the engine has ended.
    next_check: Duration,
    /// A launcher starts the real engine and exits with success, which is no crash.
    may_be_launcher: bool,
    has_ended: bool,
}

impl<'a> EngineProcess<'a> {
    pub fn spawn(entrant: &Entrant, stop: &'a AtomicBool) -> Result<Self, MatchError> {
        if let Some(dir) = entrant.dir.as_ref().filter(|dir| !dir.is_dir()) {
            return Err(entrant.cannot_start(format!("there is no folder {}", dir.display())));
        }
        let words = entrant.words()?;
        command(&words, entrant.dir.as_deref())
            .and_then(|command| Self::start(command, stop))
            .map_err(|cause| {
                let hint = launch_hint(&words, cause.kind()).unwrap_or_default();
                entrant.cannot_start(format!("{cause}{hint}"))
            })
    }

    fn start(command: Command, stop: &'a AtomicBool) -> io::Result<Self> {
        let mut child = contained(command)?.spawn()?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let (Some(input), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three streams are piped")
        };
        let process = Self {
            stopwatch: Stopwatch::start(),
            child,
            input,
            output: LinePipe::new(stdout)?,
            error_lines: Arc::default(),
            stop,
            longest_sleep: CHECK_INTERVAL,
            next_check: CHECK_INTERVAL,
            may_be_launcher: true,
            has_ended: false,
        };
        let error_lines = Arc::clone(&process.error_lines);
        thread::Builder::new().spawn(move || keep_last_lines(stderr, &error_lines))?;
        Ok(process)
    }

    /// The engine has answered `START`. A process that still runs is no launcher.
    pub fn note_started(&mut self) {
        self.may_be_launcher = self.exit_status().is_some();
    }

    pub fn restart_stopwatch(&mut self) {
        self.stopwatch = Stopwatch::start();
        (self.longest_sleep, self.next_check) = (CHECK_INTERVAL, CHECK_INTERVAL);
    }

    /// Reads the stopwatch more often, until it is restarted.
    pub fn sleep_at_most(&mut self, sleep: Duration) {
        self.longest_sleep = sleep.clamp(SHORTEST_SLEEP, CHECK_INTERVAL);
    }

    /// An engine that has gone is found out by listening, after its last words.
    pub fn send(&mut self, text: &str) {
        let _ = self.input.write_all(text.as_bytes());
    }

    /// The next line of standard output, if it comes before the stopwatch reaches `limit`.
    pub fn listen(&mut self, limit: Duration) -> Result<String, NoLine> {
        loop {
            if let Some(line) = self.output.take_line() {
                return Ok(line);
            } else if self.stop.load(Ordering::Relaxed) {
                return Err(NoLine::Stopped);
            }
            let now = self.stopwatch.read();
            self.check_for_end(now, limit);
            let Some(left) = limit.checked_sub(now) else {
                return Err(if self.has_ended { NoLine::Gone } else { NoLine::Late });
            };
            let stays_awake = now < SPIN || self.has_ended;
            let wait = if stays_awake { Duration::ZERO } else { left.min(self.longest_sleep) };
            self.stopwatch.allow(wait);
            match self.output.fill(wait) {
                Arrival::End => return Err(NoLine::Gone),
                Arrival::Nothing if self.has_ended => return Err(NoLine::Gone),
                Arrival::Nothing if stays_awake => thread::yield_now(),
                _ => {}
            }
        }
    }

    /// Something that the engine started can hold the pipe open after the engine has ended.
    fn check_for_end(&mut self, now: Duration, limit: Duration) {
        if now >= self.next_check.min(limit) {
            self.next_check = now + CHECK_INTERVAL;
            let status = self.exit_status();
            self.has_ended = status.is_some_and(|it| !(it.success() && self.may_be_launcher));
        }
    }

    /// What the engine wrote after its last line end.
    pub fn unfinished_line(&self) -> Option<String> {
        self.output.unfinished_line()
    }

    /// The lines of standard error since the last call.
    pub fn take_error_lines(&self) -> VecDeque<String> {
        mem::take(&mut self.error_lines.lock().expect("no holder panics"))
    }

    pub fn scheduler_times(&self) -> SchedulerTimes {
        SchedulerTimes::of(self.child.id())
    }

    /// Gives the engine and its children up to `wait` to end by themselves.
    pub fn await_exit(&mut self, wait: Duration) {
        self.wait_until(wait, |process| process.exit_status().is_some() && process.is_silent());
    }

    /// How an engine that has gone ended. Its children are killed, so that all of its standard
    /// error arrives.
    pub fn reap(&mut self, wait: Duration) -> Option<ExitStatus> {
        self.wait_until(wait, |process| process.exit_status().is_some());
        let status = self.exit_status()?;
        let _ = self.child.start_kill();
        self.wait_until(wait, |process| process.is_silent());
        Some(status)
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Whether standard error has been read to its end.
    fn is_silent(&self) -> bool {
        Arc::strong_count(&self.error_lines) == 1
    }

    fn wait_until(&mut self, wait: Duration, is_over: impl Fn(&mut Self) -> bool) {
        let began = Instant::now();
        while !is_over(self) && began.elapsed() < wait {
            thread::sleep(SHORTEST_SLEEP);
        }
        self.stopwatch.allow(began.elapsed());
    }
}

impl Drop for EngineProcess<'_> {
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
    let mut command = Command::new(match is_bare_name(program) {
        true => program.into(),
        false => path::absolute(program)?,
    });
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    if let Some(dir) = dir {
        command.current_dir(dir);
    }
    if is_bare_name(program) {
        command.env("PATH", search_path());
    }
    Ok(command)
}

fn is_bare_name(program: &Path) -> bool {
    program.components().count() <= 1
}

/// The `PATH`, and then the folder of this program, so that `pbrain-wuzi` needs no installing.
fn search_path() -> OsString {
    let known = env::var_os("PATH").unwrap_or_default();
    let beside = env::current_exe().ok().and_then(|own| Some(own.parent()?.to_owned()));
    env::join_paths(env::split_paths(&known).chain(beside)).unwrap_or(known)
}

/// The file that runs when a command starts with `program`.
pub(super) fn locate(program: &Path) -> Option<PathBuf> {
    let folders = match is_bare_name(program) {
        true => env::split_paths(&search_path()).collect(),
        false => vec![PathBuf::new()],
    };
    let spellings = |path: PathBuf| [path.with_added_extension(env::consts::EXE_EXTENSION), path];
    folders.iter().flat_map(|folder| spellings(folder.join(program))).find(|path| path.is_file())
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
        if kept.len() == ERROR_LINES_KEPT {
            kept.pop_front();
        }
        kept.push_back(line.text);
    }
}
