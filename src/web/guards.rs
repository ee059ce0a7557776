//! Who may ask the server, how much they may send, and why a request is turned away.

use std::time::Duration;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{HOST, ORIGIN};
use hyper::{HeaderMap, StatusCode};
use tokio::time;

use crate::api::MAX_PACKED_BYTES;

/// The most bytes in the body of a request about one line of play.
pub const MAX_BODY_BYTES: usize = 1 << 20;
/// The most bytes in the body of a request that carries a file, or all of its games.
pub const MAX_GAMES_BODY_BYTES: usize = 2 * MAX_PACKED_BYTES;
/// How long a body may take to arrive.
const MAX_BODY_TIME: Duration = Duration::from_secs(10);

/// Why a request gets an HTTP error, and never reaches the engine.
#[derive(Debug, thiserror::Error)]
pub enum HttpRejection {
    #[error("only the board's own page, on this machine, may use this server")]
    Foreign,
    #[error("there is nothing at this address")]
    NotFound,
    #[error("larger than the limit of {} MiB", .0 >> 20)]
    BodyTooLarge(usize),
    #[error("the request took more than {} s to arrive", MAX_BODY_TIME.as_secs())]
    BodyTooSlow,
    #[error("{0} searches are running already")]
    TooManySearches(usize),
    #[error("a search may take at most {0} s")]
    SearchTooLong(u64),
    #[error("bad request: {0}")]
    Malformed(String),
}

impl HttpRejection {
    pub fn status(&self) -> StatusCode {
        match self {
            Self::SearchTooLong(_) | Self::Malformed(_) => StatusCode::BAD_REQUEST,
            Self::Foreign => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::BodyTooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::BodyTooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooManySearches(_) => StatusCode::TOO_MANY_REQUESTS,
        }
    }
}

impl From<serde_json::Error> for HttpRejection {
    fn from(cause: serde_json::Error) -> Self {
        Self::Malformed(cause.to_string())
    }
}

/// Turns away other sites: their pages name themselves in Origin, or in Host if they have pointed
/// a name of their own at this machine.
pub fn check_sender(headers: &HeaderMap, port: u16) -> Result<(), HttpRejection> {
    let is_ours = |host: &str| {
        let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
        let is_loopback = name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
        is_loopback && named_port.parse() == Ok(port)
    };
    let values = |name| headers.get_all(name).iter().map(|value| value.to_str().unwrap_or(""));
    let host_is_ours = values(HOST).count() == 1 && values(HOST).all(is_ours);
    let origin_is_ours = values(ORIGIN).all(|url| url.strip_prefix("http://").is_some_and(is_ours));
    if host_is_ours && origin_is_ours { Ok(()) } else { Err(HttpRejection::Foreign) }
}

/// The whole body of a request. One that announces too great a length is refused unread.
pub async fn read_body(body: Incoming, limit: usize) -> Result<Bytes, HttpRejection> {
    if body.size_hint().lower() > limit as u64 {
        return Err(HttpRejection::BodyTooLarge(limit));
    }
    match time::timeout(MAX_BODY_TIME, Limited::new(body, limit).collect()).await {
        Ok(Ok(collected)) => Ok(collected.to_bytes()),
        Ok(Err(cause)) if cause.is::<LengthLimitError>() => Err(HttpRejection::BodyTooLarge(limit)),
        Ok(Err(cause)) => Err(HttpRejection::Malformed(cause.to_string())),
        Err(_) => Err(HttpRejection::BodyTooSlow),
    }
}
