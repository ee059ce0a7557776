//! Labelling many positions on all cores. Only a window of them is in memory at any time.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use wuzi::engine::{Engine, Limits, Settings};
use wuzi::study::PositionLabel;

use crate::arguments::PosText;
use crate::arrays::array;
use crate::errors::{IllegalMoveError, OrRaise};
use crate::game::PythonGame;
use crate::line::AnnotatedLine;
use crate::supervisor::{self, Supervisor};

/// Enough positions for a worker that it stays busy while another Python thread holds the GIL, or
/// while one slow search holds up the window.
const WINDOW_PER_WORKER: usize = 256;

/// How long labels are left to gather. Waking for each would take a core from a worker each time.
const NAP: Duration = Duration::from_millis(5);

/// How one batch is searched.
pub struct LabelBatch<'a> {
    pub settings: &'a Settings,
    pub limits: Limits,
    pub workers: usize,
    /// The empty board of the positions that are given as moves.
    pub start: AnnotatedLine,
}

/// A position to be labelled, with its place in the batch.
type NumberedPosition = (usize, AnnotatedLine);

type NumberedLabel = (usize, PyResult<LabelRow>);

/// A label, with its move as Python gets it.
struct LabelRow {
    label: PositionLabel,
    name: String,
    index: i16,
}

impl LabelBatch<'_> {
    /// Returns an array for each field of `wuzi.Labels`. Once `event` is set, that has only the
    /// labels up to the first which was not finished.
    pub fn run<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
        progress: Option<&Bound<'py, PyAny>>,
        event: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let py = positions.py();
        if positions.is_instance_of::<PyList>() || positions.is_instance_of::<PyTuple>() {
            // A slip in the last position should not wait for the searches before it.
            self.read(positions)?.try_for_each(|position| position.and(py.check_signals()))?;
        }
        let (stop, (to_workers, queue)) = (&AtomicBool::new(false), mpsc::channel());
        let queue = &Mutex::new(queue);
        let columns = thread::scope(move |scope| {
            let supervisor = Supervisor { py, stop, event };
            let (report, results) = mpsc::channel();
            for report in vec![report; self.workers] {
                supervisor::spawn(scope, move || self.work(queue, &report, stop))?;
            }
            self.distribute(self.read(positions)?, to_workers, results, &supervisor, progress)
        })?;
        columns.into_arrays(py)
    }

    /// Keeps the window full, and puts the labels in the order of their positions.
    fn distribute(
        &self,
        positions: impl Iterator<Item = PyResult<NumberedPosition>>,
        to_workers: Sender<NumberedPosition>,
        mut results: Receiver<NumberedLabel>,
        supervisor: &Supervisor<'_, '_>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<LabelColumns> {
        let (mut window, mut columns) = (VecDeque::new(), LabelColumns::default());
        let mut positions = positions.fuse();
        loop {
            for position in positions.by_ref().take(WINDOW_PER_WORKER * self.workers - window.len())
            {
                _ = to_workers.send(position?);
                window.push_back(None);
            }
            let result = match results.try_recv() {
                Ok(result) => Some(result),
                Err(_) if window.is_empty() => None,
                Err(_) => {
                    if window.len() > WINDOW_PER_WORKER / 2 * self.workers {
                        supervisor.py.detach(|| thread::sleep(NAP));
                    }
                    supervisor.receive(&mut results)?
                }
            };
            supervisor.check()?;
            // A search that was stopped has not had its limits.
            let Some((number, row)) = result.filter(|_| !supervisor.stop.load(Ordering::Relaxed))
            else {
                return Ok(columns);
            };
            window[number - columns.len()] = Some(row?);
            while let Some(row) = window.pop_front_if(|row| row.is_some()).flatten() {
                columns.push(row);
                progress.map(|progress| progress.call1((columns.len(),))).transpose()?;
            }
        }
    }

    fn read(
        &self,
        positions: &Bound<'_, PyAny>,
    ) -> PyResult<impl Iterator<Item = PyResult<NumberedPosition>>> {
        Ok(positions.try_iter()?.enumerate().map(|(number, item)| {
            let item = item?;
            let line = self.position(&item).map_err(|error| {
                let (kind, cause) = (error.get_type(item.py()), error.value(item.py()));
                PyErr::from_type(kind, format!("positions[{number}]: {cause}"))
            })?;
            Ok((number, line))
        }))
    }

    fn position(&self, item: &Bound<'_, PyAny>) -> PyResult<AnnotatedLine> {
        match item.cast::<PythonGame>() {
            Ok(game) => {
                let line = game.try_borrow()?.0.clone();
                match line.game().position().winning_stone() {
                    Some((_, stone)) if line.game().outcome().is_none() => {
                        Err(PyValueError::new_err(format!(
                            "the set-up holds a winning row through {stone}"
                        )))
                    }
                    _ => Ok(line),
                }
            }
            Err(_) => {
                self.start.after(&item.extract::<PosText>()?.0).or_raise::<IllegalMoveError>()
            }
        }
    }

    fn work(
        &self,
        queue: &Mutex<Receiver<NumberedPosition>>,
        report: &Sender<NumberedLabel>,
        stop: &AtomicBool,
    ) {
        let mut engine = Engine::new(self.settings.clone());
        let next = || queue.lock().ok()?.recv().ok().filter(|_| !stop.load(Ordering::Relaxed));
        while let Some((number, line)) = next() {
            let search = || LabelRow::new(engine.label(&line.placed(), self.limits, stop), &line);
            // The window would wait for ever for the label of a search that has panicked.
            _ = report.send((number, supervisor::catch_panic(search)));
        }
    }
}

impl LabelRow {
    fn new(label: PositionLabel, line: &AnnotatedLine) -> Self {
        let width = line.game().position().size().width();
        let index = label.best.map_or(-1, |point| (point.y() * width + point.x()) as i16);
        let name = line.naming().translate(label.best).map(|point| point.to_string());
        Self { label, name: name.unwrap_or_default(), index }
    }
}

/// The fields of `wuzi.Labels`.
#[derive(Default)]
struct LabelColumns {
    /// Code points, padded with zeros.
    moves: Vec<[u32; 3]>,
    index: Vec<i16>,
    score: Vec<i16>,
    win_rate: Vec<f32>,
    forced: Vec<i16>,
    draw: Vec<f32>,
    depth: Vec<i16>,
    nodes: Vec<i64>,
}

impl LabelColumns {
    fn len(&self) -> usize {
        self.moves.len()
    }

    fn push(&mut self, LabelRow { label, name, index }: LabelRow) {
        let (mut letters, score) = (name.chars().map(u32::from), label.score);
        self.moves.push(std::array::from_fn(|_| letters.next().unwrap_or(0)));
        self.index.push(index);
        self.score.push(score.0 as i16);
        self.win_rate.push(score.win_rate() as f32);
        self.forced.push(score.plies_to_end().unwrap_or(0) as i16 * score.0.signum() as i16);
        self.draw.push(label.draw as f32);
        self.depth.push(label.depth as i16);
        self.nodes.push(label.nodes as i64);
    }

    fn into_arrays(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let arrays = PyDict::new(py);
        arrays.set_item("move", array(py, &self.moves, "U3")?)?;
        arrays.set_item("index", array(py, &self.index, "int16")?)?;
        arrays.set_item("score", array(py, &self.score, "int16")?)?;
        arrays.set_item("win_rate", array(py, &self.win_rate, "float32")?)?;
        arrays.set_item("forced", array(py, &self.forced, "int16")?)?;
        arrays.set_item("draw", array(py, &self.draw, "float32")?)?;
        arrays.set_item("depth", array(py, &self.depth, "int16")?)?;
        arrays.set_item("nodes", array(py, &self.nodes, "int64")?)?;
        Ok(arrays)
    }
}
