//! Time management: how long to think.

use std::time::Duration;

/// The time that the rules of a match allow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The limit for this move. Zero asks for a move at once.
    pub turn: Option<Duration>,
    /// What is left for the whole game.
    pub left: Option<Duration>,
    /// What each move adds to `left`.
    pub increment: Duration,
}

/// The time that a move is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// The soft limit: what an ordinary move should take. A hard one takes more, and an easy one less.
    pub usual: Duration,
    /// The hard limit, at which the search is cut off.
    pub most: Duration,
}

impl Clock {
    /// Games are decided early, so the first moves take this share of what is left.
    const MOVES_AHEAD: u32 = 18;
    /// Kept back from the match clock, for the many instant moves at the end of a long game.
    const RESERVE: Duration = Duration::from_millis(200);
    /// Below this on the match clock, every move is instant.
    const LAST_RESERVE: Duration = Duration::from_millis(80);

    /// The most time that a move is given, as at the start of a game.
    pub fn budget(&self) -> Option<Budget> {
        self.budget_at(0)
    }

    /// The time for a move with so many stones on the board, or `None` if there is no limit.
    pub fn budget_at(&self, stones: usize) -> Option<Budget> {
        let turn = self.turn.map(|turn| {
            // The reply has to cross a pipe and wake the manager.
            let margin = (turn / 25).clamp(Duration::from_millis(3), Duration::from_millis(60));
            turn.saturating_sub(margin)
        });
        let Some(left) = self.left else {
            return turn.map(|most| Budget { usual: most, most });
        };
        let spare = left.saturating_sub((left / 2).clamp(Self::LAST_RESERVE, Self::RESERVE));
        // A game that has lasted may well fill the board, and managers charge for every move.
        let ahead = Self::MOVES_AHEAD + (stones * stones / 100) as u32;
        let share = (spare / ahead).saturating_add(self.increment / 4 * 3);
        let most = share.saturating_mul(3).min(spare / 3).min(turn.unwrap_or(Duration::MAX));
        Some(Budget { usual: share.min(most), most })
    }
}
