//! Reading an engine's output with a deadline.

use std::io::{self, ErrorKind, Read};
use std::process::ChildStdout;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

/// How often a wait looks up to see whether the match has been stopped.
const GLANCE: Duration = Duration::from_millis(50);
/// How long a wait stays awake, giving way to the engine. An instant answer costs less than going
/// to sleep and being woken.
const VIGIL: Duration = Duration::from_micros(100);

/// A pipe whose reads fail with [`ErrorKind::TimedOut`] past `deadline`, or once `stop` is set.
pub struct Pipe<'a> {
    source: system::Source,
    stop: &'a AtomicBool,
    pub deadline: Instant,
}

impl<'a> Pipe<'a> {
    pub fn new(pipe: ChildStdout, stop: &'a AtomicBool) -> io::Result<Self> {
        Ok(Self { source: system::Source::new(pipe)?, stop, deadline: Instant::now() })
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let began = Instant::now();
        while let now = Instant::now()
            && let Some(left) = self.deadline.checked_duration_since(now)
            && !self.is_stopped()
        {
            let wait = if now - began < VIGIL { Duration::ZERO } else { left.min(GLANCE) };
            match self.source.read_within(wait, buffer)? {
                Some(count) => return Ok(count),
                None => thread::yield_now(),
            }
        }
        Err(ErrorKind::TimedOut.into())
    }
}

/// Waiting on the pipe itself spares each move a switch between threads.
#[cfg(unix)]
mod system {
    use rustix::event::{PollFd, PollFlags, poll};

    use super::*;

    pub struct Source(ChildStdout);

    impl Source {
        pub fn new(pipe: ChildStdout) -> io::Result<Self> {
            rustix::io::ioctl_fionbio(&pipe, true)?;
            Ok(Self(pipe))
        }

        pub fn read_within(&mut self, wait: Duration, to: &mut [u8]) -> io::Result<Option<usize>> {
            if !wait.is_zero() {
                let wait = wait.try_into().map_err(io::Error::other)?;
                poll(&mut [PollFd::new(&self.0, PollFlags::IN)], Some(&wait))?;
            }
            match self.0.read(to) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
                count => count.map(Some),
            }
        }
    }
}

/// A pipe cannot be waited on here, so a thread reads it. It ends with the pipe or the listener.
#[cfg(not(unix))]
mod system {
    use std::collections::VecDeque;
    use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

    use super::*;

    pub struct Source {
        chunks: Receiver<Vec<u8>>,
        unread: VecDeque<u8>,
    }

    impl Source {
        pub fn new(mut pipe: ChildStdout) -> io::Result<Self> {
            let (sender, chunks) = mpsc::sync_channel(256);
            thread::Builder::new().spawn(move || {
                let mut chunk = [0; 4096];
                while let Ok(count @ 1..) = pipe.read(&mut chunk)
                    && sender.send(chunk[..count].to_vec()).is_ok()
                {}
            })?;
            Ok(Self { chunks, unread: VecDeque::new() })
        }

        pub fn read_within(&mut self, wait: Duration, to: &mut [u8]) -> io::Result<Option<usize>> {
            if self.unread.is_empty() {
                match self.chunks.recv_timeout(wait) {
                    Err(RecvTimeoutError::Timeout) => return Ok(None),
                    chunk => self.unread = chunk.unwrap_or_default().into(),
                }
            }
            self.unread.read(to).map(Some)
        }
    }
}
