//! Giving each game a core of its own, when there is one for each and none to spare.
//!
//! Both engines then run on the same hardware, neither can take time from another game, and a move
//! passes from one process to the next without waking another core.

/// Holds this thread, and the engines that it starts, to the core of game `place` of so many.
#[cfg(target_os = "linux")]
pub(super) fn take_own(place: usize, games_at_once: usize) {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    let Ok(allowed) = sched_getaffinity(None) else { return };
    let cores: Vec<_> = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect();
    if cores.len() == games_at_once {
        let mut own = CpuSet::new();
        own.set(cores[place]);
        // If the system refuses, the game is only left to its scheduler.
        let _ = sched_setaffinity(None, &own);
    }
}

/// Other systems do not pass a thread's core on to the processes that it starts.
#[cfg(not(target_os = "linux"))]
pub(super) fn take_own(_place: usize, _games_at_once: usize) {}
