//! What the server serves, and what it turns away.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use crate::client::{Client, EXECUTABLE};

#[test]
fn every_file_of_the_page_is_embedded() {
    let client = Client::start();
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut unvisited =
        vec![(String::new(), src.join("web/page")), ("/viewer".to_owned(), src.join("viewer"))];
    while let Some((name, path)) = unvisited.pop() {
        if path.is_dir() {
            for entry in fs::read_dir(path).unwrap().map(Result::unwrap) {
                unvisited.push((format!("{name}/{}", entry.file_name().display()), entry.path()));
            }
        } else {
            let served = client.request(&format!("GET {name}"), "").text();
            assert!(served == fs::read_to_string(path).unwrap(), "{name}");
        }
    }
}

#[test]
fn the_page_may_load_nothing_from_elsewhere() {
    let page = Client::start().request("GET /?from=bookmark", "");
    assert!(page.head.contains("content-type: text/html"));
    assert!(page.head.contains("content-security-policy: default-src 'self'"));
}

#[test]
fn nothing_is_served_from_disk() {
    let client = Client::start();
    for path in [
        "/Cargo.toml",
        "/../Cargo.toml",
        "/board/../main.js",
        "/board",
        "/viewer/../lib.rs",
        "/api/view",
    ] {
        assert_eq!(client.request(&format!("GET {path}"), "").status, 404, "{path}");
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let client = Client::start();
    let host = &client.host;
    let local = host.replace("127.0.0.1", "localhost");
    for (headers, status) in [
        (format!("Host: {host}\r\nOrigin: http://{host}\r\n"), 200),
        (format!("Host: {local}\r\nOrigin: http://{local}\r\n"), 200),
        (String::new(), 403),
        (format!("Host: {}\r\n", host.replace("127.0.0.1", "site.invalid")), 403),
        (format!("Host: {host}.site.invalid\r\n"), 403),
        (format!("Host: {host}\r\nHost: site.invalid\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: http://site.invalid\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1:1\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: null\r\n"), 403),
    ] {
        assert_eq!(client.send("GET /", &headers, b"").status, status, "{headers}");
        let posted = client.send("POST /api/view", &headers, b"{}");
        assert_eq!(posted.status, status, "{headers}");
    }
}

#[test]
fn a_port_in_use_is_named() {
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = holder.local_addr().unwrap().port().to_string();
    let mut serve = Command::new(EXECUTABLE);
    let output = serve.args(["serve", "--port", &port]).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("port {port} is in use")));
}
