//! An engine's output, read without blocking and cut into lines.

use std::io;
use std::process::ChildStdout;
use std::time::Duration;

use wuzi_protocol::MAX_LINE_BYTES;

/// What came of waiting on a pipe.
#[derive(PartialEq)]
pub enum Arrival {
    Bytes,
    Nothing,
    /// The pipe is closed, and all its lines have been taken.
    End,
}

/// Lines that end in LF, CR or both, as the protocol allows. Half a line outlasts a wait.
pub struct LinePipe {
    source: system::PipeSource,
    chunk: Box<[u8; 8192]>,
    /// What was read. The first `taken` bytes have been given out as lines.
    bytes: Vec<u8>,
    taken: usize,
}

impl LinePipe {
    pub fn new(pipe: ChildStdout) -> io::Result<Self> {
        let source = system::PipeSource::new(pipe)?;
        Ok(Self { source, chunk: Box::new([0; _]), bytes: Vec::new(), taken: 0 })
    }

    /// The next line that has arrived whole and is not blank.
    pub fn take_line(&mut self) -> Option<String> {
        loop {
            let rest = &self.bytes[self.taken..];
            let length = rest.iter().position(|byte| b"\r\n".contains(byte))?;
            self.taken += length + 1;
            if let Some(line) = text_of(&rest[..length]) {
                return Some(line);
            }
        }
    }

    /// The start of a line whose end has not arrived.
    pub fn unfinished_line(&self) -> Option<String> {
        text_of(&self.bytes[self.taken..])
    }

    /// Waits up to `wait` for more output, once [`Self::take_line`] has no more.
    pub fn fill(&mut self, wait: Duration) -> Arrival {
        self.bytes.drain(..std::mem::take(&mut self.taken));
        self.bytes.truncate(MAX_LINE_BYTES);
        match self.source.read_within(wait, &mut *self.chunk) {
            Ok(None) => return Arrival::Nothing,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Arrival::Nothing,
            Ok(Some(count @ 1..)) => self.bytes.extend(&self.chunk[..count]),
            _ if self.bytes.is_empty() => return Arrival::End,
            _ => self.bytes.push(b'\n'),
        }
        Arrival::Bytes
    }
}

fn text_of(line: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(line);
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    (!text.is_empty()).then(|| text.to_owned())
}

/// Waiting on the pipe itself spares each move a switch between threads.
#[cfg(unix)]
mod system {
    use std::io::{ErrorKind, Read};

    use rustix::event::{PollFd, PollFlags, poll};

    use super::*;

    pub struct PipeSource(ChildStdout);

    impl PipeSource {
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

/// On Windows a pipe cannot be polled, so a thread reads it until the pipe or the listener ends.
#[cfg(not(unix))]
mod system {
    use std::collections::VecDeque;
    use std::io::Read;
    use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
    use std::thread;

    use super::*;

    pub struct PipeSource {
        chunks: Receiver<Vec<u8>>,
        unread: VecDeque<u8>,
    }

    impl PipeSource {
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
