//! Talking to the process that runs the network. docs/teacher.md gives the messages.

use std::io::{self, ErrorKind, Read, Write};

use bytemuck::{cast_slice, cast_slice_mut};

use super::batch::{InferenceBatch, LaneOutput};
use crate::train::games::GamesError;

/// Why the teacher's search stopped.
#[derive(Debug, thiserror::Error)]
pub enum TeacherError {
    /// The network's process has closed its pipes, which is how it ends a lane.
    #[error("the network's process has ended")]
    Closed,
    /// The pipes to the network failed.
    #[error("cannot reach the network: {0}")]
    Pipe(io::Error),
    /// Training has diverged, or something else is on the pipe.
    #[error("the network's answers are not finite numbers")]
    Answers,
    /// The labelled games cannot be written.
    #[error(transparent)]
    Games(#[from] GamesError),
    /// A match's manager cannot be heard or answered.
    #[error(transparent)]
    Manager(io::Error),
}

impl TeacherError {
    fn on_pipe(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe => Self::Closed,
            _ => Self::Pipe(error),
        }
    }
}

/// The two pipes to the network.
pub struct NetworkPipe<Answers, Requests> {
    /// What the network writes.
    pub answers: Answers,
    /// What the network reads.
    pub requests: Requests,
}

impl<Answers: Read, Requests: Write> NetworkPipe<Answers, Requests> {
    /// Sends a batch's questions along with `output`, and waits for its answers.
    pub(super) fn evaluate(
        &mut self,
        batch: &InferenceBatch,
        output: &LaneOutput,
    ) -> Result<(), TeacherError> {
        self.send(&batch.questions.borrow(), output)?;
        let mut numbers = batch.answers.borrow_mut();
        self.answers.read_exact(cast_slice_mut(&mut numbers)).map_err(TeacherError::on_pipe)?;
        // With no early exit, this vectorises.
        let is_finite = numbers.iter().fold(true, |finite, number| finite & number.is_finite());
        if is_finite { Ok(()) } else { Err(TeacherError::Answers) }
    }

    /// Writes one request. If it has no questions, it gets no answer.
    pub(super) fn send(
        &mut self,
        questions: &[u32],
        output: &LaneOutput,
    ) -> Result<(), TeacherError> {
        let LaneOutput { games, positions, ref samples, .. } = *output;
        let header = [games, positions, questions.len() as u32, samples.len() as u32];
        for words in [&header[..], questions, samples] {
            self.requests.write_all(cast_slice(words)).map_err(TeacherError::on_pipe)?;
        }
        self.requests.flush().map_err(TeacherError::on_pipe)
    }
}
