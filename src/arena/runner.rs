//! Running a match: several games at once, each saved and counted as it ends.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use super::book::{self, OpeningSchedule};
use super::client::EngineProfile;
use super::engine_files::EngineFiles;
use super::folder::MatchFolder;
use super::introduce::introduce;
use super::plan::Fixture;
use super::worker::{GameWorker, MatchSetup};
use super::{MatchError, Plan, PlayedGame, Standings, StoredMatch, cores};

/// Plays a match to its end, in silence.
pub fn play(plan: &Plan) -> Result<Standings, MatchError> {
    let stop = AtomicBool::new(false);
    let mut runner = MatchRunner::open(plan, &stop)?;
    runner.run(&stop, |_| {})?;
    Ok(runner.into_standings())
}

/// What happens while a match runs.
pub enum MatchEvent<'a> {
    /// A game has been saved and counted. The standings have their tallies, but no ratings yet.
    Finished(&'a PlayedGame, &'a Standings),
    /// A game will be played again, because the host held up the match or an engine.
    Voided {
        /// The number of the game.
        game: usize,
        /// For how long the host stalled.
        stall: Duration,
    },
}

/// A match whose engines have been tried, and whose folder is open.
pub struct MatchRunner<'a> {
    plan: &'a Plan,
    /// The engines' files, and the games of earlier runs.
    stored: StoredMatch,
    profiles: Vec<EngineProfile<'a>>,
    ledger: GameLedger<'a>,
    due: Vec<Fixture>,
    warnings: Vec<String>,
}

/// Where finished games go.
struct GameLedger<'a> {
    plan: &'a Plan,
    folder: Option<MatchFolder>,
    standings: Standings,
    failure: Option<MatchError>,
}

impl<'a> MatchRunner<'a> {
    /// Checks the plan and the engines, and takes up the games that its folder holds. A folder
    /// that is refused, or an engine that does not start, leaves no trace.
    pub fn open(plan: &'a Plan, stop: &AtomicBool) -> Result<Self, MatchError> {
        plan.check()?;
        let mut stored = StoredMatch::new(plan.conditions.clone());
        stored.files.iter_mut().for_each(|files| files.ignore_paths(&plan.engine_outputs));
        let earlier = plan.out.as_ref().map(|dir| MatchFolder::check(dir, &stored)).transpose()?;
        let mut warnings = Vec::new();
        let mut profiles = introduce(plan, stop, &mut warnings)?;
        stored.files.iter_mut().for_each(EngineFiles::ignore_written);
        let own_names = || profiles.iter().map(|profile| profile.name.clone()).collect();
        stored.names = earlier.flatten().map_or_else(own_names, |earlier| earlier.names);
        stored.anchor = plan.anchor.as_ref().map(|it| it.among(&stored.names)).transpose()?;
        stored.sprt = plan.sprt;
        let open = |dir| MatchFolder::open(dir, &mut stored, &mut warnings);
        let folder = plan.out.as_deref().map(open).transpose()?;
        profiles.iter_mut().zip(&stored.names).for_each(|(it, name)| it.name.clone_from(name));
        warnings.extend(book::shortage(plan));

        let mut standings = Standings::new(&stored.names);
        stored.games.iter().for_each(|game| standings.add(0, &plan.conditions, game));
        standings.test(plan.sprt);
        let movers = profiles.iter().zip(&standings.engines).filter(|(_, engine)| engine.moves > 0);
        movers.for_each(|(profile, _)| profile.note_move());
        let done: HashSet<usize> = stored.games.iter().map(|game| game.number).collect();
        let mut due = plan.fixtures();
        due.retain(|fixture| !done.contains(&fixture.number) && standings.verdict().is_none());
        let ledger = GameLedger { plan, folder, standings, failure: None };
        Ok(Self { plan, stored, profiles, ledger, due, warnings })
    }

    /// What the user should know before the first game.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The tallies so far, with no ratings.
    pub fn tallies(&self) -> &Standings {
        &self.ledger.standings
    }

    /// The result of all the games so far.
    pub fn into_standings(self) -> Standings {
        self.ledger.standings.rated(self.stored.anchor.as_ref())
    }

    /// How many games [`MatchRunner::run`] has to play.
    pub fn games_due(&self) -> usize {
        self.due.len()
    }

    /// Plays the games that are due, telling `watch` of each, until `stop` is set. It sets `stop`
    /// itself on an error or a decided test. Games that are then under way do not count.
    pub fn run(
        &mut self,
        stop: &AtomicBool,
        watch: impl FnMut(MatchEvent) + Send,
    ) -> Result<(), MatchError> {
        let (plan, due) = (self.plan, std::mem::take(&mut self.due));
        let setup = &MatchSetup {
            plan,
            profiles: &self.profiles,
            files: &self.stored.files,
            openings: OpeningSchedule::new(plan, &self.stored.games),
            stop,
        };
        let next = AtomicUsize::new(0);
        let shared = Mutex::new((&mut self.ledger, watch));
        let lock = || shared.lock().expect("no worker panics");
        let workers = plan.workers().min(due.len());
        let work = &|place| {
            if plan.threads() == 1 {
                cores::take_own(place, workers);
            }
            let mut worker = GameWorker::new(setup);
            while let Some(fixture) = due.get(next.fetch_add(1, Ordering::Relaxed)) {
                let voided = |stall| lock().1(MatchEvent::Voided { game: fixture.number, stall });
                let result = worker.play(fixture, voided).transpose();
                let (ledger, watch) = &mut *lock();
                let Some(result) = result.filter(|_| !stop.load(Ordering::Relaxed)) else { break };
                ledger.failure = result.and_then(|game| ledger.enter(&game, watch)).err();
                if ledger.failure.is_some() || ledger.standings.verdict().is_some() {
                    stop.store(true, Ordering::Relaxed);
                    break;
                }
            }
            worker.dismiss();
        };
        thread::scope(|scope| {
            for place in 0..workers {
                scope.spawn(move || work(place));
            }
        });
        let is_cut_short = stop.load(Ordering::Relaxed) && self.tallies().verdict().is_none();
        self.ledger
            .failure
            .take()
            .or(is_cut_short.then_some(MatchError::Interrupted))
            .map_or(Ok(()), Err)
    }
}

impl GameLedger<'_> {
    fn enter(
        &mut self,
        game: &PlayedGame,
        watch: &mut impl FnMut(MatchEvent),
    ) -> Result<(), MatchError> {
        self.folder.as_mut().map(|folder| folder.save(game)).transpose()?;
        self.standings.add(0, &self.plan.conditions, game);
        self.standings.test(self.plan.sprt);
        watch(MatchEvent::Finished(game, &self.standings));
        match self.plan.strict && game.ending.is_fault() {
            true => Err(MatchError::Fault(game.to_string())),
            false => Ok(()),
        }
    }
}
