//! The manager's side of the conversation with one engine, and that engine's clock.

use std::fmt::Write;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

use wuzi_protocol::{Command, Info, Reply};

use super::entrant::millis;
use super::process::{Process, Quiet};
use super::transcript::Transcript;
use super::{Ending, Entrant, Error};
use crate::game::{Rule, Size};
use crate::record::{one_line, script};

/// How long an engine has to leave by itself.
const FAREWELL: Duration = Duration::from_millis(500);
/// A job scheduler signals the engines along with us. Our own signal gets this long to arrive and
/// void the game, which would otherwise stand as a crash.
const SIGNAL_LAG: Duration = Duration::from_millis(50);
/// How much of an engine's output is logged for one request, so that a flood cannot fill the disk.
const LOGGED_BYTES: usize = 1 << 20;

/// Why no answer came.
pub(super) enum NoAnswer {
    /// The engine failed, in this way.
    Fault(Ending, String),
    /// The match was stopped meanwhile.
    Stopped,
}

/// A reply, unless the deadline passed first.
type Heard = Result<Option<Reply>, NoAnswer>;

/// A running engine.
pub(super) struct Player<'a> {
    pub entrant: &'a Entrant,
    pub name: &'a str,
    /// The time on its clock in this game.
    pub used: Duration,
    process: Process<'a>,
    /// Commands that go out with the next request, in one write.
    outbox: String,
    answers: u32,
    moved_at: Option<Instant>,
    /// Its last error message, to explain a fault with.
    complaint: Option<String>,
    log_room: usize,
}

impl<'a> Player<'a> {
    pub fn launch(
        entrant: &'a Entrant,
        name: &'a str,
        stop: &'a AtomicBool,
    ) -> Result<Self, Error> {
        Ok(Self {
            entrant,
            name,
            used: Duration::ZERO,
            process: Process::spawn(entrant, stop)?,
            outbox: String::new(),
            answers: 0,
            moved_at: None,
            complaint: None,
            log_room: LOGGED_BYTES,
        })
    }

    /// Queues a command to go before the next request.
    pub fn tell(&mut self, command: &Command) {
        writeln!(self.outbox, "{command}").expect("a string takes any text");
    }

    /// Sends `START` and waits up to `limit` for `OK`. Other replies go to `overhear`.
    pub fn start(
        &mut self,
        size: Size,
        limit: Duration,
        log: &mut Transcript,
        mut overhear: impl FnMut(Reply),
    ) -> Result<(), NoAnswer> {
        self.tell(&script::start(size));
        let deadline = self.flush(log) + limit;
        loop {
            match self.hear(deadline, log)? {
                Some(Reply::Ok) => return Ok(()),
                Some(Reply::Error(_)) => {
                    return Err(self.fault(Ending::Refusal, format!("refused size {size}")));
                }
                Some(reply) => overhear(reply),
                None => {
                    let detail = format!("did not answer START within {limit:?}");
                    return Err(self.fault(Ending::Silence, detail));
                }
            }
        }
    }

    pub fn reset_clock(&mut self) {
        (self.used, self.answers) = (Duration::ZERO, 0);
    }

    /// Begins a game. The settings go out with the first request.
    pub fn new_game(
        &mut self,
        rule: Rule,
        size: Size,
        log: &mut Transcript,
    ) -> Result<(), NoAnswer> {
        self.outbox.clear();
        self.start(size, self.entrant.startup, log, drop)?;
        self.entrant.settings(rule).for_each(|info| self.tell(&Command::Info(info)));
        Ok(())
    }

    /// Asks on the clock for a move or a choice. Returns it with the time that it took.
    pub fn ask(
        &mut self,
        request: &Command,
        log: &mut Transcript,
    ) -> Result<(Reply, Duration), NoAnswer> {
        let Entrant { time, increment, tolerance, .. } = *self.entrant;
        let granted = time.map(|time| time + increment * self.answers);
        let left = granted.map(|granted| granted.saturating_sub(self.used));
        // The tolerance on the game's clock is given once, not anew for each move.
        let most = granted.map_or(Duration::MAX, |all| (all + tolerance).saturating_sub(self.used));
        let limit = most.min(self.entrant.turn_limit() + tolerance);
        if left.is_some() || self.answers == 0 {
            self.tell(&Command::Info(Info::TimeLeft(left.map_or(Info::UNLIMITED, millis))));
        }
        self.tell(request);

        let asked = self.flush(log);
        let answer = self.hear_answer(asked + limit, log);
        let answered = Instant::now();
        let took = answered - asked;
        self.used += took;
        self.answers += 1;
        self.moved_at = Some(answered);
        match answer? {
            Some(reply) => Ok((reply, took)),
            None => Err(self.fault(Ending::Time, format!("did not move within {limit:.0?}"))),
        }
    }

    /// Sends `END`, and gives the engine a moment to obey.
    pub fn dismiss(mut self) {
        self.wait_out_pause();
        self.process.send(&format!("{}\n", Command::End));
        self.process.exit(FAREWELL);
    }

    fn wait_out_pause(&mut self) {
        if let Some(moved_at) = self.moved_at.take() {
            thread::sleep(self.entrant.pause.saturating_sub(moved_at.elapsed()));
        }
    }

    /// Sends what is queued, and returns when.
    fn flush(&mut self, log: &mut Transcript) -> Instant {
        self.wait_out_pause();
        (self.complaint, self.log_room) = (None, LOGGED_BYTES);
        log.note(self.name, '>', &self.outbox);
        let sent = Instant::now();
        self.process.send(&self.outbox);
        self.outbox.clear();
        sent
    }

    fn hear_answer(&mut self, deadline: Instant, log: &mut Transcript) -> Heard {
        loop {
            match self.hear(deadline, log)? {
                Some(Reply::Suggest(at)) => {
                    self.tell(&Command::Play(at));
                    self.flush(log);
                }
                answer @ (None | Some(Reply::Move(_) | Reply::Moves(_) | Reply::Swap)) => {
                    return Ok(answer);
                }
                Some(_) => {}
            }
        }
    }

    /// The next reply. Lines that are no reply are passed over.
    fn hear(&mut self, deadline: Instant, log: &mut Transcript) -> Heard {
        loop {
            let line = self.process.listen(deadline);
            let gone = matches!(line, Err(Quiet::Gone));
            let status = if gone { self.process.exit(FAREWELL) } else { None };
            for aside in self.process.asides() {
                self.note('!', &aside, log);
                self.complaint = Some(aside);
            }
            let line = match line {
                Ok(line) => line,
                Err(Quiet::Late) => return Ok(None),
                Err(Quiet::Stopped) => return Err(NoAnswer::Stopped),
                Err(Quiet::Gone) => {
                    if status.is_some_and(|status| status.code().is_none()) {
                        thread::sleep(SIGNAL_LAG);
                    }
                    let how = status.map(|status| format!("ended with {status}"));
                    return Err(
                        self.fault(Ending::Crash, how.unwrap_or("closed its output".into()))
                    );
                }
            };
            self.note('<', &line, log);
            let Ok(reply) = line.parse() else { continue };
            if matches!(reply, Reply::Error(_) | Reply::Unknown(_)) {
                self.complaint = Some(line);
            }
            return Ok(Some(reply));
        }
    }

    fn note(&mut self, mark: char, line: &str, log: &mut Transcript) {
        if self.log_room > 0 {
            self.log_room = self.log_room.saturating_sub(log.note(self.name, mark, line));
        }
    }

    fn fault(&mut self, ending: Ending, mut detail: String) -> NoAnswer {
        if let Some(complaint) = self.complaint.take() {
            detail += ", after saying: ";
            detail.extend(one_line(&complaint).chars().take(200));
        }
        NoAnswer::Fault(ending, detail)
    }
}
