//! Who may ask, how much they may send, and how answers are written.

use std::borrow::Cow;
use std::io::{self, Read, Write};

use serde::Serialize;
use tiny_http::{Header, Method, Request, Response};

use super::refusal::{Event, Refusal};

/// The most bytes in the body of a request, and so in a game file.
pub const MAX_BODY: usize = 1 << 20;

const HEADERS: &str = "Cache-Control: no-store\r\n\
    Content-Security-Policy: default-src 'self'; base-uri 'none'; frame-ancestors 'none'\r\n\
    X-Content-Type-Options: nosniff\r\n";

/// A request that is turned away unread or unanswered.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("only the board's own page, on this machine, may use this server")]
    Foreign,
    #[error("there is nothing at this address")]
    NotFound,
    #[error("larger than the limit of {} MiB", MAX_BODY >> 20)]
    TooLarge,
    #[error("{0} searches are running already")]
    Busy(usize),
    #[error("a search may take at most {0} s")]
    TooLong(u64),
    #[error("bad request: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("bad request: {0}")]
    Unreadable(#[from] io::Error),
}

impl Fault {
    pub fn send(&self, request: Request) -> io::Result<()> {
        let status = match self {
            Self::TooLong(_) | Self::Malformed(_) | Self::Unreadable(_) => 400,
            Self::Foreign => 403,
            Self::NotFound => 404,
            Self::TooLarge => 413,
            Self::Busy(_) => 429,
        };
        request.respond(Response::from_string(self.to_string()).with_status_code(status))
    }
}

/// Turns away other sites: their pages name themselves in Origin, or in Host if they have pointed
/// a name of their own at this machine.
pub fn check_sender(request: &Request, port: u16) -> Result<(), Fault> {
    let is_ours = |host: &str| {
        let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
        let is_loopback = name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
        is_loopback && named_port.parse() == Ok(port)
    };
    let values = |name| {
        let named = move |header: &&Header| header.field.equiv(name);
        request.headers().iter().filter(named).map(|header| header.value.as_str())
    };
    let host_is_ours = values("Host").count() == 1 && values("Host").all(is_ours);
    let origin_is_ours =
        values("Origin").all(|url| url.strip_prefix("http://").is_some_and(is_ours));
    if host_is_ours && origin_is_ours { Ok(()) } else { Err(Fault::Foreign) }
}

pub fn read_body(request: &mut Request) -> Result<Vec<u8>, Fault> {
    if request.body_length().is_some_and(|length| length > MAX_BODY) {
        return Err(Fault::TooLarge);
    }
    let mut body = Vec::new();
    request.as_reader().take(MAX_BODY as u64 + 1).read_to_end(&mut body)?;
    if body.len() > MAX_BODY { Err(Fault::TooLarge) } else { Ok(body) }
}

fn head(media_type: &str, framing: &str) -> Vec<u8> {
    format!("HTTP/1.1 200 OK\r\nContent-Type: {media_type}\r\n{framing}\r\n{HEADERS}\r\n").into()
}

/// An answer that is known in full.
pub struct Reply {
    pub media_type: &'static str,
    pub body: Cow<'static, str>,
}

impl Reply {
    /// A refusal by the referee is an answer like any other: the request itself was sound.
    pub fn json(answer: Result<impl Serialize, Refusal>) -> Self {
        Self { media_type: "application/json", body: Event::from(answer).to_json().into() }
    }

    /// Sends it in one write. tiny_http would use two, and TCP then holds the second back for 40 ms.
    pub fn send(&self, request: Request) -> io::Result<()> {
        let mut bytes = head(self.media_type, &format!("Content-Length: {}", self.body.len()));
        if *request.method() != Method::Head {
            bytes.extend(self.body.bytes());
        }
        let mut socket = request.into_writer();
        socket.write_all(&bytes)?;
        socket.flush()
    }
}

/// An answer that is sent line by line, which tiny_http would buffer.
pub struct Stream {
    socket: Box<dyn Write + Send>,
    unsent: Vec<u8>,
}

impl Stream {
    pub fn new(request: Request) -> Self {
        let unsent = head("application/x-ndjson", "Transfer-Encoding: chunked");
        Self { socket: request.into_writer(), unsent }
    }

    /// Fails once the browser has closed the connection.
    pub fn send(&mut self, line: &str) -> io::Result<()> {
        self.add(line)?;
        self.flush()
    }

    pub fn finish(mut self, line: &str) -> io::Result<()> {
        self.add(line)?;
        self.unsent.extend(b"0\r\n\r\n");
        self.flush()
    }

    fn add(&mut self, line: &str) -> io::Result<()> {
        write!(self.unsent, "{:x}\r\n{line}\n\r\n", line.len() + 1)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.socket.write_all(&std::mem::take(&mut self.unsent))?;
        self.socket.flush()
    }
}
