//! [`api`](crate::api) as JSON lines, on standard input and output.
//!
//! One thread reads. It answers what is quick itself, so that refereeing and cancelling never wait
//! for a search, and leaves the searches in a backlog for the workers.

mod backlog;
mod input;
mod output;

use std::io::{self, BufRead};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use serde_json::Value;

use self::backlog::SearchBacklog;
use self::input::{LineBody, LineError, LineOrigin, LineQuery};
use self::output::ReplyHeading;
use crate::api::{Api, ApiReply};
use crate::engine::Settings;
use crate::game::Rows;

/// How requests are served.
pub struct JsonLinesOptions {
    /// The settings of each worker's engine.
    pub settings: Settings,
    /// The name of each file of [`Settings::weights`].
    pub weights_files: Vec<String>,
    /// The rows of a request that names none.
    pub rows: Option<Rows>,
    /// How many searches run at once.
    pub workers: usize,
}

struct JsonLinesServer {
    options: JsonLinesOptions,
    backlog: SearchBacklog,
}

/// Serves until the input has ended and all of it is answered, or until a stream fails. After a
/// failure threads are still running, so the process should end.
pub fn serve(options: JsonLinesOptions) -> io::Result<()> {
    let workers = options.workers;
    let server = Arc::new(JsonLinesServer { backlog: SearchBacklog::new(workers), options });
    let (report, results) = mpsc::channel();
    for worker in 0..workers {
        server.spawn(&report, move |server| server.work(worker))?;
    }
    server.spawn(&report, |server| server.read(io::stdin().lock()))?;
    server.spawn(&report, |_| Err(output::wait_until_closed()))?;
    results.iter().take(workers + 1).collect()
}

impl JsonLinesServer {
    /// Runs `work` on a thread of its own, which sends its result to `report`.
    fn spawn(
        self: &Arc<Self>,
        report: &mpsc::Sender<io::Result<()>>,
        work: impl FnOnce(&Self) -> io::Result<()> + Send + 'static,
    ) -> io::Result<()> {
        let (server, report) = (Arc::clone(self), report.clone());
        thread::Builder::new().spawn(move || report.send(work(&server))).map(drop)
    }

    fn read(&self, input: impl BufRead) -> io::Result<()> {
        let mut api = Api::new(self.options.settings.clone());
        for line in input::requests(input) {
            let (origin, body) = line?;
            match body.map(|body| body.with_usual_rows(self.options.rows)) {
                Ok(LineBody::Query(query)) if query.request.action.is_search() => {
                    self.backlog.push(origin, *query);
                }
                Ok(LineBody::Query(query)) => {
                    self.answer(&mut api, &origin, &query, &AtomicBool::new(false))?;
                }
                Ok(LineBody::Cancel(target)) => self.cancel(&origin, target.as_ref())?,
                Err(error) => output::error(&origin, &error)?,
            }
        }
        self.backlog.close();
        Ok(())
    }

    fn work(&self, worker: usize) -> io::Result<()> {
        let mut api = Api::new(self.options.settings.clone());
        while let Some((origin, query)) = self.backlog.next_for(worker) {
            self.answer(&mut api, &origin, &query, self.backlog.stop_flag(worker))?;
        }
        Ok(())
    }

    fn cancel(&self, origin: &LineOrigin, target: Option<&Value>) -> io::Result<()> {
        let (running, waiting) = self.backlog.cancel(target);
        waiting.iter().try_for_each(|origin| output::error(origin, &LineError::Cancelled))?;
        output::stopped(origin, running + waiting.len())
    }

    fn answer(
        &self,
        api: &mut Api,
        origin: &LineOrigin,
        query: &LineQuery,
        stop: &AtomicBool,
    ) -> io::Result<()> {
        let answer = if query.wants_progress {
            api.answer(&query.request, stop, &mut |so_far| {
                if output::progress(origin, &so_far).is_err() {
                    // The reply will meet the same failure, and report it.
                    stop.store(true, Ordering::Relaxed);
                }
            })
        } else {
            api.answer_quietly(&query.request, stop)
        };
        match answer {
            Ok(reply) => {
                let is_headed = matches!(reply, ApiReply::Analysis(_) | ApiReply::Review(_));
                let heading = is_headed.then(|| self.heading(query));
                output::reply(origin, heading, &reply, stop.load(Ordering::Relaxed))
            }
            Err(refusal) => output::error(origin, &refusal.into()),
        }
    }

    fn heading<'a>(&'a self, query: &'a LineQuery) -> ReplyHeading<'a> {
        let JsonLinesOptions { settings, weights_files, .. } = &self.options;
        let game = &query.request.game;
        let file = settings.weights.iter().position(|weights| weights.rule() == game.rule);
        ReplyHeading {
            source: &game.moves,
            rule: game.rule,
            size: game.size,
            rows: query.request.rows.unwrap_or_default(),
            assumed: query.assumed,
            weights: file.map(|index| weights_files[index].as_str()),
        }
    }
}
