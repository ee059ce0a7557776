//! A scripted engine. It is this test program, run again with a script among its arguments.
//!
//! A script is words of the form `key=value`:
//! - `name`: what it answers to ABOUT.
//! - `moves`: the points that it plays while they are free. After them it plays at random, but
//!   always alike in one position.
//! - `nap`: the milliseconds that it takes for a move.
//! - `three` and `five`: its answers to so many stones of Swap2, with `_` for a space.
//! - `say`: its answer to every request for a move, with `_` for a space.
//! - `restart`: its answer to RESTART in place of OK, or `exit`, or `nothing`.
//! - `diary`: a file that it writes at each move.
//! - `status`: the exit status with which it leaves an orphan.
//! - `flaw`: what it does wrong.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::time::{Duration, Instant};
use std::{env, fs, process, thread};

use itertools::Itertools;
use wuzi::game::parse_pos;
use wuzi_protocol::{Command, Commands, Coord};

const ARGUMENTS: [&str; 4] = ["--ignored", "--exact", "--nocapture", "stand_in::engine"];

/// The command line of a stand-in. The test harness takes the script for more names of tests.
pub fn command(script: &str) -> String {
    let program = env::current_exe().unwrap();
    format!("{} {} {script}", shell_words::quote(program.to_str().unwrap()), ARGUMENTS.join(" "))
}

#[test]
#[ignore = "not a test: the other tests run it as an engine"]
fn engine() {
    let field = |word: String| word.split_once('=').map(|(k, v)| (k.to_owned(), v.to_owned()));
    let script: HashMap<String, String> = env::args().filter_map(field).collect();
    if script.contains_key("name") {
        // The harness may have left a line unfinished.
        println!();
        let mut engine = StandIn { script, board: (0, 0), stones: BTreeSet::new() };
        Commands::new(io::stdin().lock()).for_each(|line| engine.obey(line.unwrap().unwrap()));
        process::exit(0);
    }
}

struct StandIn {
    script: HashMap<String, String>,
    board: (i64, i64),
    stones: BTreeSet<(i64, i64)>,
}

impl StandIn {
    fn get(&self, key: &str) -> &str {
        self.script.get(key).map_or("", String::as_str)
    }

    fn obey(&mut self, command: Command) {
        match (command, self.get("flaw")) {
            (_, "broken") => fail("weights not found"),
            (Command::About, "shy") => {}
            (Command::About, "touchy") => fail("what is ABOUT?"),
            (Command::About, _) => println!("name=\"{}\", version=\"1\"", self.get("name")),
            (Command::Start(_), "mute") => {}
            (Command::Start(_), "picky") => println!("ERROR only size 20"),
            (Command::Start(_), "template") if self.board.0 > 0 => println!("OK"),
            (Command::RectStart(..), "square") => println!("UNKNOWN"),
            (Command::Info(_), "pedant") => println!("UNKNOWN info"),
            (Command::Restart, _) => match self.get("restart") {
                "" => self.start(self.board.0, self.board.1),
                "exit" => process::exit(0),
                "nothing" => {}
                answer => println!("{}", answer.replace('_', " ")),
            },
            (Command::Start(side), _) => self.start(side, side),
            (Command::RectStart(width, height), _) => self.start(width, height),
            (Command::Begin, _) => self.answer([]),
            (Command::Turn(at), _) => self.answer([at]),
            (Command::Board(stones), _) => self.answer(stones.iter().map(|stone| stone.at)),
            (Command::Play(at), _) => println!("{at}"),
            (Command::Swap2Board(stones), _) => match stones.len() {
                0 => println!("0,0 3,3 6,0"),
                3 => println!("{}", self.get("three").replace('_', " ")),
                _ => println!("{}", self.get("five").replace('_', " ")),
            },
            (Command::End, _) => process::exit(0),
            _ => {}
        }
    }

    fn start(&mut self, width: i64, height: i64) {
        self.board = (width, height);
        self.stones.clear();
        self.say("OK");
    }

    fn say(&self, line: &str) {
        let end = match self.get("flaw") {
            "cr" => "\r",
            "unended" if line != "OK" => "",
            _ => "\n",
        };
        print!("{line}{end}");
        io::stdout().flush().unwrap();
    }

    fn answer(&mut self, stones: impl IntoIterator<Item = Coord>) {
        self.stones.extend(stones.into_iter().map(|at| (at.x, at.y)));
        thread::sleep(Duration::from_millis(self.get("nap").parse().unwrap_or(0)));
        let (x, y) = self.choose();
        if let Some(diary) = self.script.get("diary") {
            fs::write(diary, format!("{} {x} {y}", process::id())).unwrap();
        }
        match self.get("flaw") {
            _ if self.script.contains_key("say") => self.say(&self.get("say").replace('_', " ")),
            "orphan" => leave_an_orphan(self.get("status").parse().unwrap()),
            "dogged" => {
                println!("ERROR no book, so I think");
                let began = Instant::now();
                while began.elapsed() < Duration::from_millis(600) {}
                println!("{x},{y}");
            }
            "gated" => {
                fs::write("waiting", "").unwrap();
                crate::wait_until(|| fs::exists("gate").unwrap());
                println!("{x},{y}");
            }
            "crash" => fail("out of cheese"),
            "hang" => hang(),
            "family" => start_a_child_and_hang(),
            "flood" => (0..u64::MAX).for_each(|line| println!("MESSAGE {line:200}")),
            "endless" => (0..u64::MAX).for_each(|word| print!("{word:200}")),
            "taken" => {
                println!("{}", self.stones.iter().map(|(x, y)| format!("{x},{y}")).join("\n"))
            }
            "outside" => println!("{x},-1"),
            "double" => println!("{x},{y} {x},{y}"),
            "suggest" => println!("SUGGEST {x},{y}"),
            "noisy" => {
                eprintln!("0,0");
                let noise = b"\xff\xfe\x00\x1b[2J\n\nOK\nERROR no matter\n";
                let lines = [noise, format!(" {x}, {y} \r\n").as_bytes()].concat();
                io::stdout().write_all(&lines).unwrap();
            }
            _ => self.say(&format!("{x},{y}")),
        }
        self.stones.insert((x, y));
    }

    fn choose(&self) -> (i64, i64) {
        let is_free = |point: &(i64, i64)| !self.stones.contains(point);
        let scripted = parse_pos(self.get("moves")).unwrap();
        let mut scripted = scripted.iter().map(|point| (point.x() as i64, point.y() as i64));
        scripted.find(is_free).unwrap_or_else(|| {
            let free = (0..self.board.0).cartesian_product(0..self.board.1).filter(is_free);
            let hasher = BuildHasherDefault::<DefaultHasher>::default();
            let seed = hasher.hash_one((self.get("name"), &self.stones));
            fastrand::Rng::with_seed(seed).choice(free.collect_vec()).unwrap()
        })
    }
}

fn fail(last_words: &str) -> ! {
    eprintln!("{last_words}");
    process::exit(3)
}

/// Long enough to pass for ever, and short enough to leave nothing behind a failed test.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(60));
    process::exit(0)
}

/// Ends while a child holds standard output open.
fn leave_an_orphan(status: i32) -> ! {
    process::Command::new("sleep").arg("60").spawn().unwrap();
    process::exit(status)
}

/// Leaves the two process ids in the file `pids`.
fn start_a_child_and_hang() {
    let mut child = process::Command::new("sleep").arg("60").spawn().unwrap();
    fs::write("pids", format!("{} {}\n", process::id(), child.id())).unwrap();
    child.wait().unwrap();
}
