//! What each address of the server does.
//!
//! | Request | Body |
//! |---|---|
//! | `GET /FILE` | |
//! | `POST /api/ACTION` | The rest of an [`ApiRequest`] as JSON, and for a search its `ticket` |
//! | `POST /api/stop` | The ticket of a search that is to answer now |

use std::sync::Weak;
use std::time::Duration;

use http_body_util::{Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use hyper::{Method, Request, Response, StatusCode};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::assets;
use super::guards::{self, HttpRejection, MAX_BODY_BYTES, MAX_GAMES_BODY_BYTES};
use super::searches::{SearchPermit, SearchTicket, SearchesByTab};
use super::stream::{BusyMark, EventStream, MAX_SEARCH_TIME, json_line};
use crate::api::{Api, ApiEvent, ApiRequest};
use crate::engine::Settings;

const JSON_LINES: &str = "application/x-ndjson";
const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

type ResponseBody = Either<Full<Bytes>, EventStream>;

/// All that the server's connections share.
pub struct Router {
    port: u16,
    settings: Settings,
    searches: SearchesByTab,
}

impl Router {
    pub fn new(port: u16, settings: Settings) -> Self {
        Self { port, settings, searches: SearchesByTab::default() }
    }

    /// The response to `request`, which came over the connection that `busy_mark` belongs to.
    pub async fn answer(
        &self,
        request: Request<Incoming>,
        busy_mark: &Weak<BusyMark>,
    ) -> Response<ResponseBody> {
        let (status, (media_type, body)) = match self.route(request, busy_mark).await {
            Ok(content) => (StatusCode::OK, content),
            Err(rejection) => (rejection.status(), (PLAIN_TEXT, whole(rejection.to_string()))),
        };
        Response::builder()
            .status(status)
            .header(CONTENT_TYPE, media_type)
            .header(CACHE_CONTROL, "no-store")
            .header(
                CONTENT_SECURITY_POLICY,
                "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
            )
            .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
            .body(body)
            .expect("the headers are constant and valid")
    }

    /// The media type and the body of a successful response.
    async fn route(
        &self,
        request: Request<Incoming>,
        busy_mark: &Weak<BusyMark>,
    ) -> Result<(&'static str, ResponseBody), HttpRejection> {
        let (head, body) = request.into_parts();
        guards::check_sender(&head.headers, self.port)?;
        let path = head.uri.path();
        let carries_games = matches!(path, "/api/import" | "/api/export");
        let limit = if carries_games { MAX_GAMES_BODY_BYTES } else { MAX_BODY_BYTES };
        let body = guards::read_body(body, limit).await?;
        let (parsed, ticket) = match (head.method, &*path.split('/').collect::<Vec<_>>()) {
            (Method::GET | Method::HEAD, _) => {
                let (media_type, bytes) = assets::find(path).ok_or(HttpRejection::NotFound)?;
                return Ok((media_type, whole(bytes)));
            }
            (Method::POST, ["", "api", "stop"]) => {
                self.searches.stop(&serde_json::from_slice(&body)?);
                return Ok((PLAIN_TEXT, whole("")));
            }
            (Method::POST, ["", "api", action]) => {
                let mut fields: Map<String, Value> = serde_json::from_slice(&body)?;
                let ticket = fields.remove("ticket").map(SearchTicket::deserialize).transpose()?;
                fields.insert("action".to_owned(), Value::from(*action));
                (ApiRequest::from_json(fields.into()), ticket)
            }
            _ => return Err(HttpRejection::NotFound),
        };
        // A refusal is an answer like any other, which the page puts into words.
        let body = match parsed {
            Err(refusal) => whole(json_line(&ApiEvent::Refused(refusal))),
            Ok(request) => {
                let permit = self.admit(&request, ticket)?;
                let api = Api::new(self.settings.clone());
                Either::Right(EventStream::start(api, request, permit, busy_mark.upgrade()))
            }
        };
        Ok((JSON_LINES, body))
    }

    /// A permit for `request`, if it is a search.
    fn admit(
        &self,
        request: &ApiRequest,
        ticket: Option<SearchTicket>,
    ) -> Result<Option<SearchPermit>, HttpRejection> {
        if !request.action.is_search() {
            return Ok(None);
        }
        if request.millis.map(Duration::from_millis) > Some(MAX_SEARCH_TIME) {
            return Err(HttpRejection::SearchTooLong(MAX_SEARCH_TIME.as_secs()));
        }
        let unnamed = || HttpRejection::Malformed("a search needs a ticket".to_owned());
        self.searches.admit(ticket.ok_or_else(unnamed)?).map(Some)
    }
}

fn whole(bytes: impl Into<Bytes>) -> ResponseBody {
    Either::Left(Full::new(bytes.into()))
}
