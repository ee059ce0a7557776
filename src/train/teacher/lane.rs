//! Running many games in step, and talking to the network. docs/teacher.md gives the messages.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;
use std::task::{Context, Waker};

use bytemuck::{cast_slice, cast_slice_mut};
use fastrand::Rng;

use super::batch::Batch;
use super::search::GumbelSearch;
use super::{InputFrame, label, practice};
use crate::game::Rule;
use crate::train::games::{GameWriter, GamesError, LabelledGame};
use crate::train::recipe::Recipe;

/// One thread's worth of games.
#[derive(Clone, Debug)]
pub struct Lane {
    /// The shape of the network's input.
    pub frame: InputFrame,
    /// How many games are played at once, which is the size of a batch.
    pub seats: usize,
    /// Seeds the games, and names the files.
    pub seed: u64,
    /// The folder for the student's games. Without one, the games are samples for the teacher.
    pub labels: Option<PathBuf>,
}

/// Why a lane stopped.
#[derive(Debug, thiserror::Error)]
pub enum LaneError {
    /// The pipes to the network failed.
    #[error("cannot reach the network: {0}")]
    Pipe(#[from] io::Error),
    /// Training has diverged, or something else is on the pipe.
    #[error("the network's answers are not finite numbers")]
    Answers,
    /// The student's games cannot be written.
    #[error(transparent)]
    Games(#[from] GamesError),
}

impl Lane {
    /// Writes a request and reads its answers, over and over until the answers end.
    pub fn run(&self, mut answers: impl Read, mut requests: impl Write) -> Result<(), LaneError> {
        let batch = Batch::new(self.frame, self.seats);
        let mut rng = Rng::with_seed(self.seed);
        let mut players: Vec<_> =
            (0..self.seats).map(|seat| Box::pin(self.play(&batch, seat, rng.fork()))).collect();
        let mut writers = BTreeMap::new();
        loop {
            for player in &mut players {
                // It never ends, and sleeps only once it has put a position in its seat.
                let _ = player.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            }
            let harvest = batch.harvest.take();
            harvest.games.iter().try_for_each(|game| self.save(game, &mut writers))?;
            let header = [harvest.game_count, harvest.position_count, harvest.samples.len() as u32];
            for words in [&header[..], &batch.questions.borrow(), &harvest.samples] {
                requests.write_all(cast_slice(words))?;
            }
            requests.flush()?;

            let mut numbers = batch.answers.borrow_mut();
            match answers.read_exact(cast_slice_mut(&mut numbers)) {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(()),
                read => read?,
            }
            if !numbers.iter().fold(true, |finite, number| finite & number.is_finite()) {
                return Err(LaneError::Answers);
            }
        }
    }

    async fn play(&self, batch: &Batch, seat: usize, mut rng: Rng) {
        loop {
            let search = GumbelSearch::start(batch, seat, rng.fork()).await;
            match self.labels {
                Some(_) => label::play(search).await,
                None => practice::play(search).await,
            }
        }
    }

    fn save(
        &self,
        game: &LabelledGame,
        writers: &mut BTreeMap<Rule, GameWriter>,
    ) -> Result<(), GamesError> {
        let Some(folder) = &self.labels else { return Ok(()) };
        let writer = match writers.entry(game.rule) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let name = format!("{}-{:02}.games", game.rule, self.seed);
                entry.insert(GameWriter::open(&folder.join(name), &Recipe::default(), drop)?)
            }
        };
        writer.write(game)
    }
}
