//! The manager's side of the conversation with one engine.

mod clock;
mod misreply;
mod thinking;

use std::fmt::Write;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use clock::GameClock;
use misreply::quote;
use wuzi_protocol::{Command, Info, Reply};

use super::process::{EngineProcess, NoLine};
use super::transcript::Transcript;
use super::{Entrant, MatchError, Termination};
use crate::game::{Rule, Size};
use crate::record::script;

/// How long an engine has to leave by itself.
const EXIT_LIMIT: Duration = Duration::from_millis(500);
/// A job scheduler signals the engines along with us. Our own signal gets this long to arrive and
/// void the game, which would otherwise stand as a crash.
const SIGNAL_LAG: Duration = Duration::from_millis(50);
/// A gap this long in our own running spoils a game, even if no clock runs out.
const LONG_STALL: Duration = Duration::from_millis(250);
/// How much of an engine's output is logged for one request, so that a flood cannot fill the disk.
const LOGGED_BYTES: usize = 1 << 20;

/// Why a request got no answer that counts.
pub(super) enum NoAnswer {
    /// The engine failed in this way, with what exactly it did.
    Fault(Termination, String),
    /// The host kept the match or the engine from running for so long, and the game is void.
    Stalled(Duration),
    /// The match was stopped meanwhile.
    Stopped,
}

/// An engine of the match, with what was learnt of it before the first game.
pub(super) struct EngineProfile<'a> {
    pub entrant: &'a Entrant,
    pub name: String,
    /// Whether it answers `INFO` with errors, which then must not be taken for refusals to move.
    pub answers_info: bool,
    /// Whether a move of any of its processes has reached us, in this run or an earlier one.
    has_moved: AtomicBool,
}

impl<'a> EngineProfile<'a> {
    pub fn new(entrant: &'a Entrant, name: String, answers_info: bool) -> Self {
        Self { entrant, name, answers_info, has_moved: AtomicBool::new(false) }
    }

    pub fn has_moved(&self) -> bool {
        self.has_moved.load(Ordering::Relaxed)
    }

    /// Writes only once, so that the workers do not contend for the flag at each move.
    pub fn note_move(&self) {
        if !self.has_moved() {
            self.has_moved.store(true, Ordering::Relaxed);
        }
    }
}

/// A line of an engine's output, and the reply that it is, if any.
struct OutputLine {
    text: String,
    reply: Option<Reply>,
}

/// A running engine, and its clock.
pub(super) struct EngineClient<'a> {
    pub profile: &'a EngineProfile<'a>,
    /// Whether a stall of the host voids the game. Otherwise it is taken off the engine's clock.
    pub voids_on_stall: bool,
    clock: GameClock,
    process: EngineProcess<'a>,
    /// Commands that go out with the next request, in one write.
    outbox: String,
    /// Whether the engine has accepted `START`, so that a new game takes `RESTART`.
    has_board: bool,
    /// When the pause after the last move is over.
    rests_until: Option<Instant>,
    heard: HeardSinceRequest,
}

/// What an engine has written since the last request, to explain a fault with.
#[derive(Default)]
struct HeardSinceRequest {
    /// The last `ERROR`, `UNKNOWN` or line of standard error.
    error: Option<String>,
    /// The last line that is no reply.
    stray_line: Option<String>,
    /// The last line of standard error that would have been an answer on standard output.
    misdirected: Option<String>,
    any_reply: bool,
    logged_bytes: usize,
}

impl<'a> EngineClient<'a> {
    pub fn launch(profile: &'a EngineProfile, stop: &'a AtomicBool) -> Result<Self, MatchError> {
        Ok(Self {
            profile,
            voids_on_stall: false,
            clock: GameClock::default(),
            process: EngineProcess::spawn(profile.entrant, stop)?,
            outbox: String::new(),
            has_board: false,
            rests_until: None,
            heard: HeardSinceRequest::default(),
        })
    }

    pub fn name(&self) -> &'a str {
        &self.profile.name
    }

    /// The time on the engine's clock in this game.
    pub fn time_used(&self) -> Duration {
        self.clock.used
    }

    /// Sends `ABOUT` and `START` together, so that an engine that ignores `ABOUT` costs no wait.
    /// What it says of itself goes to `overhear`.
    pub fn greet(
        &mut self,
        size: Size,
        limit: Duration,
        log: &mut Transcript,
        overhear: &mut dyn FnMut(Reply),
    ) -> Result<(), NoAnswer> {
        self.queue(&Command::About);
        self.queue(&script::start(size));
        self.flush(log);
        self.await_ok("START", limit, log, Some(overhear))
    }

    /// Sends `START` and waits for `OK`.
    pub fn start(&mut self, size: Size, log: &mut Transcript) -> Result<(), NoAnswer> {
        let command = script::start(size);
        self.queue(&command);
        self.flush(log);
        self.await_ok(&command.to_string(), self.profile.entrant.startup, log, None)
    }

    /// Asks an engine that has played to clear its board. It does so while its opponent is asked,
    /// and [`Self::await_restart`] takes its answer.
    pub fn send_restart(&mut self, log: &mut Transcript) {
        self.outbox.clear();
        if self.has_board {
            self.queue(&Command::Restart);
            self.flush(log);
        }
    }

    pub fn await_restart(&mut self, log: &mut Transcript) -> Result<(), NoAnswer> {
        self.process.restart_stopwatch();
        match self.has_board {
            true => self.await_ok("RESTART", self.profile.entrant.startup, log, None),
            false => Ok(()),
        }
    }

    pub fn reset_clock(&mut self) {
        self.clock = GameClock::default();
    }

    /// Begins a game in a new or restarted process. The settings go out with the first request.
    pub fn new_game(
        &mut self,
        rule: Rule,
        size: Size,
        log: &mut Transcript,
    ) -> Result<(), NoAnswer> {
        if !self.has_board {
            self.start(size, log)?;
        }
        self.queue_settings(rule);
        Ok(())
    }

    /// Sends the settings of a game and `END`, and returns the first error that they draw.
    pub fn try_settings(mut self, rule: Rule, log: &mut Transcript) -> Option<String> {
        self.queue_settings(rule);
        self.queue(&Command::Info(Info::TimeLeft(Info::UNLIMITED)));
        self.queue(&Command::End);
        self.flush(log);
        let mut first_error = None;
        while let Ok(Some(OutputLine { text, reply })) = self.hear(EXIT_LIMIT, log) {
            if matches!(reply, Some(Reply::Error(_) | Reply::Unknown(_))) {
                first_error.get_or_insert_with(|| quote(&text));
            }
        }
        first_error
    }

    /// Sends `END`, and gives the engine a moment to obey.
    pub fn dismiss(mut self) {
        self.wait_out_pause();
        self.process.send(&format!("{}\n", Command::End));
        self.process.await_exit(EXIT_LIMIT);
    }

    fn queue(&mut self, command: &Command) {
        writeln!(self.outbox, "{command}").expect("a string takes any text");
    }

    fn queue_settings(&mut self, rule: Rule) {
        self.profile.entrant.settings(rule).for_each(|info| self.queue(&Command::Info(info)));
    }

    fn wait_out_pause(&mut self) {
        if let Some(end) = self.rests_until.take() {
            thread::sleep(end.saturating_duration_since(Instant::now()));
        }
    }

    /// Sends what is queued as a request, and starts the stopwatch.
    fn flush(&mut self, log: &mut Transcript) {
        self.wait_out_pause();
        self.heard = HeardSinceRequest::default();
        log.note(self.name(), '>', &self.outbox);
        self.process.restart_stopwatch();
        self.process.send(&self.outbox);
        self.outbox.clear();
    }

    /// With `overhear`, `UNKNOWN` may be the answer to an earlier command, and refuses nothing.
    fn await_ok(
        &mut self,
        request: &str,
        limit: Duration,
        log: &mut Transcript,
        mut overhear: Option<&mut dyn FnMut(Reply)>,
    ) -> Result<(), NoAnswer> {
        while let Some(OutputLine { text, reply }) = self.hear(limit, log)? {
            match (reply, &mut overhear) {
                (Some(Reply::Ok), _) => {
                    if !self.has_board {
                        self.has_board = true;
                        self.process.note_started();
                    }
                    return Ok(());
                }
                (Some(Reply::Error(_)), _) | (Some(Reply::Unknown(_)), None) => {
                    let detail = misreply::describe(Termination::Refusal, request, &text);
                    return Err(NoAnswer::Fault(Termination::Refusal, detail));
                }
                (Some(reply), Some(overhear)) => overhear(reply),
                _ => {}
            }
        }
        self.check_stall()?;
        let clue = self.clue(request, "");
        let detail = format!("did not answer {request} with OK within {limit:?}{clue}");
        Err(NoAnswer::Fault(Termination::Silence, detail))
    }

    /// Voids the game if the match itself was held up for long since the last request.
    fn check_stall(&self) -> Result<(), NoAnswer> {
        let gap = self.process.stopwatch.longest_gap;
        if self.voids_on_stall && gap >= LONG_STALL { Err(NoAnswer::Stalled(gap)) } else { Ok(()) }
    }

    /// The next line, unless `limit` has passed since the request.
    fn hear(
        &mut self,
        limit: Duration,
        log: &mut Transcript,
    ) -> Result<Option<OutputLine>, NoAnswer> {
        let line = self.process.listen(limit);
        let status = matches!(line, Err(NoLine::Gone)).then(|| self.process.reap(EXIT_LIMIT));
        for error_line in self.process.take_error_lines() {
            self.log_output('!', &error_line, log);
            if !self.profile.has_moved() && misreply::is_answer(&error_line) {
                self.heard.misdirected = Some(error_line.clone());
            }
            self.heard.error = Some(error_line);
        }
        let text = match line {
            Ok(text) => text,
            Err(NoLine::Late) => return Ok(None),
            Err(NoLine::Stopped) => return Err(NoAnswer::Stopped),
            Err(NoLine::Gone) => return Err(self.crash(status.flatten())),
        };
        self.log_output('<', &text, log);
        // Text such as `x=7 y=7` reads as an answer to ABOUT, which is only asked before START.
        let is_due = |reply: &Reply| !(self.has_board && matches!(reply, Reply::About(_)));
        let reply = text.parse().ok().filter(is_due);
        self.heard.any_reply |= reply.is_some();
        match reply {
            Some(Reply::Error(_) | Reply::Unknown(_)) => self.heard.error = Some(text.clone()),
            None => self.heard.stray_line = Some(text.clone()),
            Some(_) => {}
        }
        Ok(Some(OutputLine { text, reply }))
    }

    fn log_output(&mut self, mark: char, line: &str, log: &mut Transcript) {
        if self.heard.logged_bytes < LOGGED_BYTES {
            self.heard.logged_bytes += log.note(self.name(), mark, line);
        }
    }

    fn crash(&self, status: Option<ExitStatus>) -> NoAnswer {
        if status.is_some_and(|status| status.code().is_none()) {
            thread::sleep(SIGNAL_LAG);
        }
        let how =
            status.map_or("closed its output".into(), |status| format!("ended with {status}"));
        NoAnswer::Fault(Termination::Crash, how + &self.after_saying())
    }

    fn after_saying(&self) -> String {
        let last_words = self.heard.error.as_ref().or(self.heard.stray_line.as_ref());
        last_words.map(|words| format!(", after saying {}", quote(words))).unwrap_or_default()
    }

    /// What may explain to an engine's author why `request` got no answer. `spelling` is the hint
    /// that follows a line which is no reply.
    fn clue(&self, request: &str, spelling: &str) -> String {
        let heard = &self.heard;
        if let Some(line) = self.process.unfinished_line() {
            format!(", and wrote {} with no line end", quote(&line))
        } else if let Some(line) = &heard.misdirected {
            format!(", and wrote {} to standard error, not to standard output", quote(line))
        } else if self.profile.has_moved() || heard.any_reply {
            self.after_saying()
        } else if let Some(line) = &heard.stray_line {
            format!(": it said {}{spelling}", quote(line))
        } else {
            let said = self.after_saying();
            format!("{said}. Does it handle {request}, and flush its output after each line?")
        }
    }
}
