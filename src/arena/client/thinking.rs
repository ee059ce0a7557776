//! Asking an engine for a move on the clock, and judging why none came in time.

use std::time::{Duration, Instant};

use wuzi_protocol::{Command, Info, Reply};

use super::clock::MoveLimits;
use super::{EngineClient, LONG_STALL, NoAnswer, OutputLine, misreply};
use crate::arena::Termination;
use crate::arena::entrant::millis;
use crate::arena::process::SchedulerTimes;
use crate::arena::transcript::Transcript;

/// How long an engine may be idle after an error or a misspelt move, before that counts as its
/// answer. Gomocup's templates, for one, report an error and then move all the same.
const GRACE: Duration = Duration::from_millis(250);
/// How long a move that is too late is still awaited, to learn by how much.
const OVERRUN_WAIT: Duration = Duration::from_millis(100);

/// A request for a move that is being thought about.
struct PendingMove<'a> {
    request: &'a Command,
    /// How many more errors may be answers to the `INFO` that went with the request.
    excused_errors: usize,
    misreply: Option<Misreply>,
}

/// A line that will be the engine's answer, unless a move follows it.
struct Misreply {
    fault: Termination,
    line: String,
    /// When the engine is next checked for being idle, and what it had run until the grace began.
    grace: Option<(Duration, SchedulerTimes)>,
}

impl PendingMove<'_> {
    fn fault(&self) -> Option<NoAnswer> {
        let Misreply { fault, line, .. } = self.misreply.as_ref()?;
        Some(NoAnswer::Fault(*fault, misreply::describe(*fault, &self.command(), line)))
    }

    /// The first line of the request, such as `BOARD` or `TURN 7,7`.
    fn command(&self) -> String {
        self.request.to_string().lines().next().unwrap_or_default().to_owned()
    }
}

impl EngineClient<'_> {
    /// Asks on the clock for a move or a choice. Returns it with the time that it took.
    pub fn ask(
        &mut self,
        request: &Command,
        log: &mut Transcript,
    ) -> Result<(Reply, Duration), NoAnswer> {
        let entrant = self.profile.entrant;
        let limits = self.clock.limits(entrant);
        if limits.left.is_some() || self.clock.moves == 0 {
            self.queue(&Command::Info(Info::TimeLeft(limits.left.map_or(Info::UNLIMITED, millis))));
        }
        let excused_errors =
            if self.profile.answers_info { self.outbox.lines().count() } else { 0 };
        let pending = &mut PendingMove { request, excused_errors, misreply: None };
        self.queue(request);
        self.flush(log);

        let answer = self.await_move(pending, limits.stated, log).and_then(|reply| match reply {
            Some(reply) => Ok((reply, Duration::ZERO)),
            None => self.await_overtime(pending, limits, log),
        });
        let took = self.process.stopwatch.read();
        self.rests_until = (!entrant.pause.is_zero()).then(|| Instant::now() + entrant.pause);
        if answer.is_ok() {
            self.profile.note_move();
        }
        let judged =
            answer.and_then(|(reply, stall)| Ok((reply, self.judge(took, stall, limits)?)));
        self.clock.charge(judged.as_ref().map_or(took, |&(_, charged)| charged));
        if !matches!(judged, Err(NoAnswer::Stopped)) {
            self.check_stall()?;
        }
        judged
    }

    /// The time to charge for a move that `took` so long, with a `stall` of the host in its
    /// overtime. A late move loses, unless the stall accounts for it.
    fn judge(
        &mut self,
        took: Duration,
        stall: Duration,
        limits: MoveLimits,
    ) -> Result<Duration, NoAnswer> {
        let gap = self.process.stopwatch.longest_gap;
        let (limit, stall) = (limits.hard, stall.max(gap));
        if took <= limit && gap < LONG_STALL {
            if took > limits.stated {
                self.clock.note_stall(stall);
            }
            Ok(took)
        } else if !limits.excuses(took, stall) {
            let detail = format!(
                "did not move within {limit:.0?}, but {:.1?} later. The host stalled for at most \
                 {stall:.1?}",
                took - limit
            );
            Err(NoAnswer::Fault(Termination::Time, detail))
        } else if self.voids_on_stall {
            Err(NoAnswer::Stalled(stall + limits.lost_to_stalls))
        } else {
            Ok(took.saturating_sub(stall).min(limit))
        }
    }

    /// Waits on past the stated limit, and returns the move with the longest that the host held up
    /// either the match or the engine. Only here is that worth any system call.
    fn await_overtime(
        &mut self,
        pending: &mut PendingMove,
        limits: MoveLimits,
        log: &mut Transcript,
    ) -> Result<(Reply, Duration), NoAnswer> {
        let before = self.process.scheduler_times();
        let stall = |client: &mut Self| {
            let overtime = client.process.stopwatch.read().saturating_sub(limits.stated);
            let starvation = client.process.scheduler_times().since(before).starvation(overtime);
            starvation.max(client.process.stopwatch.longest_gap)
        };
        // A stall that begins and ends within one of our own sleeps would go unseen.
        self.process.sleep_at_most((limits.hard - limits.stated) / 20);
        let mut reply = self.await_move(pending, limits.hard, log)?;
        if reply.is_none() {
            let excusable = limits.hard + stall(self) + limits.lost_to_stalls;
            let limit = excusable.max(self.process.stopwatch.read()) + OVERRUN_WAIT;
            reply = self.await_move(pending, limit, log)?;
        }
        match reply {
            Some(reply) => Ok((reply, stall(self))),
            None => Err(pending.fault().unwrap_or_else(|| {
                let (limit, command) = (limits.hard, pending.command());
                let clue = self.clue(&command, misreply::SPELLING_HINT);
                let detail = format!("did not move within {limit:.0?} of {command}{clue}");
                NoAnswer::Fault(Termination::Time, detail)
            })),
        }
    }

    /// The engine's move or choice, unless `limit` passes first.
    fn await_move(
        &mut self,
        pending: &mut PendingMove,
        limit: Duration,
        log: &mut Transcript,
    ) -> Result<Option<Reply>, NoAnswer> {
        loop {
            let grace = pending.misreply.as_ref().and_then(|misreply| misreply.grace);
            let grace = grace.filter(|&(end, _)| end < limit);
            let Some(line) = self.hear(grace.map_or(limit, |(end, _)| end), log)? else {
                let Some((misreply, (_, before))) = pending.misreply.as_mut().zip(grace) else {
                    return Ok(None);
                };
                if self.renew_grace(misreply, before) {
                    continue;
                }
                return Err(pending.fault().expect("the grace was for a misreply"));
            };
            match line.reply {
                Some(reply @ (Reply::Move(_) | Reply::Moves(_) | Reply::Swap)) => {
                    return Ok(Some(reply));
                }
                Some(Reply::Suggest(at)) => {
                    let play = format!("{}\n", Command::Play(at));
                    log.note(self.name(), '>', &play);
                    self.process.send(&play);
                }
                _ => self.note_misreply(pending, line),
            }
        }
    }

    fn note_misreply(&mut self, pending: &mut PendingMove, line: OutputLine) {
        let knows_protocol = self.heard.any_reply || self.profile.has_moved();
        let Some(fault) = misreply::fault_in(&line.text, line.reply.as_ref(), knows_protocol)
        else {
            return;
        };
        let grace = if fault == Termination::Refusal && pending.excused_errors > 0 {
            pending.excused_errors -= 1;
            None
        } else {
            Some(self.begin_grace())
        };
        pending.misreply = Some(Misreply { fault, line: line.text, grace });
    }

    fn begin_grace(&mut self) -> (Duration, SchedulerTimes) {
        (self.process.stopwatch.read() + GRACE, self.process.scheduler_times())
    }

    /// Gives another grace to an engine that is still at work, and returns whether it is.
    fn renew_grace(&mut self, misreply: &mut Misreply, before: SchedulerTimes) -> bool {
        let grace @ (_, now) = self.begin_grace();
        misreply.grace = Some(grace);
        now.since(before).is_busy(GRACE)
    }
}
