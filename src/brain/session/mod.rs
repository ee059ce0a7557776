//! Carrying out commands. A refused one is answered once, and leaves the game as it was.

mod think;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::time::Instant;

use wuzi_protocol::yixin::Notice;
use wuzi_protocol::{About, BadCommand, Command, Coord, Reply};

use super::Options;
use super::board::{BadPoint, Board, point};
use super::config::{Config, MAX_HASH_SIZE, MAX_THREADS};
use super::inbox::Inbox;
use super::voice::Voice;
use crate::engine::{Engine, Goal, NoLegalMove, Score};
use crate::game::{BadSize, IllegalOpening, Point, Position, Size};

/// Why a command was not carried out.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("there is no board yet: send START first")]
    NoBoard,
    #[error("at least 1 line must be asked for, not {0}")]
    NoLines(i64),
    #[error("this step of Swap2 needs {wanted} stones on the board, not {found}")]
    WrongStep { wanted: usize, found: usize },
    #[error(transparent)]
    Command(#[from] BadCommand),
    #[error(transparent)]
    Size(#[from] BadSize),
    #[error(transparent)]
    Point(#[from] BadPoint),
    #[error(transparent)]
    Swap2(#[from] IllegalOpening),
    #[error(transparent)]
    Full(#[from] NoLegalMove),
    /// The one failure that ends the conversation.
    #[error(transparent)]
    Output(#[from] io::Error),
}

type Done = Result<(), Failure>;

/// One conversation with a manager.
pub struct Session<'a, W> {
    inbox: &'a Inbox,
    voice: Voice<W>,
    config: Config,
    engine: Engine,
    board: Option<Board>,
    /// The points of `YXBLOCK`. They may lie off the present board.
    blocked: BTreeSet<Point>,
    /// When the clock of the command in hand started.
    since: Instant,
    /// The position that our last move left, for as long as it is worth pondering.
    left_to_opponent: Option<Position>,
}

impl<'a, W: Write> Session<'a, W> {
    pub fn new(inbox: &'a Inbox, output: W, options: Options) -> Self {
        Self {
            inbox,
            voice: Voice::new(output, options.quiet),
            engine: Engine::new(options.settings.clone()),
            config: Config::new(options),
            board: None,
            blocked: BTreeSet::new(),
            since: Instant::now(),
            left_to_opponent: None,
        }
    }

    /// Answers until `END`.
    pub fn run(mut self) -> io::Result<()> {
        loop {
            self.ponder();
            let letter = self.inbox.take();
            if letter.command == Ok(Command::End) {
                return Ok(());
            }
            self.since = letter.since;
            match letter.command.map_err(Failure::from).and_then(|command| self.obey(command)) {
                Ok(()) => {}
                Err(Failure::Output(error)) => return Err(error),
                Err(Failure::Command(cause @ BadCommand::Unknown(_))) => {
                    self.voice.say(Reply::Unknown(cause.to_string()))?;
                }
                Err(cause) => self.voice.say(Reply::Error(cause.to_string()))?,
            }
        }
    }

    fn obey(&mut self, command: Command) -> Done {
        let rule = self.config.rule();
        match command {
            Command::Start(side) => self.start(Size::square(side)?)?,
            Command::RectStart(width, height) => self.start(Size::new(width, height)?)?,
            Command::Restart => self.start(self.size()?)?,
            Command::Begin => self.choose_move(self.board()?, Goal::Play, 1)?,
            Command::Turn(at) => self.choose_move(self.after(Board::turn, at)?, Goal::Play, 1)?,
            Command::Board(stones) => {
                self.choose_move(Board::to_play(rule, self.size()?, &stones)?, Goal::Play, 1)?;
            }
            Command::TakeBack(at) => self.settle(self.after(Board::take_back, at)?, Reply::Ok)?,
            Command::Play(at) => self.settle(self.after(Board::play, at)?, Reply::Move(at))?,
            Command::Info(info) => self.config.set(&info),
            Command::About => self.voice.say(about())?,
            Command::Swap2Board(stones) => self.swap2_board(&stones)?,
            Command::YxBoard(stones) => {
                self.board = Some(Board::to_look_at(rule, self.size()?, &stones)?);
            }
            Command::YxShowForbid => {
                let forbidden =
                    self.board()?.position().forbidden_points().map(Coord::from).collect();
                self.voice.say(Reply::Forbid(forbidden))?;
            }
            // The inbox has already stopped any search that was owed a move.
            Command::YxStop => self.left_to_opponent = None,
            Command::YxShowInfo => self.greet_yixin()?,
            Command::YxHashClear => self.engine.clear(),
            Command::YxNBest(lines @ ..=0) => return Err(Failure::NoLines(lines)),
            Command::YxNBest(lines) => self.analyse(lines.try_into().unwrap_or(usize::MAX))?,
            Command::YxSearchDefend => self.analyse(usize::MAX)?,
            Command::YxBlock(points) => self.blocked.extend(self.points(&points)?),
            Command::YxBlockUndo(points) => {
                let freed = self.points(&points)?;
                self.blocked.retain(|point| !freed.contains(point));
            }
            Command::YxBlockReset => self.blocked.clear(),
            Command::YxBalanceOne(score) => {
                self.choose_move(self.board()?, Goal::Balance(estimate(score)), 1)?;
            }
            Command::YxBalanceTwo(score) => self.balance_two(estimate(score))?,
            Command::YxSwap2Step(step) => self.swap2_step(step)?,
            Command::YxOther(name) => self.voice.remark(format!("{name} is not supported"))?,
            Command::YxDatabase(_) | Command::End => {}
        }
        Ok(())
    }

    fn start(&mut self, size: Size) -> Done {
        self.config.time.new_game();
        self.settle(Board::new(self.config.rule(), size), Reply::Ok)
    }

    fn greet_yixin(&mut self) -> io::Result<()> {
        self.config.is_yixin = true;
        self.voice.say(Notice::MaxThreads(MAX_THREADS))?;
        self.voice.say(Notice::MaxHashSize(MAX_HASH_SIZE))
    }

    fn size(&self) -> Result<Size, Failure> {
        self.board.as_ref().map(Board::size).ok_or(Failure::NoBoard)
    }

    /// A copy of the board under the rule now in force. It counts only once it is settled.
    fn board(&self) -> Result<Board, Failure> {
        let mut board = self.board.clone().ok_or(Failure::NoBoard)?;
        board.set_rule(self.config.rule());
        Ok(board)
    }

    /// Such a copy, with one change.
    fn after(
        &self,
        change: fn(&mut Board, Coord) -> Result<(), BadPoint>,
        at: Coord,
    ) -> Result<Board, Failure> {
        let mut board = self.board()?;
        change(&mut board, at)?;
        Ok(board)
    }

    /// Makes `board` the game, and answers.
    fn settle(&mut self, board: Board, reply: Reply) -> Done {
        self.board = Some(board);
        Ok(self.voice.say(reply)?)
    }

    fn points(&self, coords: &[Coord]) -> Result<Vec<Point>, Failure> {
        let size = self.size()?;
        Ok(coords.iter().map(|&at| point(size, at)).collect::<Result<_, _>>()?)
    }
}

fn about() -> Reply {
    let fields = [("name", "Wuzi"), ("version", env!("CARGO_PKG_VERSION"))];
    Reply::About(About(fields.map(|(key, value)| (key.to_owned(), value.to_owned())).into()))
}

/// The nearest score that is not a forced result.
fn estimate(score: i64) -> Score {
    let most = i64::from(Score::MAX_ESTIMATE.0);
    Score(score.clamp(-most, most) as i32)
}
