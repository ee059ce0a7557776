//! The strings by which Python knows sides, results and moves.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};
use wuzi::game::{Colour, Move, Point};
use wuzi::record::GameResult;

/// A side as Python names it.
pub fn colour_name(colour: Colour) -> &'static str {
    ["black", "white"][colour]
}

/// The side that Python calls `name`.
pub fn colour_named(name: &str) -> PyResult<Colour> {
    let colour = Colour::ALL.into_iter().find(|&it| name.eq_ignore_ascii_case(colour_name(it)));
    colour
        .ok_or_else(|| PyValueError::new_err(format!("unknown side {name:?}: use black or white")))
}

/// A result as Python names it: by its winner, or as a draw.
pub fn result_name(result: GameResult) -> &'static str {
    match result {
        GameResult::Win(winner) => colour_name(winner),
        GameResult::Draw => "draw",
    }
}

/// The result that Python calls `name`.
pub fn result_named(name: &str) -> PyResult<GameResult> {
    let mut all = Colour::ALL.map(GameResult::Win).into_iter().chain([GameResult::Draw]);
    let unknown = || format!("unknown result {name:?}: use black, white, draw or None");
    all.find(|&result| result_name(result) == name).ok_or_else(|| PyValueError::new_err(unknown()))
}

/// A move as a string. Each point's is made once, which keeps lists of moves cheap.
pub fn move_name(py: Python<'_>, played: Move) -> Bound<'_, PyString> {
    static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let make = |index| PyString::intern(py, &Point::from_index(index).to_string()).unbind();
    match played {
        Move::Stone(point) => NAMES.get_or_init(py, || (0..Point::COUNT).map(make).collect())
            [point.index()]
        .bind(py)
        .clone(),
        Move::Pass => PyString::new(py, &played.to_string()),
    }
}

/// A list of moves or points.
pub fn move_names<'py>(
    py: Python<'py>,
    moves: impl IntoIterator<Item = impl Into<Move>>,
) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, Vec::from_iter(moves.into_iter().map(|played| move_name(py, played.into()))))
}
