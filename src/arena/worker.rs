//! Playing one game after another on one thread, with engines that are kept running between them.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::book::OpeningSchedule;
use super::client::{EngineClient, EngineProfile, NoAnswer};
use super::engine_files::EngineFiles;
use super::plan::Fixture;
use super::referee::{Referee, VoidGame};
use super::transcript::Transcript;
use super::{MatchError, Plan, PlayedGame, Termination};

/// How often a game is played again after a stall of the host. A host that stalls all the time
/// must not keep the match from ending, so the next try takes its stalls off the clocks.
const MAX_REPLAYS: usize = 3;

/// What all the workers of a match share.
pub(super) struct MatchSetup<'a> {
    pub plan: &'a Plan,
    pub profiles: &'a [EngineProfile<'a>],
    pub files: &'a [EngineFiles],
    pub openings: OpeningSchedule<'a>,
    pub stop: &'a AtomicBool,
}

pub(super) struct GameWorker<'a> {
    setup: &'a MatchSetup<'a>,
    clients: Vec<EngineClient<'a>>,
    /// The engines that met `RESTART` with silence, which is too slow to try before each game.
    ignore_restart: HashSet<&'a str>,
}

impl<'a> GameWorker<'a> {
    pub fn new(setup: &'a MatchSetup<'a>) -> Self {
        Self { setup, clients: Vec::new(), ignore_restart: HashSet::new() }
    }

    /// Plays a game, unless the match is stopped first. `voided` is told of each stall of the host
    /// that makes it begin again.
    pub fn play(
        &mut self,
        fixture: &Fixture,
        voided: impl Fn(Duration),
    ) -> Result<Option<PlayedGame>, MatchError> {
        let mut replays = 0;
        while !self.setup.stop.load(Ordering::Relaxed) {
            match self.attempt(fixture, replays < MAX_REPLAYS)? {
                Ok(game) => return Ok(Some(game)),
                Err(VoidGame::Stopped) => break,
                Err(VoidGame::Stalled(stall)) => voided(stall),
            }
            replays += 1;
        }
        Ok(None)
    }

    pub fn dismiss(self) {
        self.clients.into_iter().for_each(EngineClient::dismiss);
    }

    fn attempt(
        &mut self,
        fixture: &Fixture,
        voids_on_stall: bool,
    ) -> Result<Result<PlayedGame, VoidGame>, MatchError> {
        let MatchSetup { plan, openings, .. } = self.setup;
        let opening = openings.opening(fixture.round);
        let mut log = Transcript::open(plan.log.as_deref(), &format!("game-{}", fixture.number))?;
        self.seat(fixture.engines, &mut log)?;
        self.clients.iter_mut().for_each(|client| client.voids_on_stall = voids_on_stall);
        let [black, white] = &mut self.clients[..] else { unreachable!("two were seated") };
        let game =
            Referee::new(&plan.conditions, [black, white], opening).play(fixture.number, &mut log);
        match &game {
            // Whatever state a fault leaves an engine in, its next game gets a new process.
            Ok(game) if game.ending.is_fault() => {
                self.clients.retain(|client| game.winner.as_deref() == Some(client.name()));
            }
            Ok(_) => {}
            Err(_) => self.clients.clear(),
        }
        log.close()?;
        game.iter().try_for_each(|game| self.check_loser_has_moved(game))?;
        Ok(game)
    }

    /// The fault of an engine that has never moved says that it is set up wrongly, and nothing of
    /// its strength. An SPRT must not turn that into a verdict.
    fn check_loser_has_moved(&self, game: &PlayedGame) -> Result<(), MatchError> {
        let would_count = game.ending.is_fault() && self.setup.plan.sprt.is_some();
        let Some(winner) = game.winning_colour().filter(|_| would_count) else {
            return Ok(());
        };
        let name = game.name(!winner);
        match self.setup.profiles.iter().any(|it| it.name == name && it.has_moved()) {
            true => Ok(()),
            false => Err(MatchError::NeverMoved {
                name: name.to_owned(),
                detail: game.detail.clone().unwrap_or_default(),
            }),
        }
    }

    /// Has a process for each of `engines`, in this order, that is new or has cleared its board.
    fn seat(&mut self, engines: [usize; 2], log: &mut Transcript) -> Result<(), MatchError> {
        let MatchSetup { profiles, files, stop, .. } = *self.setup;
        let wanted = engines.map(|place| profiles[place].name.as_str());
        let is_spent = |client: &mut EngineClient| {
            let name = client.name();
            client.profile.entrant.fresh
                || self.ignore_restart.contains(name)
                || !wanted.contains(&name)
        };
        self.clients.extract_if(.., is_spent).for_each(EngineClient::dismiss);
        self.restart(log);
        for (place, name) in engines.into_iter().zip(wanted) {
            if self.clients.iter().all(|client| client.name() != name) {
                files[place].check_unchanged(profiles[place].entrant)?;
                self.clients.push(EngineClient::launch(&profiles[place], stop)?);
            }
        }
        self.clients.sort_by_key(|client| client.name() != wanted[0]);
        Ok(())
    }

    /// Sends `RESTART`, and ends each engine that does not answer `OK`. The protocol makes the
    /// command optional, so that is no fault.
    fn restart(&mut self, log: &mut Transcript) {
        self.clients.iter_mut().for_each(|client| client.send_restart(log));
        let has_failed = |client: &mut EngineClient<'a>| {
            let answer = client.await_restart(log);
            if let Err(NoAnswer::Fault(Termination::Silence, _)) = answer {
                self.ignore_restart.insert(client.name());
            }
            answer.is_err()
        };
        self.clients.extract_if(.., has_failed).for_each(EngineClient::dismiss);
    }
}
