//! NumPy arrays. NumPy is imported by the first of them, so a program that wants none starts fast.

use bytemuck::Pod;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

/// A writable array of `values`, which are laid out as the NumPy type `dtype`.
pub fn array<'py, T: Pod>(
    py: Python<'py>,
    values: &[T],
    dtype: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let bytes = PyByteArray::new(py, bytemuck::cast_slice(values));
    py.import("numpy")?.call_method1("frombuffer", (bytes, dtype))
}
