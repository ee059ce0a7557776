//! Running many games in step, so that each batch of the network has a position from each.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{Read, Write};
use std::path::PathBuf;

use fastrand::Rng;

use super::batch::{InferenceBatch, resume};
use super::search::GumbelSearch;
use super::{InputFrame, NetworkPipe, TeacherError, label, reinforce};
use crate::game::Rule;
use crate::train::games::{GameWriter, GamesError, LabelledGame};
use crate::train::recipe::Recipe;

/// One core's worth of the teacher's games.
#[derive(Clone, Debug)]
pub struct TeacherLane {
    /// The shape of the network's input.
    pub frame: InputFrame,
    /// How many games are played at once, which is the size of a batch.
    pub seats: usize,
    /// Seeds the games, and names the files.
    pub seed: u64,
    /// The folder for labelled games. Without one, the games are samples for the teacher itself.
    pub labels: Option<PathBuf>,
}

impl TeacherLane {
    /// Plays until the network's process closes its pipes or something fails, and says which.
    pub fn run(&self, mut network: NetworkPipe<impl Read, impl Write>) -> TeacherError {
        let batch = InferenceBatch::new(self.frame, self.seats);
        let mut rng = Rng::with_seed(self.seed);
        let mut players: Vec<_> =
            (0..self.seats).map(|seat| Box::pin(self.play(&batch, seat, rng.fork()))).collect();
        let mut writers = BTreeMap::new();
        let mut advance = || {
            for player in &mut players {
                // A player never ends, so it has always put a position in its seat.
                let _ = resume(player.as_mut());
            }
            let output = batch.output.take();
            output.records.iter().try_for_each(|record| self.save(record, &mut writers))?;
            network.evaluate(&batch, &output)
        };
        loop {
            if let Err(end) = advance() {
                return end;
            }
        }
    }

    async fn play(&self, batch: &InferenceBatch, seat: usize, mut rng: Rng) {
        loop {
            let search = GumbelSearch::start(batch, seat, rng.fork()).await;
            match self.labels {
                Some(_) => label::play(search).await,
                None => reinforce::play(search).await,
            }
        }
    }

    fn save(
        &self,
        record: &LabelledGame,
        writers: &mut BTreeMap<Rule, GameWriter>,
    ) -> Result<(), GamesError> {
        let Some(folder) = &self.labels else { return Ok(()) };
        let writer = match writers.entry(record.rule) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let name = format!("{}-{:02}.games", record.rule, self.seed);
                entry.insert(GameWriter::open(&folder.join(name), &Recipe::default(), drop)?)
            }
        };
        writer.write(record)
    }
}
