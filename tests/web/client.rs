//! A server on a free port, and just enough HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::thread;

use serde_json::{Value, json};
use wuzi::engine::Settings;
use wuzi::web::Server;

/// A freestyle game on an empty 15x15 board, but for `changes`.
pub fn game(changes: Value) -> Value {
    let mut game = json!({
        "rule": "freestyle", "size": "15", "black": "", "white": "", "walls": "",
        "first": "black", "moves": "", "swap2": null,
    });
    game.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    game
}

pub struct Client {
    pub host: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    socket: BufReader<TcpStream>,
}

impl Client {
    pub fn start() -> Self {
        let settings = Settings { hash_bytes: 1 << 20, seed: Some(1), ..Settings::default() };
        let server = Server::bind(0, settings).unwrap();
        let host = server.url().replace("http://", "").replace('/', "");
        thread::spawn(move || server.run());
        Self { host }
    }

    /// Sends `line`, such as `GET /`, with just these headers.
    pub fn send(&self, line: &str, headers: &str, body: &[u8]) -> Response {
        let mut socket = TcpStream::connect(&self.host).unwrap();
        let head = format!("{line} HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
        socket.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut socket = BufReader::new(socket);
        let mut head = String::new();
        while socket.read_line(&mut head).unwrap() > 2 {}
        Response { status: head[9..12].parse().unwrap(), head, socket }
    }

    pub fn request(&self, line: &str, body: impl AsRef<[u8]>) -> Response {
        self.send(line, &format!("Host: {}\r\n", self.host), body.as_ref())
    }

    pub fn post(&self, name: &str, body: &Value) -> Response {
        self.request(&format!("POST /api/{name}"), body.to_string())
    }

    pub fn view(&self, query: Value) -> Value {
        self.post("view", &query).json()
    }
}

impl Response {
    pub fn text(mut self) -> String {
        let length = self.head.lines().find_map(|line| line.strip_prefix("Content-Length: "));
        let mut body = vec![0; length.unwrap().parse().unwrap()];
        self.socket.read_exact(&mut body).unwrap();
        String::from_utf8(body).unwrap()
    }

    pub fn json(self) -> Value {
        assert!(self.status == 200, "{}", self.text());
        serde_json::from_str(&self.text()).unwrap()
    }

    /// The last line of a search's stream.
    pub fn answer(self) -> Value {
        assert!(self.status == 200, "{}", self.text());
        // Each chunk is one line, so the lines that are not JSON are framing or heartbeats.
        let lines = self.socket.lines().map(Result::unwrap).take_while(|line| line != "0");
        serde_json::from_str(&lines.filter(|line| line.starts_with('{')).last().unwrap()).unwrap()
    }
}
