//! The native half of the Python package `wuzi`. The other half, in `python/wuzi`, gives the
//! engine's calls their keywords and their typed results.

mod arguments;
mod arrays;
mod batch;
mod errors;
mod files;
mod game;
mod line;
mod names;
mod searcher;
mod supervisor;

use pyo3::prelude::*;

#[pymodule]
mod _wuzi {
    #[pymodule_export]
    use super::errors::{GameFileError, GameFileWarning, IllegalMoveError};
    #[pymodule_export]
    use super::files::{GameReader, parse_games, read_games, save_games};
    #[pymodule_export]
    use super::game::PythonGame;
    #[pymodule_export]
    use super::searcher::NativeEngine;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
