//! Accepting connections, and the limits on their number, their headers and their idle time.

use std::convert::Infallible;
use std::sync::{Arc, Weak};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;
use tokio::{io, time};

use super::routes::Router;
use super::stream::BusyMark;

/// A browser opens six, and the smallest usual allowance of files for a process is 256.
const MAX_CONNECTIONS: usize = 64;
/// For the request line and all headers. Cookies of other local servers are sent here too.
const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 100;
/// How long a connection may take to send the whole head of its first or its next request.
const MAX_IDLE: Duration = Duration::from_secs(10);
/// How long input is still drained after the last response. Closing a socket with unread input
/// resets it, and the client may then never see why it was turned away.
const LINGER: Duration = Duration::from_secs(1);
/// The rest after a failed `accept`, which would otherwise fail again at once.
const ACCEPT_RETRY: Duration = Duration::from_millis(20);

struct OpenConnection {
    task: JoinHandle<()>,
    busy_mark: Arc<BusyMark>,
}

/// Serves every connection to `listener`. A newcomer is never kept waiting by idle ones.
pub async fn serve(listener: TcpListener, router: Router) -> ! {
    let router = Arc::new(router);
    let mut open: Vec<OpenConnection> = Vec::new();
    loop {
        let accepted = listener.accept().await;
        open.retain(|connection| !connection.task.is_finished());
        // An `accept` fails mostly for lack of file descriptors, and closing one gives one back.
        if accepted.is_err() || open.len() >= MAX_CONNECTIONS {
            close_one(&mut open).await;
        }
        let Ok((socket, _)) = accepted else {
            time::sleep(ACCEPT_RETRY).await;
            continue;
        };
        let busy_mark = Arc::new(BusyMark);
        let task = tokio::spawn(converse(socket, router.clone(), Arc::downgrade(&busy_mark)));
        open.push(OpenConnection { task, busy_mark });
    }
}

/// Closes the oldest connection that waits for no answer, or else the oldest of all.
async fn close_one(open: &mut Vec<OpenConnection>) {
    let is_busy = |index: &usize| Arc::strong_count(&open[*index].busy_mark) > 1;
    if let Some(oldest) = (0..open.len()).min_by_key(is_busy) {
        let task = open.remove(oldest).task;
        task.abort();
        // The socket is closed only once its task has ended.
        task.await.ok();
    }
}

/// Answers one connection's requests. Its errors need no report: they only mean that the client
/// has left, or that hyper has told it of a limit.
async fn converse(mut socket: TcpStream, router: Arc<Router>, busy_mark: Weak<BusyMark>) {
    // Otherwise TCP holds back the second line of an answer for 40 ms.
    socket.set_nodelay(true).ok();
    let service = service_fn(|request| async {
        Ok::<_, Infallible>(router.answer(request, &busy_mark).await)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(MAX_IDLE)
        .max_header_size(MAX_HEAD_BYTES)
        .max_headers(MAX_HEADERS);
    http.serve_connection(TokioIo::new(&mut socket), service).await.ok();
    time::timeout(LINGER, io::copy(&mut socket, &mut io::sink())).await.ok();
}
