//! Writing replies, each as one whole line, from any thread.

use std::io::{self, Write};
use std::ops::Not;

use serde::Serialize;
use serde_json::Value;

use super::input::{LineError, LineOrigin};
use crate::api::{ApiReply, Refusal};
use crate::game::{Rows, Rule, Size};
use crate::record::Assumed;

/// The fields with which `analyze --json` and `review --json` begin.
#[derive(Serialize)]
pub struct ReplyHeading<'a> {
    pub source: &'a str,
    pub rule: Rule,
    pub size: Size,
    pub rows: Rows,
    pub assumed: Assumed,
    pub weights: Option<&'a str>,
}

#[derive(Serialize)]
struct ReplyLine<'a> {
    id: &'a Value,
    #[serde(flatten)]
    body: ReplyBody<'a>,
    #[serde(skip_serializing_if = "Not::not")]
    cancelled: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum ReplyBody<'a> {
    Answer {
        #[serde(flatten)]
        heading: Option<ReplyHeading<'a>>,
        #[serde(flatten)]
        reply: &'a ApiReply,
    },
    Progress {
        progress: &'a ApiReply,
    },
    Stopped {
        stopped: usize,
    },
    Error {
        error: String,
        line: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        refusal: Option<&'a Refusal>,
    },
}

/// The answer to a request.
pub fn reply(
    origin: &LineOrigin,
    heading: Option<ReplyHeading<'_>>,
    reply: &ApiReply,
    cancelled: bool,
) -> io::Result<()> {
    write(ReplyLine { id: &origin.id, body: ReplyBody::Answer { heading, reply }, cancelled })
}

/// What a search has found so far.
pub fn progress(origin: &LineOrigin, progress: &ApiReply) -> io::Result<()> {
    write(ReplyLine { id: &origin.id, body: ReplyBody::Progress { progress }, cancelled: false })
}

/// The answer to a cancel, which has found so many searches.
pub fn stopped(origin: &LineOrigin, stopped: usize) -> io::Result<()> {
    write(ReplyLine { id: &origin.id, body: ReplyBody::Stopped { stopped }, cancelled: false })
}

/// What takes the place of an answer.
pub fn error(origin: &LineOrigin, error: &LineError) -> io::Result<()> {
    let refusal = if let LineError::Refused(refusal) = error { Some(refusal) } else { None };
    let body = ReplyBody::Error { error: error.to_string(), line: origin.line, refusal };
    write(ReplyLine { id: &origin.id, body, cancelled: matches!(error, LineError::Cancelled) })
}

fn write(line: ReplyLine<'_>) -> io::Result<()> {
    let mut text = serde_json::to_vec(&line)?;
    text.push(b'\n');
    let mut output = io::stdout().lock();
    output.write_all(&text)?;
    output.flush()
}

/// Returns once nobody can read the replies, so that a long search does not outlive its client.
/// Where the system cannot tell, it never returns, and the next write fails instead.
pub fn wait_until_closed() -> io::Error {
    #[cfg(unix)]
    {
        use rustix::event::{PollFd, PollFlags, poll};

        let output = io::stdout();
        let mut watched = [PollFd::new(&output, PollFlags::empty())];
        _ = rustix::io::retry_on_intr(|| poll(&mut watched, None));
        if watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
            return io::ErrorKind::BrokenPipe.into();
        }
    }
    loop {
        std::thread::park();
    }
}
