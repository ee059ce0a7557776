//! Keeps two runs from writing the same result.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::TrainError;
use crate::disk;

/// A lock on `RESULT.lock`. The system lifts it when a run is killed, so none is ever stale.
pub struct RunLock {
    _file: File,
    path: PathBuf,
}

impl RunLock {
    /// Locks `result`, which also shows before any work that its folder can be written.
    pub fn take(result: &Path) -> Result<Self, TrainError> {
        let path = disk::resolve(result).with_added_extension("lock");
        let file = File::options().append(true).create(true).open(&path);
        let file = file.map_err(TrainError::at(result))?;
        match file.try_lock() {
            Ok(()) => Ok(Self { _file: file, path }),
            Err(TryLockError::WouldBlock) => Err(TrainError::Busy(result.to_owned())),
            Err(TryLockError::Error(error)) => Err(TrainError::File(path, error)),
        }
    }
}

impl Drop for RunLock {
    fn drop(&mut self) {
        // A file of that name with something in it is not ours.
        if fs::metadata(&self.path).is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
