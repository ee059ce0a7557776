//! The searches that wait or run. When too many wait, reading pauses, which bounds the memory.

use std::collections::VecDeque;
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard};

use serde_json::Value;

use super::input::{LineOrigin, LineQuery, MAX_LINE_BYTES};

/// How many searches may wait.
const MAX_WAITING: usize = 4096;
/// Reading resumes when this many are left. Waking the reader for each one would cost the workers
/// a switch of threads for each search.
const RESUME_AT: usize = MAX_WAITING - 64;
const UNPOISONED: &str = "no thread panics while it holds the backlog";

/// A queue from the reader to the workers, in which a search can be found by its id.
pub struct SearchBacklog {
    state: Mutex<BacklogState>,
    has_work: Condvar,
    has_room: Condvar,
    stop_flags: Vec<AtomicBool>,
}

#[derive(Default)]
struct BacklogState {
    waiting: VecDeque<(LineOrigin, LineQuery)>,
    waiting_bytes: usize,
    /// The id of each worker's search.
    running: Vec<Option<Value>>,
    is_closed: bool,
}

impl BacklogState {
    fn exceeds(&self, searches: usize) -> bool {
        self.waiting.len() > searches || self.waiting_bytes > MAX_LINE_BYTES
    }
}

impl SearchBacklog {
    pub fn new(workers: usize) -> Self {
        Self {
            state: Mutex::new(BacklogState { running: vec![None; workers], ..Default::default() }),
            has_work: Condvar::new(),
            has_room: Condvar::new(),
            stop_flags: (0..workers).map(|_| AtomicBool::new(false)).collect(),
        }
    }

    /// Adds a search, and then waits if the backlog is full.
    pub fn push(&self, origin: LineOrigin, query: LineQuery) {
        let mut state = self.lock();
        state.waiting_bytes += origin.bytes;
        state.waiting.push_back((origin, query));
        self.has_work.notify_one();
        if state.exceeds(MAX_WAITING) {
            drop(self.has_room.wait_while(state, |it| it.exceeds(RESUME_AT)).expect(UNPOISONED));
        }
    }

    /// Says that no more searches will come.
    pub fn close(&self) {
        self.lock().is_closed = true;
        self.has_work.notify_all();
    }

    /// Ends the worker's last search and waits for its next, or for the backlog to close.
    pub fn next_for(&self, worker: usize) -> Option<(LineOrigin, LineQuery)> {
        let mut state = self.lock();
        state.running[worker] = None;
        let is_idle = |state: &mut BacklogState| state.waiting.is_empty() && !state.is_closed;
        let mut state = self.has_work.wait_while(state, is_idle).expect(UNPOISONED);
        let (origin, query) = state.waiting.pop_front()?;
        state.waiting_bytes -= origin.bytes;
        state.running[worker] = Some(origin.id.clone());
        self.stop_flags[worker].store(false, Ordering::Relaxed);
        if !state.exceeds(RESUME_AT) {
            self.has_room.notify_one();
        }
        Some((origin, query))
    }

    /// What is set when the worker's search is cancelled.
    pub fn stop_flag(&self, worker: usize) -> &AtomicBool {
        &self.stop_flags[worker]
    }

    /// Cancels the searches whose id is `target`, or all of them. Returns how many were running,
    /// and those that were waiting, which no worker will answer.
    pub fn cancel(&self, target: Option<&Value>) -> (usize, Vec<LineOrigin>) {
        let is_meant = |id: &Value| target.is_none_or(|target| target == id);
        let mut state = self.lock();
        let mut running = 0;
        for (id, stop) in state.running.iter().zip(&self.stop_flags) {
            if id.as_ref().is_some_and(is_meant) {
                stop.store(true, Ordering::Relaxed);
                running += 1;
            }
        }
        let mut cancelled = Vec::new();
        for (origin, query) in mem::take(&mut state.waiting) {
            if is_meant(&origin.id) {
                state.waiting_bytes -= origin.bytes;
                cancelled.push(origin);
            } else {
                state.waiting.push_back((origin, query));
            }
        }
        (running, cancelled)
    }

    fn lock(&self) -> MutexGuard<'_, BacklogState> {
        self.state.lock().expect(UNPOISONED)
    }
}
