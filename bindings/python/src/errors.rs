//! The package's exceptions.

use std::fmt::Display;

use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::{PyTypeInfo, create_exception};

create_exception!(wuzi, IllegalMoveError, PyValueError, "A move cannot be read or played.");
create_exception!(wuzi, GameFileError, PyValueError, "A game file cannot be read or written.");
create_exception!(wuzi, GameFileWarning, PyUserWarning, "Part of a file is odd, or is left out.");

/// Turns the library's errors into exceptions.
pub trait OrRaise<T> {
    /// Raises an `Exception` with the error's own words.
    fn or_raise<Exception: PyTypeInfo>(self) -> PyResult<T>;
}

impl<T, E: Display> OrRaise<T> for Result<T, E> {
    fn or_raise<Exception: PyTypeInfo>(self) -> PyResult<T> {
        self.map_err(|cause| PyErr::new::<Exception, _>(cause.to_string()))
    }
}

/// Issues each as a `GameFileWarning`, which fails if the program has made warnings errors.
pub fn warn(py: Python<'_>, warnings: impl IntoIterator<Item = impl Display>) -> PyResult<()> {
    warnings.into_iter().try_for_each(|warning| {
        let arguments = (warning.to_string(), py.get_type::<GameFileWarning>());
        py.import("warnings")?.call_method1("warn", arguments).map(drop)
    })
}
