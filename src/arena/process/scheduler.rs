//! What the system's scheduler has given an engine, as evidence of why it is slow to answer.

use std::fs;
use std::iter::Sum;
use std::time::Duration;

/// The time that a process and its descendants have spent on a core, and in the queue for one.
/// Only Linux tells. Elsewhere both stay zero.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::arena) struct SchedulerTimes {
    pub running: Duration,
    pub queued: Duration,
}

impl SchedulerTimes {
    pub(super) fn of(pid: u32) -> Self {
        let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
        let times = threads.flat_map(|thread| {
            let numbers = |file| {
                let text = fs::read_to_string(thread.path().join(file)).unwrap_or_default();
                text.split_whitespace().filter_map(|word| word.parse().ok()).collect::<Vec<u64>>()
            };
            let own = numbers("schedstat").first_chunk().map(|nanos| {
                let [running, queued] = nanos.map(Duration::from_nanos);
                Self { running, queued }
            });
            numbers("children").into_iter().map(|child| Self::of(child as u32)).chain(own)
        });
        times.sum()
    }

    pub fn since(self, earlier: Self) -> Self {
        let running = self.running.saturating_sub(earlier.running);
        Self { running, queued: self.queued.saturating_sub(earlier.queued) }
    }

    /// How much of `span` the engine wanted a core and had none. Threads that queue behind each
    /// other are its own doing, and do not count.
    pub fn starvation(self, span: Duration) -> Duration {
        self.queued.min(span.saturating_sub(self.running))
    }

    /// Whether the engine was at work for a fair part of `span`, and not waiting for input.
    pub fn is_busy(self, span: Duration) -> bool {
        self.running + self.queued > span / 10
    }
}

impl Sum for SchedulerTimes {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, times| Self {
            running: sum.running + times.running,
            queued: sum.queued + times.queued,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_engine_starves_only_while_none_of_its_threads_runs() {
        let ms = Duration::from_millis;
        let starvation = |running, queued| {
            SchedulerTimes { running: ms(running), queued: ms(queued) }.starvation(ms(40))
        };
        assert_eq!(starvation(10, 30), ms(30), "another program had the core");
        assert_eq!(starvation(40, 600), ms(0), "sixteen threads shared a core");
        assert_eq!(starvation(1, 0), ms(0), "the engine slept");
    }
}
