//! The board in the browser: a small server on loopback, and its embedded page.
//!
//! The server keeps no game. Each request carries its own, so tabs cannot disturb each other, and
//! the page needs to know no rules.

mod assets;
mod files;
mod http;
mod proof;
mod refusal;
mod searches;
mod table;
mod tasks;
mod view;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::thread;

use tiny_http::{Method, Request};

pub use self::http::MAX_BODY;
use self::http::{Fault, Reply};
pub use self::searches::{MAX_SEARCHES, MAX_TIME};
use self::searches::{Order, Searches};
use crate::engine::Settings;

/// Why the server cannot start.
#[derive(Debug, thiserror::Error)]
pub enum CannotListen {
    /// Something else listens there.
    #[error("port {0} is in use: choose another with --port, or any free one with --port 0")]
    InUse(u16),
    /// The system refuses for another reason.
    #[error("cannot listen on port {0}")]
    Refused(u16, #[source] io::Error),
}

/// A server that listens, and answers once it is [run](Server::run).
pub struct Server {
    listener: tiny_http::Server,
    address: SocketAddr,
    settings: Settings,
    searches: Searches,
}

impl Server {
    /// Listens on this port of 127.0.0.1, or on any free one if it is 0.
    pub fn bind(port: u16, settings: Settings) -> Result<Self, CannotListen> {
        let refused = |cause: io::Error| match cause.kind() {
            ErrorKind::AddrInUse => CannotListen::InUse(port),
            _ => CannotListen::Refused(port, cause),
        };
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refused)?;
        let address = socket.local_addr().map_err(refused)?;
        let listener = tiny_http::Server::from_listener(socket, None)
            .map_err(|cause| refused(io::Error::other(cause)))?;
        Ok(Self { listener, address, settings, searches: Searches::default() })
    }

    /// The page's address.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Answers requests, each on a thread of its own. It returns only if listening fails.
    pub fn run(&self) -> io::Result<()> {
        thread::scope(|scope| {
            loop {
                let request = self.listener.recv()?;
                // An error here only means that the browser has gone.
                scope.spawn(|| self.answer(request).ok());
            }
        })
    }

    fn answer(&self, mut request: Request) -> io::Result<()> {
        match self.route(&mut request) {
            Ok(Answer::Whole(reply)) => reply.send(request),
            Ok(Answer::Search(order, permit)) => {
                order.run(&self.settings, permit, http::Stream::new(request))
            }
            Err(fault) => fault.send(request),
        }
    }

    fn route(&self, request: &mut Request) -> Result<Answer<'_>, Fault> {
        http::check_sender(request, self.address.port())?;
        let body = http::read_body(request)?;
        let path = request.url().split('?').next().unwrap_or_default();
        let reply = match (request.method(), &*path.split('/').collect::<Vec<_>>()) {
            (Method::Get | Method::Head, _) => {
                let (media_type, bytes) = assets::find(path).ok_or(Fault::NotFound)?;
                Reply { media_type, body: String::from_utf8_lossy(bytes) }
            }
            (Method::Post, ["", "api", "view"]) => {
                Reply::json(view::show(&serde_json::from_slice(&body)?, &self.settings))
            }
            (Method::Post, ["", "api", "open", rule, size]) => {
                Reply::json(files::open(&body, rule, size, &self.settings))
            }
            (Method::Post, ["", "api", "save"]) => {
                Reply::json(files::save(&serde_json::from_slice(&body)?))
            }
            (Method::Post, ["", "api", "stop"]) => {
                self.searches.stop(&serde_json::from_slice(&body)?);
                Reply::json(Ok(()))
            }
            (Method::Post, ["", "api", "search"]) => {
                let order: Box<Order> = serde_json::from_slice(&body)?;
                let permit = self.searches.admit(&order)?;
                return Ok(Answer::Search(order, permit));
            }
            _ => return Err(Fault::NotFound),
        };
        Ok(Answer::Whole(reply))
    }
}

enum Answer<'a> {
    Whole(Reply),
    Search(Box<Order>, searches::Permit<'a>),
}
