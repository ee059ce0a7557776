//! The match clock, for managers that tell what is left and for those that do not.

use std::time::Duration;

use wuzi_protocol::Info;

use crate::engine::Clock;

/// What is known of the time control.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timekeeper {
    pub turn: Option<Duration>,
    pub increment: Duration,
    /// The limit for a game, once it has been told. Zero means none.
    game: Option<Duration>,
    /// The time left on the match clock, or `None` if nothing has been spent or told.
    left: Option<Duration>,
    /// Whether `left` is the manager's word for the coming move, rather than our own reckoning.
    is_told: bool,
}

/// A time from `INFO`. One that is overdrawn is zero.
pub fn millis(value: i64) -> Duration {
    Duration::from_millis(value.clamp(0, Info::UNLIMITED).unsigned_abs())
}

fn is_finite(time: &Duration) -> bool {
    *time < millis(Info::UNLIMITED)
}

impl Timekeeper {
    pub fn new(clock: Clock) -> Self {
        Self { turn: clock.turn, increment: clock.increment, game: clock.left, ..Self::default() }
    }

    pub fn set_game(&mut self, limit: Duration) {
        if self.game.replace(limit) != Some(limit) {
            self.new_game();
        }
    }

    pub fn set_left(&mut self, left: Duration) {
        self.left = Some(left);
        self.is_told = true;
    }

    /// Resets the match clock, unless it was just set: Yixin-Board sends `START` after `time_left`.
    pub fn new_game(&mut self) {
        if !self.is_told {
            self.left = None;
        }
    }

    /// Charges a move to the clock.
    pub fn spend(&mut self, time: Duration) {
        if let Some(left) = self.clock().left {
            self.left = Some(left.saturating_sub(time) + self.increment);
        }
        self.is_told = false;
    }

    /// The clock for the coming move.
    pub fn clock(&self) -> Clock {
        let is_limited = self.game != Some(Duration::ZERO);
        let left = self.left.or(self.game).filter(|left| is_limited && is_finite(left));
        Clock { turn: self.turn, left, increment: self.increment }
    }

    /// The clock as a game starts.
    pub fn first_clock(&self) -> Clock {
        Self { left: None, ..*self }.clock()
    }
}
