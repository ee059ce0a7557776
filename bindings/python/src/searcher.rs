//! The engine, as `wuzi.Engine` calls it: requests to the `api` and their replies, in JSON.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use wuzi::api::{Api, ApiAction, ApiReply, ApiRequest, GameSpec, Refusal};
use wuzi::engine::{Level, Settings, Weights};

use crate::arguments::Parsed;
use crate::batch::LabelBatch;
use crate::errors::OrRaise;
use crate::game::PythonGame;
use crate::line::AnnotatedLine;
use crate::supervisor::{self, Supervisor};

/// About as many nodes as are searched between two looks for Ctrl-C. No graded level takes more.
const BRIEF_NODES: u64 = 20_000;

#[pyclass(frozen, module = "wuzi._wuzi")]
pub struct NativeEngine {
    settings: Settings,
    /// Lent to each call. A call that finds none makes its own, so threads never wait for each
    /// other, and a forked child never waits for a thread that it lacks.
    idle: Mutex<Option<Api>>,
}

#[pymethods]
impl NativeEngine {
    #[new]
    fn new(
        level: Parsed<Level>,
        threads: usize,
        hash_mb: usize,
        seed: Option<u64>,
    ) -> PyResult<Self> {
        let hash_bytes = hash_mb.saturating_mul(1 << 20);
        check_memory(hash_bytes, 1)?;
        let settings =
            Settings { level: level.0, threads, hash_bytes, seed, ..Settings::default() };
        Ok(Self { settings, idle: Mutex::default() })
    }

    /// An engine like this one, but with the weights in the bytes of the file `name`.
    fn with_weights(&self, name: &str, bytes: &[u8]) -> PyResult<Self> {
        let fault = |cause: String| PyValueError::new_err(format!("{name}: {cause}"));
        let weights = Weights::from_bytes(bytes).map_err(|cause| fault(cause.to_string()))?;
        let (mut settings, rule) = (self.settings.clone(), weights.rule());
        if settings.weights.iter().any(|other| other.rule() == rule) {
            return Err(fault(format!("an earlier file has weights for {rule} too: give one")));
        }
        settings.weights.push(Arc::new(weights));
        Ok(Self { settings, idle: Mutex::default() })
    }

    #[classattr]
    const MAX_WEIGHTS_BYTES: u64 = Weights::MAX_BYTES;

    /// The reply to `request` about `game`. A review also gives a copy of the game that holds it.
    fn answer(
        &self,
        game: &Bound<'_, PythonGame>,
        request: &str,
        progress: Option<&Bound<'_, PyAny>>,
        stop: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<(String, Option<PythonGame>)> {
        let mut line = game.try_borrow()?.0.clone();
        let (game_spec, rows) = (GameSpec::from(line.game()), Some(line.rows()));
        let mut request = ApiRequest { game: game_spec, rows, ..read_request(request)? };
        if let ApiAction::Review { given } = &mut request.action {
            *given = Some(line.to_record().opening_length());
        }
        let reply = self.run(game.py(), &request, progress, stop)?;
        let json = to_json(&reply)?;
        let ApiReply::Review(review) = reply else { return Ok((json, None)) };
        line.add_review(review);
        Ok((json, Some(PythonGame(line))))
    }

    /// The columns of labels for `positions`. Those that are only moves are played after `start`.
    fn label<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
        start: &Bound<'py, PythonGame>,
        request: &str,
        workers: Option<usize>,
        progress: Option<&Bound<'py, PyAny>>,
        stop: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let workers = workers.unwrap_or(cores / self.settings.threads.max(1)).clamp(1, cores);
        check_memory(self.settings.hash_bytes, workers)?;
        let start: AnnotatedLine = start.try_borrow()?.0.clone();
        let limits = read_request(request)?.limits();
        LabelBatch { settings: &self.settings, limits, workers, start }
            .run(positions, progress, stop)
    }
}

impl NativeEngine {
    fn run<'py>(
        &self,
        py: Python<'py>,
        request: &ApiRequest,
        progress: Option<&Bound<'py, PyAny>>,
        event: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<ApiReply> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut api = idle().take().unwrap_or_else(|| Api::new(self.settings.clone()));
        let answer = if progress.is_none() && self.is_brief(request) {
            let search = || api.answer_quietly(request, &AtomicBool::new(false));
            py.detach(|| supervisor::catch_panic(search))?
        } else {
            supervised(py, &mut api, request, progress, event)?
        };
        *idle() = Some(api);
        answer.or_raise::<PyValueError>()
    }

    /// Whether a search ends by itself about as soon as it could be stopped. Starting a thread to
    /// watch over it would double the time of a small one.
    fn is_brief(&self, request: &ApiRequest) -> bool {
        let has_few_nodes = request.nodes.is_some_and(|nodes| nodes <= BRIEF_NODES);
        match request.action {
            ApiAction::Play { .. } => has_few_nodes || self.settings.level != Level::Max,
            ApiAction::Analyze { .. } | ApiAction::Solve { .. } => has_few_nodes,
            _ => false,
        }
    }
}

/// Answers on another thread, while this one reports progress and looks out for Ctrl-C.
fn supervised<'py>(
    py: Python<'py>,
    api: &mut Api,
    request: &ApiRequest,
    progress: Option<&Bound<'py, PyAny>>,
    event: Option<&Bound<'py, PyAny>>,
) -> PyResult<Result<ApiReply, Refusal>> {
    let (stop, is_quiet) = (&AtomicBool::new(false), progress.is_none());
    thread::scope(|scope| {
        let supervisor = Supervisor { py, stop, event };
        let (report, mut reports) = mpsc::channel();
        let search = move || match is_quiet {
            true => api.answer_quietly(request, stop),
            false => api.answer(request, stop, &mut |so_far| _ = report.send(so_far)),
        };
        let search = supervisor::spawn(scope, || supervisor::catch_panic(search))?;
        while let Some((so_far, progress)) = supervisor.receive(&mut reports)?.zip(progress) {
            progress.call1((to_json(&so_far)?,))?;
        }
        search.join().expect("a panic has been caught")
    })
}

fn read_request(json: &str) -> PyResult<ApiRequest> {
    let json = serde_json::from_str(json).or_raise::<PyValueError>()?;
    ApiRequest::from_json(json).or_raise::<PyValueError>()
}

fn to_json(reply: &ApiReply) -> PyResult<String> {
    serde_json::to_string(reply).or_raise::<PyValueError>()
}

/// A hash table takes its memory bit by bit, so one that is too large would have the process killed
/// in the middle of a search. Asking for all of it at once touches none.
fn check_memory(hash_bytes: usize, tables: usize) -> PyResult<()> {
    let mut room = Vec::<u8>::new();
    let reserved = room.try_reserve_exact(hash_bytes.saturating_mul(tables));
    std::hint::black_box(room);
    reserved.map_err(|_| {
        let each =
            if tables > 1 { format!(" for each of {tables} workers") } else { String::new() };
        let hash_mb = hash_bytes >> 20;
        PyMemoryError::new_err(format!("hash_mb={hash_mb}{each} is more than the system can give"))
    })
}
