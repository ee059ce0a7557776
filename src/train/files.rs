//! Whole files, with errors that name them.

use std::path::Path;

use super::TrainError;
use crate::disk;

pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, TrainError> {
    disk::read_if_present(path).map_err(TrainError::at(path))
}

pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    disk::replace(path, bytes).map_err(TrainError::at(path))
}
