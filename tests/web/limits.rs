//! The limits on headers, bodies, idle time and connections, as docs/board.md states them.

use std::io::Read;
use std::net::TcpStream;

use serde_json::json;

use crate::client::{Client, Response};

const MAX_BODY: usize = 1 << 20;
const MAX_HEAD: usize = 64 << 10;
const MAX_CONNECTIONS: usize = 64;
const VIEW: &str = "POST /api/view";

/// Waits for the server to close `socket`, and gives what it sent before.
fn until_closed(mut socket: TcpStream) -> String {
    let mut said = String::new();
    socket.read_to_string(&mut said).unwrap();
    said
}

#[test]
fn a_body_may_have_a_mebibyte() {
    let client = Client::start();
    assert_eq!(client.request(VIEW, " ".repeat(MAX_BODY - 2) + "{}").status, 200);
    let refused = client.request(VIEW, " ".repeat(MAX_BODY + 1));
    assert_eq!((refused.status, &*refused.text()), (413, "larger than the limit of 1 MiB"));

    let head = format!("{VIEW} HTTP/1.1\r\nHost: {}\r\n", client.host);
    let announced = format!("{head}Content-Length: 99999999999\r\n\r\n");
    let chunk = format!("{:x}\r\n{}\r\n", MAX_BODY + 1, " ".repeat(MAX_BODY + 1));
    for unfinished in [announced, format!("{head}Transfer-Encoding: chunked\r\n\r\n{chunk}")] {
        assert_eq!(Response::read(client.connect(unfinished)).status, 413);
    }

    let games = head.replace("view", "export") + "Content-Length: 268435457\r\n\r\n";
    let refused = Response::read(client.connect(games));
    assert_eq!((refused.status, &*refused.text()), (413, "larger than the limit of 256 MiB"));
}

#[test]
fn headers_are_limited_in_size_and_number() {
    let client = Client::start();
    let status = |headers: String| {
        client.send("GET /", &format!("Host: {}\r\n{headers}", client.host), b"").status
    };
    let cookie = |bytes| format!("Cookie: {}\r\n", "a".repeat(bytes));
    assert_eq!([status(cookie(MAX_HEAD - 200)), status(cookie(MAX_HEAD))], [200, 431]);
    // The client adds Host and Content-Length.
    assert_eq!([status(cookie(1).repeat(98)), status(cookie(1).repeat(99))], [200, 431]);

    let endless_line = format!("GET / HTTP/1.1\r\nCookie: {}", "a".repeat(2 * MAX_HEAD));
    assert_eq!(Response::read(client.connect(endless_line)).status, 431);
}

#[test]
fn an_idle_connection_is_closed_but_a_long_search_is_not() {
    let client = Client::start();
    let ticket = json!({ "tab": "a", "serial": 1 });
    let search = client.post("analyze", &json!({ "ticket": ticket, "millis": 600_000 }));
    let head = format!("HTTP/1.1\r\nHost: {}\r\n", client.host);
    let [silent, half_a_head, answered, half_a_body] = [
        String::new(),
        format!("GET / {head}"),
        format!("GET /icon.svg {head}\r\n"),
        format!("{VIEW} {head}Content-Length: 4\r\n\r\nh8"),
    ]
    .map(|bytes| client.connect(bytes))
    .map(until_closed);
    assert_eq!([silent, half_a_head], ["", ""]);
    assert!(answered.starts_with("HTTP/1.1 200") && half_a_body.starts_with("HTTP/1.1 408"));
    client.post("stop", &ticket);
    assert!(search.answer()["done"]["lines"].is_array());
}

#[cfg(unix)]
fn start_with_few_files(files: usize) -> Client {
    let mut shell = std::process::Command::new("sh");
    let script = format!(r#"ulimit -n {files} && exec "$0" "$@""#);
    shell.args(["-c", &script, crate::client::EXECUTABLE]);
    Client::start_by(shell)
}

#[cfg(unix)]
#[test]
fn idle_connections_crowd_out_neither_a_newcomer_nor_a_search() {
    for (files, idle) in [(256, 140), (256, 400), (24, 40)] {
        let client = start_with_few_files(files);
        let ticket = json!({ "tab": "a", "serial": 1 });
        let search = client.post("analyze", &json!({ "ticket": ticket, "millis": 600_000 }));
        let mut crowd: Vec<TcpStream> = (0..idle).map(|_| client.connect("")).collect();
        assert!(client.post("view", &json!({})).answer()["done"].is_object());

        crowd.iter().for_each(|socket| socket.set_nonblocking(true).unwrap());
        crowd.retain(|socket| socket.peek(&mut [0]).is_err());
        assert!(crowd.len() < MAX_CONNECTIONS.min(files), "{} are open", crowd.len());
        client.post("stop", &ticket);
        assert!(search.answer()["done"]["lines"].is_array());
    }
}
