//! What stops a match or a report.

use std::io;
use std::path::{Path, PathBuf};

/// Why a match cannot go on, or a folder cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    /// The settings make no match.
    #[error("{0}")]
    BadPlan(String),
    /// An engine does not run at all.
    #[error("cannot start the engine `{command}`: {cause}")]
    CannotStart {
        /// The engine's command line.
        command: String,
        /// Why it did not start.
        cause: String,
    },
    /// An engine failed before it had made any move, so an SPRT would measure nothing.
    #[error("the match is stopped, because {name} has never made a move: it {detail}")]
    NeverMoved {
        /// The engine's name in the match.
        name: String,
        /// What the engine did in place of moving.
        detail: String,
    },
    /// An engine's executable, or a file that its command names, changed during the match.
    #[error(
        "{} has changed during the match, so no more games are played. If the engine itself \
         writes that file, name it with --engine-writes",
        .0.display()
    )]
    FileChanged(PathBuf),
    /// The match was stopped from outside.
    #[error("the match was interrupted")]
    Interrupted,
    /// An engine was at fault in a match that allows none.
    #[error("stopped at the first fault: {0}")]
    Fault(String),
    /// A file cannot be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file that failed.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file cannot be added to in the middle of a match, most likely because the disk is full.
    #[error(
        "cannot write to {}: {cause}. The games saved so far are safe, and the same command \
         resumes once there is room",
        path.display()
    )]
    Append {
        /// The file that failed.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A folder, or a file in it, is not what a match leaves.
    #[error("{}: {cause}", path.display())]
    BadFolder {
        /// The folder or the file.
        path: PathBuf,
        /// What is wrong with that folder or file.
        cause: String,
    },
}

impl MatchError {
    pub(super) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(super) fn append(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Append { path: path.to_owned(), cause }
    }

    pub(super) fn bad_folder(path: &Path, cause: impl ToString) -> Self {
        Self::BadFolder { path: path.to_owned(), cause: cause.to_string() }
    }
}
