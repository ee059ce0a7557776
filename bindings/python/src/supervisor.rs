//! Waiting for work on other threads. Only Python's own thread can notice Ctrl-C and call back, so
//! it does no long search itself. No thread outlives a call, which keeps `fork` safe.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How soon Ctrl-C and the caller's `stop` are noticed.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Watches over the threads of one call. When it is dropped, as by an exception, they are told to
/// stop, so make it inside their scope.
pub struct Supervisor<'a, 'py> {
    pub py: Python<'py>,
    /// What the threads obey.
    pub stop: &'a AtomicBool,
    /// The caller's `threading.Event`.
    pub event: Option<&'a Bound<'py, PyAny>>,
}

impl Supervisor<'_, '_> {
    /// Raises what a signal handler raises, and passes the caller's `stop` on to the threads.
    pub fn check(&self) -> PyResult<()> {
        self.py.check_signals()?;
        if let Some(event) = self.event
            && event.call_method0("is_set")?.is_truthy()?
        {
            self.stop.store(true, Ordering::Relaxed);
        }
        Ok(())
    }

    /// The next message, or `None` once all senders have ended. Python runs meanwhile.
    pub fn receive<T: Send>(&self, messages: &mut Receiver<T>) -> PyResult<Option<T>> {
        loop {
            self.check()?;
            let messages = &mut *messages;
            match self.py.detach(move || messages.recv_timeout(POLL_INTERVAL)) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return Ok(received.ok()),
            }
        }
    }
}

impl Drop for Supervisor<'_, '_> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// Starts a thread, or raises `OSError` if the system has no more.
pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> PyResult<ScopedJoinHandle<'scope, T>> {
    Ok(thread::Builder::new().spawn_scoped(scope, work)?)
}

/// Turns a panic of `search` into an ordinary exception. Its engine must not be used after that.
pub fn catch_panic<T>(search: impl FnOnce() -> T) -> PyResult<T> {
    let result = panic::catch_unwind(AssertUnwindSafe(search));
    result.map_err(|_| PyRuntimeError::new_err("the search failed: this is a bug in Wuzi"))
}
