//! An engine's clock in one game, and who is to blame when it runs out.

use std::time::Duration;

use crate::arena::Entrant;

/// A shorter delay is the ordinary sharing of a core, and excuses nothing.
const SCHEDULING_NOISE: Duration = Duration::from_millis(10);

/// The times for one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct MoveLimits {
    /// What is left of the time for the game, if that is limited.
    pub left: Option<Duration>,
    /// What the engine is told that it has.
    pub stated: Duration,
    /// The stated limit with the tolerance. A later move loses.
    pub hard: Duration,
    /// How much of the tolerance the host used up, by stalling in earlier moves.
    pub lost_to_stalls: Duration,
}

impl MoveLimits {
    /// Whether a move that `took` longer than the hard limit would have been in time, but for a
    /// `stall` of the host.
    pub fn excuses(self, took: Duration, stall: Duration) -> bool {
        let stall = stall + self.lost_to_stalls;
        stall >= SCHEDULING_NOISE && took <= self.hard + stall + Duration::from_millis(1)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GameClock {
    pub used: Duration,
    pub moves: u32,
    /// The stalls in moves that overran their stated limit.
    stalled: Duration,
}

impl GameClock {
    pub fn limits(self, entrant: &Entrant) -> MoveLimits {
        let (turn, tolerance) = (entrant.turn_limit(), entrant.tolerance);
        let granted = entrant.time.map(|time| time + entrant.increment * self.moves);
        let left = granted.map(|granted| granted.saturating_sub(self.used));
        // The tolerance on the game's clock is given once, not anew for each move.
        let most = granted.map_or(Duration::MAX, |all| (all + tolerance).saturating_sub(self.used));
        MoveLimits {
            left,
            stated: left.map_or(turn, |left| left.min(turn)),
            hard: most.min(turn + tolerance),
            lost_to_stalls: if most < turn + tolerance { self.stalled } else { Duration::ZERO },
        }
    }

    pub fn charge(&mut self, took: Duration) {
        self.used += took;
        self.moves += 1;
    }

    /// Remembers that the host stalled for so long in a move that overran its stated limit.
    pub fn note_stall(&mut self, stall: Duration) {
        if stall >= SCHEDULING_NOISE {
            self.stalled += stall;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    fn entrant() -> Entrant {
        Entrant { turn: Some(ms(25)), time: Some(ms(100)), tolerance: ms(20), ..Entrant::new("e") }
    }

    #[test]
    fn only_a_stall_as_long_as_the_overrun_excuses_it() {
        let limits = GameClock::default().limits(&entrant());
        assert_eq!((limits.stated, limits.hard), (ms(25), ms(45)));
        assert!(limits.excuses(ms(70), ms(30)));
        assert!(!limits.excuses(ms(70), ms(15)));
        assert!(!limits.excuses(ms(46), ms(4)));
    }

    #[test]
    fn a_stall_that_ate_the_tolerance_of_the_game_excuses_a_later_move() {
        let mut clock = GameClock::default();
        clock.charge(ms(40));
        clock.note_stall(ms(18));
        assert!(!clock.limits(&entrant()).excuses(ms(50), ms(0)), "a turn has its own tolerance");
        clock.charge(ms(78));
        assert!(clock.limits(&entrant()).excuses(ms(5), ms(0)));
    }
}
