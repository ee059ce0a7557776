//! The board in the browser: [`api`](crate::api) over HTTP on loopback, and the embedded page.
//!
//! The server keeps no game. Each request carries its own, so tabs cannot disturb each other, and
//! the page needs to know no rules. One thread serves every connection, and the engine works on
//! others.

mod assets;
mod connections;
mod guards;
mod routes;
mod searches;
mod stream;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use self::routes::Router;
use crate::engine::Settings;

/// How many requests are worked on at once. It leaves plenty beside the searches.
const MAX_WORKERS: usize = 16;

/// Why the server cannot start.
#[derive(Debug, thiserror::Error)]
pub enum CannotListen {
    /// Another program listens on the port.
    #[error("port {0} is in use: choose another with --port, or any free one with --port 0")]
    InUse(u16),
    /// The system refuses the port, although it is not in use.
    #[error("cannot listen on port {0}")]
    Refused(u16, #[source] io::Error),
}

/// A server that listens, and answers once it is [run](BoardServer::run).
pub struct BoardServer {
    listener: TcpListener,
    address: SocketAddr,
}

impl BoardServer {
    /// Listens on this port of 127.0.0.1, or on any free one if it is 0.
    pub fn bind(port: u16) -> Result<Self, CannotListen> {
        let refused = |cause: io::Error| match cause.kind() {
            ErrorKind::AddrInUse => CannotListen::InUse(port),
            _ => CannotListen::Refused(port, cause),
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refused)?;
        Ok(Self { address: listener.local_addr().map_err(refused)?, listener })
    }

    /// The page's address.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Answers requests for ever, with an engine of these settings. It returns only if it cannot begin.
    pub fn run(self, settings: Settings) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(MAX_WORKERS)
            .build()?;
        self.listener.set_nonblocking(true)?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            connections::serve(listener, Router::new(self.address.port(), settings)).await
        })
    }
}
