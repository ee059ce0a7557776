//! Reading a request from each line.

use std::io::{self, BufRead, Read};
use std::iter;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::api::{ApiRequest, Refusal};
use crate::game::Rows;
use crate::record::Assumed;

/// The longest line that is read. Only a request that holds a file comes near it.
pub const MAX_LINE_BYTES: usize = 16 << 20;

/// Where a request came from, which its reply has to tell.
pub struct LineOrigin {
    /// The client's name for the request, or null.
    pub id: Value,
    /// The number of its line, from 1.
    pub line: u64,
    /// The length of its line.
    pub bytes: usize,
}

/// What a line asks for.
pub enum LineBody {
    Query(Box<LineQuery>),
    /// Ends the searches with this id, or else all of them.
    Cancel(Option<Value>),
}

impl LineBody {
    /// Gives these `rows` to a request that names none.
    pub fn with_usual_rows(mut self, rows: Option<Rows>) -> Self {
        if let Self::Query(query) = &mut self {
            query.request.rows = query.request.rows.or(rows);
        }
        self
    }
}

/// A request to the `api`, with what only its line tells.
pub struct LineQuery {
    pub request: ApiRequest,
    pub wants_progress: bool,
    pub assumed: Assumed,
}

/// Why a line gets no answer.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20)]
    TooLong,
    #[error("a request is one JSON object on one line: {0}")]
    NotAnObject(serde_json::Error),
    #[error("this id cannot be repeated exactly: give it as a string")]
    InexactId,
    #[error("progress is true or false")]
    BadProgress,
    #[error("bad cancel: {0}")]
    BadCancel(serde_json::Error),
    #[error("cancelled before it began")]
    Cancelled,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
enum CancelAction {
    Cancel { target: Value },
    CancelAll {},
}

/// A request or an error for each line that is not blank.
pub fn requests(
    mut input: impl BufRead,
) -> impl Iterator<Item = io::Result<(LineOrigin, Result<LineBody, LineError>)>> {
    let texts = iter::from_fn(move || read_line(&mut input).transpose());
    (1..).zip(texts).filter_map(|(line, text)| match text {
        Ok(text) if text.len() <= MAX_LINE_BYTES && text.trim_ascii().is_empty() => None,
        Ok(text) => {
            let mut origin = LineOrigin { id: Value::Null, line, bytes: text.len() };
            let body = parse(&text, &mut origin.id);
            Some(Ok((origin, body)))
        }
        Err(error) => Some(Err(error)),
    })
}

/// A line without its end. Of one that is too long, one byte more than the limit is kept.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut text = Vec::new();
    if input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut text)? == 0 {
        return Ok(None);
    }
    if text.pop_if(|last| *last == b'\n').is_none() && text.len() > MAX_LINE_BYTES {
        input.skip_until(b'\n')?;
    }
    Ok(Some(text))
}

/// Sets `id` as soon as it is known, so that an error has it too.
fn parse(text: &[u8], id: &mut Value) -> Result<LineBody, LineError> {
    if text.len() > MAX_LINE_BYTES {
        return Err(LineError::TooLong);
    }
    // Windows PowerShell begins a pipe with a byte-order mark.
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let mut fields: Map<_, _> = serde_json::from_slice(text).map_err(LineError::NotAnObject)?;
    *id = exact_id(fields.remove("id").unwrap_or_default())?;
    if let Some("cancel" | "cancel_all") = fields.get("action").and_then(Value::as_str) {
        return match serde_json::from_value(fields.into()).map_err(LineError::BadCancel)? {
            CancelAction::Cancel { target } => Ok(LineBody::Cancel(Some(target))),
            CancelAction::CancelAll {} => Ok(LineBody::Cancel(None)),
        };
    }
    let wants_progress = match fields.remove("progress") {
        None | Some(Value::Null) => false,
        Some(given) => given.as_bool().ok_or(LineError::BadProgress)?,
    };
    let lacks = |name| fields.get(name).is_none_or(Value::is_null);
    let assumed = Assumed { rule: lacks("rule"), size: lacks("size") };
    let request = ApiRequest::from_json(fields.into())?;
    Ok(LineBody::Query(Box::new(LineQuery { request, wants_progress, assumed })))
}

/// A whole number beyond 64 bits is read as a float, and would come back as another number.
fn exact_id(id: Value) -> Result<Value, LineError> {
    let is_rounded = id.is_f64() && id.as_f64().is_some_and(|id| id.abs() >= i64::MAX as f64);
    if is_rounded { Err(LineError::InexactId) } else { Ok(id) }
}
