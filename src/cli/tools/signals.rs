//! Signals that ask a subcommand to stop, and to show what it has so far.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use signal_hook::consts::signal;

/// A flag that Ctrl-C, `kill` or a closed terminal sets, in place of ending the program.
pub fn interruption() -> anyhow::Result<&'static AtomicBool> {
    static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
    for signal in [signal::SIGINT, signal::SIGTERM].into_iter().chain(other_signal()) {
        signal_hook::flag::register(signal, Arc::clone(&STOP))?;
    }
    Ok(&STOP)
}

/// The hang-up, unless `nohup` has had it ignored, which a handler would undo. Only Linux tells
/// that to safe code, so other systems keep whatever the hang-up does now.
#[cfg(unix)]
fn other_signal() -> Option<i32> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u128::from_str_radix(ignored.trim(), 16).ok()?;
    (ignored >> (signal::SIGHUP - 1) & 1 == 0).then_some(signal::SIGHUP)
}

/// Ctrl-Break.
#[cfg(windows)]
fn other_signal() -> Option<i32> {
    Some(signal::SIGBREAK)
}
