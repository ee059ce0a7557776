//! Reading and writing game files. Doc comments on Python's functions are their docstrings.

use std::path::PathBuf;
use std::slice;

use pyo3::exceptions::{PyFileExistsError, PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;
use wuzi::game::{Rows, Rule, Size};
use wuzi::record::{
    self, BadRecord, Format, FormatLoss, ListLayout, ReadOptions, ReadWarning, Record, RecordFile,
    WriteWarning, WrittenFile,
};

use crate::arguments::Parsed;
use crate::errors::{GameFileError, OrRaise, warn};
use crate::game::PythonGame;

/// The contents of a file, from text or from bytes.
pub struct FileContents(Vec<u8>);

impl FromPyObject<'_, '_> for FileContents {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(text) = given.cast::<PyString>() {
            return Ok(Self(text.to_str()?.into()));
        }
        let bytes = given.extract::<PyBackedBytes>();
        let wrong_type = |_| PyTypeError::new_err("expected a file's contents, as str or bytes");
        bytes.map(|bytes| Self(bytes.to_vec())).map_err(wrong_type)
    }
}

/// The games of a file, each read when its turn comes. A bad one is left out, with a warning.
#[pyclass(module = "wuzi._wuzi")]
pub struct GameReader {
    file: RecordFile,
    /// What begins each message: the file's name and a colon, or nothing.
    prefix: String,
    next: usize,
    has_good: bool,
}

#[pymethods]
impl GameReader {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<PythonGame>> {
        let mut faults = Vec::new();
        let mut found = None;
        while found.is_none() && self.next < self.file.count() {
            py.check_signals()?;
            let index = self.next;
            self.next += 1;
            found = py.detach(|| self.file.game(index)).map_err(|it| faults.push((index, it))).ok();
        }
        self.has_good |= found.is_some();
        if !self.has_good
            && let Some((_, fault)) = faults.first()
        {
            return Err(file_error(&self.prefix, fault));
        }
        let left_out = faults.into_iter().map(|(index, fault)| fault.left_out(index));
        let warnings = left_out.chain(found.iter().flat_map(|game| game.warnings.clone()));
        warn(py, warnings.map(|warning| describe(&self.prefix, &warning)))?;
        Ok(found.map(|game| PythonGame(game.record.into())))
    }
}

impl GameReader {
    fn new(
        py: Python<'_>,
        contents: FileContents,
        prefix: String,
        options: ReadOptions,
    ) -> PyResult<Self> {
        let file = py.detach(|| RecordFile::new(contents.0, options));
        let file = file.map_err(|fault| file_error(&prefix, &fault))?;
        warn(py, file.warnings().iter().map(|warning| describe(&prefix, warning)))?;
        Ok(Self { file, prefix, next: 0, has_good: false })
    }

    /// The first good game, with a warning if others follow it.
    pub fn first(mut self, py: Python<'_>) -> PyResult<PythonGame> {
        let game = self.__next__(py)?.expect("a file has a good game, or else an error");
        let (prefix, count) = (&self.prefix, self.file.count());
        let more =
            format!("{prefix}this is one of {count} games: read_games and parse_games give all");
        warn(py, (self.next < count).then_some(more))?;
        Ok(game)
    }
}

/// A warning, with Python's keyword where it names an option of the command line.
fn describe(prefix: &str, warning: &ReadWarning) -> String {
    let text = warning.to_string().replace("--layout list", "layout='list'");
    format!("{prefix}{}", text.replace("--layout game", "layout='game'"))
}

fn file_error(prefix: &str, fault: &BadRecord) -> PyErr {
    GameFileError::new_err(format!("{prefix}{fault}"))
}

fn options(
    rule: Option<Parsed<Rule>>,
    size: Option<Parsed<Size>>,
    rows: Option<Parsed<Rows>>,
    layout: Option<&str>,
) -> PyResult<ReadOptions> {
    let layout = match layout {
        None => None,
        Some("list") => Some(ListLayout::List),
        Some("game") => Some(ListLayout::Game),
        Some(other) => {
            return Err(PyValueError::new_err(format!(
                "unknown layout {other:?}: use list or game"
            )));
        }
    };
    let (rule, size, rows) = (rule.map(|it| it.0), size.map(|it| it.0), rows.map(|it| it.0));
    Ok(ReadOptions { rule, size, rows, layout, ..ReadOptions::default() })
}

/// Each game of a file in any format, one at a time. See `Game.read`.
#[pyfunction]
#[pyo3(signature = (path, *, rule = None, size = None, rows = None, layout = None))]
pub fn read_games(
    path: &Bound<'_, PyAny>,
    rule: Option<Parsed<Rule>>,
    size: Option<Parsed<Size>>,
    rows: Option<Parsed<Rows>>,
    layout: Option<&str>,
) -> PyResult<GameReader> {
    let (py, prefix) = (path.py(), format!("{}: ", path.extract::<PathBuf>()?.display()));
    // Python's own `open` raises the exceptions that its users expect.
    let file = py.import("io")?.call_method1("open", (path, "rb"))?;
    let contents = file.call_method1("read", (record::MAX_BYTES + 1,));
    file.call_method0("close")?;
    GameReader::new(py, contents?.extract()?, prefix, options(rule, size, rows, layout)?)
}

/// Each game in the text or the bytes of a file, one at a time. See `Game.read`.
#[pyfunction]
#[pyo3(signature = (contents, *, rule = None, size = None, rows = None, layout = None))]
pub fn parse_games(
    py: Python<'_>,
    contents: FileContents,
    rule: Option<Parsed<Rule>>,
    size: Option<Parsed<Size>>,
    rows: Option<Parsed<Rows>>,
    layout: Option<&str>,
) -> PyResult<GameReader> {
    GameReader::new(py, contents, String::new(), options(rule, size, rows, layout)?)
}

/// Writes games to one file, by default in the format of its extension.
#[pyfunction]
#[pyo3(signature = (path, games, format = None))]
pub fn save_games(
    path: &Bound<'_, PyAny>,
    games: &Bound<'_, PyAny>,
    format: Option<Parsed<Format>>,
) -> PyResult<()> {
    let record = |game: PyResult<Bound<'_, PyAny>>| {
        path.py().check_signals()?;
        Ok(game?.cast::<PythonGame>()?.try_borrow()?.0.to_record().into_owned())
    };
    let records: Vec<Record> = games.try_iter()?.map(record).collect::<PyResult<_>>()?;
    if records.is_empty() {
        return Err(PyValueError::new_err("there is no game to save"));
    }
    save(path, &records, format)
}

/// Refuses a file that holds several games, as `Game.read` and then `save` would keep only one.
pub fn check_not_a_collection(path: &Bound<'_, PyAny>) -> PyResult<()> {
    let (py, path) = (path.py(), path.extract::<PathBuf>()?);
    let count = py.detach(|| {
        let file = path.is_file().then(|| RecordFile::open(&path, ReadOptions::default()))?.ok()?;
        (file.count() > 1 && file.games().any(|game| game.is_ok())).then(|| file.count())
    });
    count.map_or(Ok(()), |count| {
        Err(PyFileExistsError::new_err(format!(
            "{}: it holds {count} games: choose another name, or replace them with save_games",
            path.display()
        )))
    })
}

/// Writes a whole file, or leaves an earlier one as it was.
pub fn save(
    path: &Bound<'_, PyAny>,
    records: &[Record],
    format: Option<Parsed<Format>>,
) -> PyResult<()> {
    let (py, file) = (path.py(), path.extract::<PathBuf>()?);
    let name = file.display();
    let format = format.map(|it| it.0).or_else(|| Format::of_path(&file));
    let unnamed = || {
        let formats = Format::ALL.map(Format::name).join(", ");
        format!("{name}: its extension names no format: give format= one of {formats}")
    };
    let format = format.ok_or_else(unnamed).or_raise::<PyValueError>()?;
    match py.detach(|| record::save(&file, records, format)) {
        Ok(warnings) => warn(py, with_lost_setting(warnings, records, format)),
        Err(error) => Err(match error.raw_os_error().filter(|_| cfg!(unix)) {
            Some(code) => {
                let cause = py.import("os")?.call_method1("strerror", (code,))?;
                PyOSError::new_err((code, cause.unbind(), path.clone().unbind()))
            }
            None => std::io::Error::new(error.kind(), format!("{name}: {error}")).into(),
        }),
    }
}

/// Adds a warning if the file would be read back under another rule or on another board.
fn with_lost_setting(
    mut warnings: Vec<WriteWarning>,
    records: &[Record],
    format: Format,
) -> Vec<WriteWarning> {
    for loss in records.iter().flat_map(|record| record.details_lost_in(format)) {
        let warning = WriteWarning { format, loss };
        if matches!(loss, FormatLoss::Rule | FormatLoss::Size) && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    warnings
}

/// The contents of a file of one game. What it leaves out gets a warning.
pub fn write(py: Python<'_>, record: &Record, format: Format) -> PyResult<WrittenFile> {
    let written = record::write(slice::from_ref(record), format);
    if let (0, Some(cause)) = (written.games, written.warnings.first()) {
        return Err(GameFileError::new_err(cause.to_string()));
    }
    warn(py, &written.warnings)?;
    Ok(written)
}
