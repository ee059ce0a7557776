//! Arguments that Python may give in more than one form.

use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};
use wuzi::game::Move;

use crate::errors::{IllegalMoveError, OrRaise};

/// A setting such as a rule or a size, read from text or a number: 15 or "20x15". A size may also
/// be a width and a height, as `Game.size` gives it.
#[derive(Clone, Copy, Default)]
pub struct Parsed<T>(pub T);

impl<T: FromStr<Err: Display>> FromPyObject<'_, '_> for Parsed<T> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let text = if let Ok(text) = given.cast::<PyString>() {
            text.to_str()?.to_owned()
        } else if let Ok([width, height]) = given.extract::<[i64; 2]>() {
            format!("{width}x{height}")
        } else if given.hasattr("__index__")? && !given.is_instance_of::<PyBool>() {
            given.str()?.to_str()?.to_owned()
        } else {
            return Err(PyTypeError::new_err(format!(
                "expected a str or an int, not {:?}",
                *given
            )));
        };
        text.parse().map(Self).or_raise::<PyValueError>()
    }
}

/// Moves or points in pos notation, from one string or from any iterable of strings.
#[derive(Default)]
pub struct PosText(pub String);

impl FromPyObject<'_, '_> for PosText {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        /// Far more than any game has, so that an endless iterator is refused too.
        const MAX_ITEMS: usize = 10_000;

        if let Ok(text) = given.cast::<PyString>() {
            return Ok(Self(text.to_str()?.to_owned()));
        }
        let mut text = String::new();
        for (count, item) in given.try_iter().map_err(|_| not_moves(&given))?.enumerate() {
            if count == MAX_ITEMS {
                return Err(PyValueError::new_err(format!("more than {MAX_ITEMS} moves")));
            }
            let item = item?;
            text.push_str(item.cast::<PyString>().map_err(|_| not_moves(&item))?.to_str()?);
            text.push(' ');
        }
        Ok(Self(text))
    }
}

fn not_moves(given: &Bound<'_, PyAny>) -> PyErr {
    PyTypeError::new_err(format!("a move is a string such as 'h8', not {given:?}"))
}

/// One move.
pub fn parse_move(given: &Bound<'_, PyAny>) -> PyResult<Move> {
    let text = given.cast::<PyString>().map_err(|_| not_moves(given))?;
    text.to_str()?.parse().or_raise::<IllegalMoveError>()
}
