//! Timing a request, and noticing when the match itself did not run.

use std::time::{Duration, Instant};

/// A clock that is read often. A reading that comes later than planned shows that this process was
/// held up: by Ctrl-Z, a paused virtual machine or a busy host. It costs no system call.
#[derive(Clone, Copy)]
pub(in crate::arena) struct Stopwatch {
    pub started: Instant,
    /// The most by which a reading came late.
    pub longest_gap: Duration,
    next_reading: Instant,
}

impl Stopwatch {
    pub fn start() -> Self {
        let started = Instant::now();
        Self { started, longest_gap: Duration::ZERO, next_reading: started }
    }

    /// The time since the start.
    pub fn read(&mut self) -> Duration {
        let now = Instant::now();
        self.longest_gap = self.longest_gap.max(now.saturating_duration_since(self.next_reading));
        self.next_reading = now;
        now - self.started
    }

    /// Announces a wait of our own before the next reading.
    pub fn allow(&mut self, wait: Duration) {
        self.next_reading += wait;
    }
}
