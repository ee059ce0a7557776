//! The running searches: their limits, stopping them, and streaming their news.

use std::collections::HashMap;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use serde::Deserialize;

use super::http::{Fault, Stream};
use super::refusal::Event;
use super::table::{Sheet, Table};
use super::tasks::{Job, Task};
use crate::engine::Settings;

/// How many tabs may search at once. A browser opens six connections, and play needs some too.
pub const MAX_SEARCHES: usize = 4;
/// The longest that any search runs.
pub const MAX_TIME: Duration = Duration::from_secs(600);
/// How often a silent search sends an empty line. Only a write shows that the tab has closed.
const HEARTBEAT: Duration = Duration::from_millis(100);

/// Names a search. A tab numbers its own, since they may arrive out of order.
#[derive(Clone, Deserialize)]
pub struct Ticket {
    tab: String,
    serial: u64,
}

/// A request for a search.
#[derive(Deserialize)]
pub struct Order {
    ticket: Ticket,
    game: Sheet,
    at: Option<usize>,
    task: Task,
    millis: u64,
}

struct Running {
    serial: u64,
    stop: Arc<AtomicBool>,
}

/// The latest search of each tab that has one.
#[derive(Default)]
pub struct Searches(Mutex<HashMap<String, Running>>);

/// A search's place among [`Searches`], which it gives up when dropped.
pub struct Permit<'a> {
    searches: &'a Searches,
    ticket: Ticket,
    stop: Arc<AtomicBool>,
}

impl Searches {
    /// Makes room for `order`. Of two searches from one tab, the earlier is stopped.
    pub fn admit(&self, order: &Order) -> Result<Permit<'_>, Fault> {
        if Duration::from_millis(order.millis) > MAX_TIME {
            return Err(Fault::TooLong(MAX_TIME.as_secs()));
        }
        let Ticket { tab, serial } = order.ticket.clone();
        let stop = Arc::new(AtomicBool::new(false));
        let mut tabs = self.lock();
        match tabs.get(&tab) {
            Some(later) if later.serial >= serial => stop.store(true, Ordering::Relaxed),
            None if tabs.len() >= MAX_SEARCHES => return Err(Fault::Busy(MAX_SEARCHES)),
            _ => {
                if let Some(earlier) = tabs.insert(tab, Running { serial, stop: stop.clone() }) {
                    earlier.stop.store(true, Ordering::Relaxed);
                }
            }
        }
        Ok(Permit { searches: self, ticket: order.ticket.clone(), stop })
    }

    /// Has a search answer now, if it is still running.
    pub fn stop(&self, ticket: &Ticket) {
        if let Some(running) = self.lock().get(&ticket.tab)
            && running.serial == ticket.serial
        {
            running.stop.store(true, Ordering::Relaxed);
        }
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, Running>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        let mut tabs = self.searches.lock();
        if tabs.get(&self.ticket.tab).is_some_and(|latest| Arc::ptr_eq(&latest.stop, &self.stop)) {
            tabs.remove(&self.ticket.tab);
        }
    }
}

impl Order {
    /// Searches until the task is done, it is stopped, or the browser goes.
    pub fn run(
        &self,
        settings: &Settings,
        permit: Permit<'_>,
        mut stream: Stream,
    ) -> io::Result<()> {
        let stop = &*permit.stop;
        let (sender, news) = mpsc::channel();
        let answer = thread::scope(|scope| {
            let search = scope.spawn(move || {
                let time = Duration::from_millis(self.millis);
                let job = |table| Job { table, settings, time, stop, news: sender };
                Table::new(&self.game, self.at).and_then(|table| job(table).run(&self.task))
            });
            let relayed = relay(&news, &mut stream, stop);
            stop.store(true, Ordering::Relaxed);
            let answer = search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            relayed.map(|()| answer)
        })?;
        // The place is free by the time that the browser learns of the end.
        drop(permit);
        stream.finish(&Event::from(answer).to_json())
    }
}

/// Passes on a search's news until it ends.
fn relay(news: &Receiver<String>, stream: &mut Stream, stop: &AtomicBool) -> io::Result<()> {
    let started = Instant::now();
    loop {
        match news.recv_timeout(HEARTBEAT) {
            // Each piece of news replaces the last.
            Ok(line) => stream.send(&news.try_iter().last().unwrap_or(line))?,
            Err(RecvTimeoutError::Timeout) => stream.send("")?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        if started.elapsed() > MAX_TIME {
            stop.store(true, Ordering::Relaxed);
        }
    }
}
