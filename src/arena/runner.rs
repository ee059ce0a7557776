//! Running a match: several games at once, each saved and counted as it ends.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use super::book::Book;
use super::folder::Folder;
use super::introduce::introduce;
use super::plan::Fixture;
use super::player::Player;
use super::referee::Referee;
use super::transcript::Transcript;
use super::{Error, Match, Plan, Played, Standings, cores};

/// Plays a match to its end, in silence.
pub fn play(plan: &Plan) -> Result<Standings, Error> {
    let stop = AtomicBool::new(false);
    let mut arena = Arena::open(plan, &stop)?;
    arena.run(&stop, |_, _| {})?;
    Ok(arena.ledger.standings)
}

/// A match whose engines have been tried, and whose folder is open.
pub struct Arena<'a> {
    plan: &'a Plan,
    /// The games of earlier runs.
    earlier: Match,
    ledger: Ledger,
    due: Vec<Fixture>,
}

/// Where finished games go.
struct Ledger {
    folder: Option<Folder>,
    standings: Standings,
    failure: Option<Error>,
}

impl<'a> Arena<'a> {
    /// Checks the plan and the engines, and takes up the games that its folder holds.
    pub fn open(plan: &'a Plan, stop: &AtomicBool) -> Result<Self, Error> {
        plan.check()?;
        let (folder, earlier) = match &plan.out {
            Some(dir) => Folder::open(dir, &plan.conditions, || introduce(plan, stop))
                .map(|(folder, earlier)| (Some(folder), earlier))?,
            None => (None, Match::new(plan.conditions.clone(), introduce(plan, stop)?)),
        };
        let mut standings = Standings::new(&earlier.names, plan.sprt);
        earlier.games.iter().for_each(|game| standings.add(0, game));
        standings.test();

        let done: HashSet<usize> = earlier.games.iter().map(|game| game.number).collect();
        let mut due = plan.fixtures();
        due.retain(|fixture| !done.contains(&fixture.number) && !standings.is_decided());
        Ok(Self { plan, earlier, ledger: Ledger { folder, standings, failure: None }, due })
    }

    /// The result so far.
    pub fn standings(&self) -> &Standings {
        &self.ledger.standings
    }

    /// How many games [`Arena::run`] has to play.
    pub fn games_due(&self) -> usize {
        self.due.len()
    }

    /// Plays the games that are due, telling `progress` of each, until `stop` is set. It sets
    /// `stop` itself on an error or a decided test. Games that are then under way do not count.
    pub fn run(
        &mut self,
        stop: &AtomicBool,
        progress: impl FnMut(&Played, &Standings) + Send,
    ) -> Result<(), Error> {
        let (plan, due) = (self.plan, std::mem::take(&mut self.due));
        let book = Book::new(&plan.conditions, plan.games.div_ceil(2), &self.earlier.games);
        let names = &self.earlier.names;
        let next = AtomicUsize::new(0);
        let desk = Mutex::new((&mut self.ledger, progress));
        let workers = plan.workers().min(due.len());
        let work = &|place| {
            if plan.threads() == 1 {
                cores::take_own(place, workers);
            }
            let mut worker = Worker { plan, names, book: &book, stop, players: Vec::new() };
            while let Some(fixture) = due.get(next.fetch_add(1, Ordering::Relaxed)) {
                let result = worker.play(fixture).transpose();
                let (ledger, progress) = &mut *desk.lock().expect("no worker panics");
                let Some(result) = result.filter(|_| !stop.load(Ordering::Relaxed)) else { break };
                let entered = result.and_then(|game| ledger.enter(&game, plan.strict, progress));
                ledger.failure = entered.err();
                if ledger.failure.is_some() || ledger.standings.is_decided() {
                    stop.store(true, Ordering::Relaxed);
                    break;
                }
            }
            worker.players.into_iter().for_each(Player::dismiss);
        };
        thread::scope(|scope| {
            for place in 0..workers {
                scope.spawn(move || work(place));
            }
        });
        match self.ledger.failure.take() {
            Some(error) => Err(error),
            None if stop.load(Ordering::Relaxed) && !self.standings().is_decided() => {
                Err(Error::Interrupted)
            }
            None => Ok(()),
        }
    }
}

impl Ledger {
    fn enter(
        &mut self,
        game: &Played,
        strict: bool,
        progress: &mut impl FnMut(&Played, &Standings),
    ) -> Result<(), Error> {
        self.folder.as_mut().map(|folder| folder.save(game)).transpose()?;
        self.standings.add(0, game);
        self.standings.test();
        progress(game, &self.standings);
        if strict && game.ending.is_fault() { Err(Error::Fault(game.to_string())) } else { Ok(()) }
    }
}

/// Plays one game after another, keeping its two engines running while they are needed.
struct Worker<'a> {
    plan: &'a Plan,
    names: &'a [String],
    book: &'a Book<'a>,
    stop: &'a AtomicBool,
    players: Vec<Player<'a>>,
}

impl Worker<'_> {
    fn play(&mut self, fixture: &Fixture) -> Result<Option<Played>, Error> {
        if self.stop.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let opening = self.book.opening(fixture.round);
        self.seat(fixture.engines)?;
        let [black, white] = &mut self.players[..] else { unreachable!("two were seated") };
        let log = self.plan.log.as_deref();
        let mut log = Transcript::open(log, &format!("game-{}", fixture.number))?;
        let referee = Referee::new(&self.plan.conditions, [black, white], opening);
        let game = referee.play(fixture.number, &mut log);
        match &game {
            // Whatever state a fault leaves an engine in, its next game gets a new process.
            Some(game) if game.ending.is_fault() => {
                self.players.retain(|player| game.winner.as_deref() == Some(player.name));
            }
            Some(_) => {}
            None => self.players.clear(),
        }
        log.close()?;
        Ok(game)
    }

    fn seat(&mut self, engines: [usize; 2]) -> Result<(), Error> {
        let wanted = engines.map(|index| self.names[index].as_str());
        self.players
            .extract_if(.., |player| player.entrant.fresh || !wanted.contains(&player.name))
            .for_each(Player::dismiss);
        for (index, name) in engines.into_iter().zip(wanted) {
            if self.players.iter().all(|player| player.name != name) {
                self.players.push(Player::launch(
                    &self.plan.conditions.engines[index],
                    name,
                    self.stop,
                )?);
            }
        }
        self.players.sort_by_key(|player| player.name != wanted[0]);
        Ok(())
    }
}
