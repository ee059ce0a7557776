//! The manager's side of the conversation with one engine, and that engine's clock.

use std::fmt::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use wuzi_protocol::{Command, Info, Reply};

use super::entrant::millis;
use super::process::{Output, Process};
use super::transcript::Transcript;
use super::{Ending, Entrant, Error};
use crate::game::{Rule, Size};
use crate::record::one_line;

/// How often a wait looks up to see whether the match has been stopped.
const GLANCE: Duration = Duration::from_millis(50);
/// How long an engine has to leave by itself.
const FAREWELL: Duration = Duration::from_millis(500);
/// How much of an engine's output is logged for one request, so that a flood cannot fill the disk.
const LOGGED_BYTES: usize = 1 << 20;

/// Why no answer came.
pub(super) enum NoAnswer {
    /// The engine failed, in this way.
    Fault(Ending, String),
    /// The match was stopped meanwhile.
    Stopped,
}

/// What every request of a game shares.
pub(super) struct Table<'a> {
    pub stop: &'a AtomicBool,
    pub transcript: Transcript,
}

/// A running engine.
pub(super) struct Player<'a> {
    pub entrant: &'a Entrant,
    pub name: &'a str,
    /// The time on its clock in this game.
    pub used: Duration,
    process: Process,
    /// Commands that go out with the next request, in one write.
    outbox: String,
    answers: u32,
    moved_at: Option<Instant>,
    /// Its last error message, to explain a fault with.
    complaint: Option<String>,
    log_room: usize,
}

impl<'a> Player<'a> {
    pub fn launch(entrant: &'a Entrant, name: &'a str) -> Result<Self, Error> {
        Ok(Self {
            entrant,
            name,
            used: Duration::ZERO,
            process: Process::spawn(entrant)?,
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
        table: &mut Table,
        mut overhear: impl FnMut(Reply),
    ) -> Result<(), NoAnswer> {
        let (width, height) = (size.width() as i64, size.height() as i64);
        let square = width == height;
        self.tell(&if square { Command::Start(width) } else { Command::RectStart(width, height) });
        let deadline = self.flush(table)? + limit;
        loop {
            match self.hear(deadline, table)? {
                Some((Reply::Ok, _)) => return Ok(()),
                Some((Reply::Error(_), _)) => {
                    return Err(self.fault(Ending::Refusal, format!("refused size {size}")));
                }
                Some((reply, _)) => overhear(reply),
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
    pub fn new_game(&mut self, rule: Rule, size: Size, table: &mut Table) -> Result<(), NoAnswer> {
        self.outbox.clear();
        self.start(size, self.entrant.startup, table, drop)?;
        self.entrant.settings(rule).for_each(|info| self.tell(&Command::Info(info)));
        Ok(())
    }

    /// Asks on the clock for a move or a choice. Returns it with the time that it took.
    pub fn ask(
        &mut self,
        request: &Command,
        table: &mut Table,
    ) -> Result<(Reply, Duration), NoAnswer> {
        let Entrant { time, increment, tolerance, .. } = *self.entrant;
        let granted = time.map(|time| time + increment * self.answers);
        let left = granted.map(|granted| granted.saturating_sub(self.used));
        // The tolerance on the game's clock is given once, not anew for each move.
        let most = granted.map_or(Duration::MAX, |all| (all + tolerance).saturating_sub(self.used));
        let limit = most.min(self.entrant.turn_limit() + tolerance);
        self.tell(&Command::Info(Info::TimeLeft(left.map_or(Info::UNLIMITED, millis))));
        self.tell(request);

        let asked = self.flush(table)?;
        let answer = self.hear_answer(asked + limit, table);
        let answered = if let Ok(Some((_, at))) = answer { at } else { Instant::now() };
        let took = answered.saturating_duration_since(asked);
        self.used += took;
        self.answers += 1;
        self.moved_at = Some(answered);
        match answer? {
            Some((reply, _)) => Ok((reply, took)),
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

    /// Sends what is queued, and returns when. Nothing said earlier can pass for the answer.
    fn flush(&mut self, table: &mut Table) -> Result<Instant, NoAnswer> {
        self.wait_out_pause();
        self.complaint = None;
        for output in self.process.backlog().collect::<Vec<_>>() {
            if matches!(output, Output::Closed) {
                return Err(self.crash(table));
            }
            self.take_in(output, table);
        }
        self.log_room = LOGGED_BYTES;
        table.transcript.note(self.name, '>', &self.outbox);
        let sent = Instant::now();
        self.process.send(&self.outbox);
        self.outbox.clear();
        Ok(sent)
    }

    fn hear_answer(
        &mut self,
        deadline: Instant,
        table: &mut Table,
    ) -> Result<Option<(Reply, Instant)>, NoAnswer> {
        loop {
            match self.hear(deadline, table)? {
                Some((Reply::Suggest(at), _)) => {
                    let consent = format!("{}\n", Command::Play(at));
                    table.transcript.note(self.name, '>', &consent);
                    self.process.send(&consent);
                }
                answer @ (None | Some((Reply::Move(_) | Reply::Moves(_) | Reply::Swap, _))) => {
                    return Ok(answer);
                }
                Some(_) => {}
            }
        }
    }

    /// The next reply and when it came, unless `deadline` passes first.
    fn hear(
        &mut self,
        deadline: Instant,
        table: &mut Table,
    ) -> Result<Option<(Reply, Instant)>, NoAnswer> {
        while !table.stop.load(Ordering::Relaxed) {
            let wait = deadline.saturating_duration_since(Instant::now());
            match self.process.listen(wait.min(GLANCE)) {
                Some(Output::Closed) => return Err(self.crash(table)),
                Some(output) => {
                    // A reply counts by when it came, however late we get to it.
                    let at = if let Output::Line(_, at) = output { at } else { Instant::now() };
                    match self.take_in(output, table) {
                        _ if at > deadline => return Ok(None),
                        Some(reply) => return Ok(Some((reply, at))),
                        None => {}
                    }
                }
                None if !wait.is_zero() => {}
                // Something that the engine started may be holding the pipe open.
                None if self.process.exit(Duration::ZERO).is_some() => {
                    return Err(self.crash(table));
                }
                None => return Ok(None),
            }
        }
        Err(NoAnswer::Stopped)
    }

    /// Logs a line, and reads it as a reply if it is one.
    fn take_in(&mut self, output: Output, table: &mut Table) -> Option<Reply> {
        let (mark, reply, text) = match output {
            Output::Line(text, _) => ('<', text.parse().ok(), text),
            Output::Aside(text) => ('!', None, text),
            Output::Closed => return None,
        };
        if self.log_room > 0 {
            self.log_room = self.log_room.saturating_sub(text.len() + self.name.len() + 12);
            table.transcript.note(self.name, mark, &text);
        }
        let complains = mark == '!' || matches!(reply, Some(Reply::Error(_) | Reply::Unknown(_)));
        if complains {
            self.complaint = Some(text);
        }
        reply
    }

    fn crash(&mut self, table: &mut Table) -> NoAnswer {
        let status = self.process.exit(FAREWELL);
        // Standard error comes by another pipe, and may lag.
        let deadline = Instant::now() + GLANCE;
        while let Some(output @ Output::Aside(_)) =
            deadline.checked_duration_since(Instant::now()).and_then(|w| self.process.listen(w))
        {
            self.take_in(output, table);
        }
        let detail = status.map_or("closed its output".into(), |how| format!("ended with {how}"));
        self.fault(Ending::Crash, detail)
    }

    fn fault(&mut self, ending: Ending, mut detail: String) -> NoAnswer {
        if let Some(complaint) = self.complaint.take() {
            detail += ", after saying: ";
            detail.extend(one_line(&complaint).chars().take(200));
        }
        NoAnswer::Fault(ending, detail)
    }
}
