//! The engine as a child process, and positions as commands.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use wuzi::engine::{Engine, Level, Limits, Settings};
use wuzi::game::{Game, Point, Rule, Size, parse_pos};

/// Only tells a hang from a busy machine. Nothing here measures time.
const PATIENCE: Duration = Duration::from_secs(60);

/// A short search that is always the same.
pub const SHORT: &[&str] = &["--nodes", "3000"];
/// A search that outlasts [`PATIENCE`] unless something ends it.
pub const ENDLESS: &[&str] = &["--turn", "1h"];
/// A position in which nothing is forced.
pub const QUIET: &str = "h8k11d12";

pub fn executable(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-wuzi"));
    command.args(args).env_remove("RUST_LOG");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// A running engine.
pub struct Brain {
    pub child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
    line_end: &'static str,
}

impl Brain {
    pub fn new(args: &[&str]) -> Self {
        Self::run(executable(args))
    }

    /// An engine that has answered `START 15`.
    pub fn started(args: &[&str]) -> Self {
        let mut brain = Self::new(args);
        assert_eq!(brain.ask("START 15"), "OK");
        brain
    }

    pub fn run(mut command: Command) -> Self {
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { input: child.stdin.take(), child, lines, line_end: "\n" }
    }

    pub fn with_crlf(mut self) -> Self {
        self.line_end = "\r\n";
        self
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Sends a transcript in one write.
    pub fn send(&mut self, transcript: &str) {
        self.write((transcript.replace(" | ", self.line_end) + self.line_end).as_bytes());
    }

    fn next_line(&self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine is silent"),
            line => line.ok(),
        }
    }

    pub fn line(&self) -> String {
        self.next_line().expect("the engine has ended")
    }

    /// The messages that come next, and the reply after them.
    pub fn messages_and_reply(&self) -> (Vec<String>, String) {
        let mut messages = Vec::new();
        loop {
            match self.line() {
                line if is_message(&line) => messages.push(line),
                reply => return (messages, reply),
            }
        }
    }

    pub fn reply(&self) -> String {
        self.messages_and_reply().1
    }

    pub fn ask(&mut self, transcript: &str) -> String {
        self.send(transcript);
        self.reply()
    }

    pub fn ask_move(&mut self, transcript: &str) -> Point {
        point(&self.ask(transcript))
    }

    /// Closes the input, and gives the rest of the output. The exit must be clean and silent.
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        let rest = std::iter::from_fn(|| self.next_line()).collect();
        let mut errors = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert_eq!(errors, "");
        assert!(self.child.wait().unwrap().success());
        rest
    }

    /// Ends the engine, which must owe nothing more.
    pub fn end(mut self) {
        self.send("END");
        assert_eq!(self.finish(), [""; 0]);
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        // It has already gone, unless the test failed.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn is_message(line: &str) -> bool {
    line.starts_with("MESSAGE ") || line.starts_with("INFO ")
}

/// All that a script prints.
pub fn output(args: &[&str], transcript: &str) -> Vec<String> {
    let mut brain = Brain::new(args);
    brain.send(transcript);
    brain.finish()
}

/// All that a script prints, without its messages.
pub fn replies(args: &[&str], transcript: &str) -> Vec<String> {
    output(args, transcript).into_iter().filter(|line| !is_message(line)).collect()
}

/// The word after `key` in a message about a search.
pub fn field<'a>(message: &'a str, key: &str) -> &'a str {
    let value = message.split(' ').skip_while(|&word| word != key).nth(1);
    value.unwrap_or_else(|| panic!("no {key} in {message:?}"))
}

/// The number after `key`, or the first of a pair such as `12-14`.
pub fn count(message: &str, key: &str) -> u64 {
    field(message, key).split('-').next().unwrap().parse().unwrap()
}

/// A move, which must be written exactly as `7,7`.
pub fn point(reply: &str) -> Point {
    let numbers = reply.split_once(',').and_then(|(x, y)| Some((x.parse().ok()?, y.parse().ok()?)));
    let (x, y) = numbers.unwrap_or_else(|| panic!("{reply:?} is not a move"));
    Point::new(x, y)
}

pub fn xy(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

pub fn points(pos: &str) -> Vec<Point> {
    parse_pos(pos).unwrap()
}

pub fn game(rule: Rule, pos: &str) -> Game {
    Game::from_pos(rule, Size::default(), pos).unwrap()
}

/// A block such as `BOARD` for these moves, with the side to move as 1.
pub fn block(name: &str, moves: &[Point]) -> String {
    let line = |(index, &point)| format!("{},{} | ", xy(point), 1 + (moves.len() - index) % 2);
    format!("{name} | {}DONE", moves.iter().enumerate().map(line).collect::<String>())
}

pub fn board(pos: &str) -> String {
    block("BOARD", &points(pos))
}

pub fn yxboard(pos: &str) -> String {
    block("yxboard", &points(pos))
}

/// Plays `rounds` moves of the classic scorer by `TURN`, each after the lines of `before`, and
/// referees the answers.
pub fn play_on(brain: &mut Brain, game: &mut Game, before: &str, rounds: usize) {
    let mut opponent = Engine::new(Settings { level: Level::Classic, ..Settings::default() });
    for _ in 0..rounds {
        if game.outcome().is_some() {
            return;
        }
        let theirs = opponent.think(game.position(), Limits::depth(1)).unwrap().best_move();
        game.play(theirs).unwrap();
        if game.outcome().is_none() {
            game.play(brain.ask_move(&format!("{before} | TURN {}", xy(theirs)))).unwrap();
        }
    }
}
