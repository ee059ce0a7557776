//! A game in the terminal: what each command does, and what is said about it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, ensure};
use itertools::Itertools;

use super::board;
use super::command::{HELP, PlayerCommand};
use super::saving::GameSaver;
use crate::cli::tools::output::{self, LiveDisplay};
use crate::engine::{Engine, Goal, Limits, Request};
use crate::game::{Colour, Game, HasPoints, IllegalMove, Move, Outcome};
use crate::record::{Assumed, GameResult, Record};

const HINTS: usize = 3;

/// Whose moves are typed.
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum HumanSide {
    #[default]
    Black,
    White,
    /// Two people play each other
    Both,
    /// The engine plays itself
    Neither,
}

impl HumanSide {
    fn only(colour: Colour) -> Self {
        [Self::Black, Self::White][colour]
    }

    fn plays(self, colour: Colour) -> bool {
        self == Self::Both || self == Self::only(colour)
    }
}

/// A game between whoever types and the engine.
pub struct TerminalGame {
    /// The game as it was given, whose variations and comments are saved with the moves.
    opened: Record,
    saver: GameSaver,
    game: Game,
    resigned: Option<Colour>,
    human: HumanSide,
    engine: Engine,
    limits: Limits,
    stop: Arc<AtomicBool>,
    /// Whether a person is waiting while the engine thinks.
    is_watched: bool,
    drawn: Option<Game>,
}

impl TerminalGame {
    pub fn new(
        opened: Record,
        files: Vec<PathBuf>,
        human: HumanSide,
        engine: Engine,
        limits: Limits,
    ) -> Self {
        Self {
            game: opened.game(),
            saver: GameSaver::new(&opened, files),
            opened,
            resigned: None,
            human,
            engine,
            limits,
            stop: Arc::default(),
            is_watched: false,
            drawn: None,
        }
    }

    /// Has the board shown while the engine thinks.
    pub fn watch(&mut self) {
        self.is_watched = true;
    }

    /// What makes the engine answer at once.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.stop)
    }

    /// Says who plays what, and lets the engine move if it is its turn.
    pub fn begin(&mut self) -> anyhow::Result<()> {
        let [black, white] = self.players();
        say(format!("{black} (Black) - {white} (White), {}", self.opened.setting()))?;
        if self.opened.result.is_some() && !self.is_over() {
            say(format!("Playing on from a game that had ended. {}", self.opened.title()))?;
        }
        if self.is_watched {
            say("Type a move such as h8, or undo, hint, save FILE, help or quit.")?;
        }
        self.let_engine_move()
    }

    pub fn obey(&mut self, command: PlayerCommand) -> anyhow::Result<()> {
        match command {
            PlayerCommand::Moves(moves) => moves.into_iter().try_for_each(|played| {
                self.play(self.named(played))?;
                self.let_engine_move()
            }),
            PlayerCommand::Undo(turns) => (0..turns).try_for_each(|_| self.undo()),
            PlayerCommand::Hint => self.hint(),
            PlayerCommand::Go => {
                self.check_unfinished()?;
                if self.human != HumanSide::Neither {
                    self.human = HumanSide::only(!self.to_move());
                }
                self.let_engine_move()
            }
            PlayerCommand::Level(level) => {
                self.engine.settings.level = level;
                say(format!("The engine now plays at level {level}"))
            }
            PlayerCommand::Save { path, may_replace } => {
                self.saver.save(&self.record(), &path, may_replace)?;
                say(format!("Saved {}", path.display()))
            }
            PlayerCommand::ListMoves => self.sum_up(),
            PlayerCommand::Board => self.draw(),
            PlayerCommand::Resign => {
                self.check_unfinished()?;
                (self.resigned, self.drawn) = (Some(self.to_move()), None);
                say(format!("{} resigns", self.to_move()))
            }
            PlayerCommand::New => {
                self.sum_up()?;
                self.saver.begin_new_game();
                (self.game, self.resigned, self.drawn) = (self.opened.game(), None, None);
                // Or the same moves would get the same replies in every game.
                self.engine.settings.seed = self.engine.settings.seed.map(|it| it.wrapping_add(1));
                self.begin()
            }
            PlayerCommand::Help => output::write(None, HELP),
            PlayerCommand::Quit => Ok(()),
        }
    }

    fn to_move(&self) -> Colour {
        self.game.position().to_move()
    }

    /// Turns places into the names that the player sees, and typed names into places.
    fn named<T: HasPoints>(&self, value: T) -> T {
        self.opened.naming().translate(value)
    }

    fn list(&self, moves: &[Move]) -> String {
        moves.iter().map(|&played| self.named(played)).join(" ")
    }

    fn is_over(&self) -> bool {
        self.game.outcome().is_some() || self.resigned.is_some()
    }

    fn check_unfinished(&self) -> anyhow::Result<()> {
        ensure!(!self.is_over(), "the game is over: undo, save, new or quit");
        Ok(())
    }

    fn play(&mut self, played: Move) -> anyhow::Result<()> {
        let mover = self.to_move();
        ensure!(self.resigned.is_none(), self.named(IllegalMove::GameOver(played)));
        self.game.play_move(played).map_err(|fault| self.named(fault))?;
        say(format!("{}. {mover} {}", self.game.moves().len(), self.named(played)))
    }

    /// Plays until a person is to move. Ctrl-C also pauses a game of the engine against itself.
    fn let_engine_move(&mut self) -> anyhow::Result<()> {
        self.stop.store(false, Ordering::Relaxed);
        while !self.is_over()
            && !self.human.plays(self.to_move())
            && !self.stop.load(Ordering::Relaxed)
        {
            let waiting = self.show_thinking();
            let (position, request) = (self.game.position(), self.limits.into());
            let analysis = self.engine.search(position, &request, &self.stop, &mut |_| {})?;
            drop(waiting);
            self.play(analysis.best_move().into())?;
        }
        Ok(())
    }

    /// Shows the board until the result is dropped.
    fn show_thinking(&self) -> LiveDisplay {
        let mut live = LiveDisplay::new();
        if self.is_watched {
            let line = "Thinking. Ctrl-C answers now. ";
            let whole = board::draw(&self.game, self.opened.rows, &[]) + line;
            live.show(if live.fits(&whole) { &whole } else { line });
        }
        live
    }

    /// Goes back to the last turn at which a person chose a move, or takes back a resignation.
    fn undo(&mut self) -> anyhow::Result<()> {
        if self.resigned.take().is_some() {
            self.drawn = None;
            return say("Took back the resignation");
        }
        let mut earlier = self.game.clone();
        let is_typed = |colour| self.human.plays(colour) || self.human == HumanSide::Neither;
        loop {
            earlier.undo().context("you have no move to take back")?;
            if is_typed(earlier.position().to_move()) {
                break;
            }
        }
        let undone = self.list(&self.game.moves()[earlier.moves().len()..]);
        self.game = earlier;
        say(format!("Took back {undone}"))
    }

    fn hint(&mut self) -> anyhow::Result<()> {
        self.check_unfinished()?;
        self.stop.store(false, Ordering::Relaxed);
        let request = Request { goal: Goal::Analyse, lines: HINTS, ..self.limits.into() };
        let waiting = self.show_thinking();
        let report = self.engine.analyze_quietly(self.game.position(), &request, &self.stop)?;
        drop(waiting);
        if self.is_watched {
            let points = report.lines.iter().map(|line| line.point).collect_vec();
            output::write(None, &board::draw(&self.game, self.opened.rows, &points))?;
        }
        (1..).zip(&report.lines).try_for_each(|(rank, line)| {
            let chance = format!("{:.0}% for {}", 100.0 * line.score.win_rate(), report.to_move);
            let notes = [chance].into_iter().chain(line.reasons.iter().map(ToString::to_string));
            say(format!("Hint {rank}: {} ({})", self.named(line.point), notes.format(", ")))
        })
    }

    fn record(&self) -> Record {
        // The game was played under this rule and size, whoever chose them.
        let mut record = Record { assumed: Assumed::default(), ..self.opened.clone() };
        if record.players.iter().all(String::is_empty) {
            record.players = self.players();
        }
        if self.game != self.opened.game() {
            record.set_main_line(&self.game);
            record.set_result(self.game.outcome().map(GameResult::from), "");
        }
        if let Some(loser) = self.resigned {
            record.set_result(Some(GameResult::Win(!loser)), "resignation");
        }
        record
    }

    fn players(&self) -> [String; 2] {
        let engine = format!("Wuzi level {}", self.engine.settings.level);
        Colour::ALL.map(|side| if self.human.plays(side) { "Player" } else { &engine }.to_owned())
    }

    pub fn prompt(&self) -> String {
        if self.is_over() { "> ".to_owned() } else { format!("{}> ", self.to_move()) }
    }

    pub fn draw(&mut self) -> anyhow::Result<()> {
        self.drawn = Some(self.game.clone());
        output::write(None, &board::draw(&self.game, self.opened.rows, &[]))
    }

    /// Draws the board, with the result if there is one, unless that is on the screen already.
    pub fn draw_if_changed(&mut self) -> anyhow::Result<()> {
        if self.drawn.as_ref() == Some(&self.game) {
            return Ok(());
        }
        self.draw()?;
        if self.is_over() {
            say(self.state() + ". Type undo, save FILE, new or quit.")
        } else {
            Ok(())
        }
    }

    /// Prints the moves, from which the game can be taken up again, and the result.
    pub fn sum_up(&self) -> anyhow::Result<()> {
        if !self.game.moves().is_empty() {
            say(format!("Moves: {}", self.list(self.game.moves())))?;
        }
        say(self.state())
    }

    fn state(&self) -> String {
        match (self.resigned, self.game.outcome()) {
            (Some(loser), _) => format!("{} wins by resignation", !loser),
            (_, Some(Outcome::Five(winner, _))) => format!("{winner} wins"),
            (_, Some(Outcome::Foul(foul))) => format!("White wins by Black's {foul}"),
            (_, Some(Outcome::Draw)) => "Draw".to_owned(),
            (_, None) => format!("Unfinished: {} to move", self.to_move()),
        }
    }
}

fn say(line: impl AsRef<str>) -> anyhow::Result<()> {
    output::write(None, &format!("{}\n", line.as_ref()))
}
