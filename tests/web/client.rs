//! `serve` on a free port, and just enough HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

pub const EXECUTABLE: &str = env!("CARGO_BIN_EXE_pbrain-wuzi");
/// Far longer than any wait of a test that passes, so that one that fails does not hang.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub host: String,
    server: Child,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    socket: BufReader<TcpStream>,
}

impl Client {
    pub fn start() -> Self {
        Self::start_by(Command::new(EXECUTABLE))
    }

    /// Starts the server with `command`, which runs the executable with the arguments it is given.
    pub fn start_by(mut command: Command) -> Self {
        command.args(["serve", "--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = command.spawn().unwrap();
        let mut url = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
        Self { host: url.trim().replace("http://", "").replace('/', ""), server }
    }

    /// A new connection, over which `bytes` have been sent.
    pub fn connect(&self, bytes: impl AsRef<[u8]>) -> TcpStream {
        let mut socket = TcpStream::connect(&self.host).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.write_all(bytes.as_ref()).unwrap();
        socket
    }

    /// Sends `line`, such as `GET /`, with just these headers.
    pub fn send(&self, line: &str, headers: &str, body: &[u8]) -> Response {
        let head = format!("{line} HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
        Response::read(self.connect([head.as_bytes(), body].concat()))
    }

    pub fn request(&self, line: &str, body: impl AsRef<[u8]>) -> Response {
        self.send(line, &format!("Host: {}\r\n", self.host), body.as_ref())
    }

    pub fn post(&self, action: &str, body: &Value) -> Response {
        self.request(&format!("POST /api/{action}"), body.to_string())
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

impl Response {
    pub fn read(socket: TcpStream) -> Self {
        let (mut socket, mut head) = (BufReader::new(socket), String::new());
        while socket.read_line(&mut head).unwrap() > 2 {}
        Self { status: head[9..12].parse().unwrap(), head, socket }
    }

    /// The body of a response whose length is stated.
    pub fn text(mut self) -> String {
        let length = self.head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = vec![0; length.unwrap().parse().unwrap()];
        self.socket.read_exact(&mut body).unwrap();
        String::from_utf8(body).unwrap()
    }

    /// The next event of an answer. A chunk is one line, so the other lines are framing.
    pub fn event(&mut self) -> Value {
        assert_eq!(self.status, 200);
        let mut lines = self.socket.by_ref().lines().map(Result::unwrap);
        serde_json::from_str(&lines.find(|line| line.starts_with('{')).unwrap()).unwrap()
    }

    /// The event that follows all progress.
    pub fn answer(mut self) -> Value {
        std::iter::repeat_with(|| self.event()).find(|event| event["progress"].is_null()).unwrap()
    }
}
