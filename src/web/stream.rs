//! Working on a request in another thread, and sending its events as lines of JSON.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};
use std::time::Duration;

use hyper::body::{Body, Bytes, Frame};
use tokio::sync::mpsc;
use tokio::{task, time};

use super::searches::SearchPermit;
use crate::api::{Api, ApiEvent, ApiRequest};

/// The longest that any search runs, and a whole review.
pub const MAX_SEARCH_TIME: Duration = Duration::from_secs(600);
/// How many lines wait for a client that reads slowly. It misses any further progress.
const BACKLOG: usize = 64;

/// While an [`EventStream`] holds its connection's mark, others are closed first to make room.
pub struct BusyMark;

/// The body of an answer. Hyper drops it when its connection closes, and that stops the search.
pub struct EventStream {
    lines: mpsc::Receiver<Bytes>,
    stop: Arc<AtomicBool>,
    _busy_mark: Option<Arc<BusyMark>>,
}

impl EventStream {
    /// Has `api` begin on `request`. A search comes with its permit.
    pub fn start(
        mut api: Api,
        request: ApiRequest,
        permit: Option<SearchPermit>,
        busy_mark: Option<Arc<BusyMark>>,
    ) -> Self {
        let stop = permit.as_ref().map(|permit| permit.stop.clone()).unwrap_or_default();
        let (sender, lines) = mpsc::channel(BACKLOG);
        let last_line = sender.clone().try_reserve_owned().expect("a new channel has room");
        run_for_limited_time(stop.clone(), move |stop| {
            if sender.is_closed() {
                return;
            }
            let answer = api.answer(&request, stop, &mut |news| {
                sender.try_send(json_line(&ApiEvent::Progress(news))).ok();
            });
            // The place is free by the time that the browser learns of the end.
            drop(permit);
            last_line.send(json_line(&answer.into()));
        });
        Self { lines, stop, _busy_mark: busy_mark }
    }
}

/// Runs `work` on a thread of its own, and sets `stop` after [`MAX_SEARCH_TIME`].
fn run_for_limited_time(stop: Arc<AtomicBool>, work: impl FnOnce(&AtomicBool) + Send + 'static) {
    let workers_stop = stop.clone();
    let worker = task::spawn_blocking(move || work(&workers_stop));
    task::spawn(async move {
        if time::timeout(MAX_SEARCH_TIME, worker).await.is_err() {
            stop.store(true, Ordering::Relaxed);
        }
    });
}

pub fn json_line(event: &ApiEvent) -> Bytes {
    (event.to_json() + "\n").into()
}

impl Body for EventStream {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.lines.poll_recv(context).map(|line| line.map(Frame::data).map(Ok))
    }
}

impl Drop for EventStream {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
