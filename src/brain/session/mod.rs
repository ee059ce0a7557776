//! Carrying out commands. A refused one is answered once, and leaves the game as it was.

mod think;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::time::Instant;

use wuzi_protocol::yixin::Notice;
use wuzi_protocol::{About, BadCommand, Command, Coord, Reply};

use super::ProtocolOptions;
use super::board::{BadCoord, ProtocolBoard, point};
use super::config::{MAX_HASH_SIZE, MAX_THREADS, ProtocolConfig};
use super::output::ReplyWriter;
use super::queue::CommandQueue;
use super::weights::{GivenWeights, UnusedWeights};
use crate::engine::{Engine, NoLegalMove, Score};
use crate::game::{BadSize, IllegalOpening, Point, Position, Size};

/// Why a command was not carried out.
#[derive(Debug, thiserror::Error)]
enum CommandError {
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
    Point(#[from] BadCoord),
    #[error(transparent)]
    Swap2(#[from] IllegalOpening),
    #[error(transparent)]
    Full(#[from] NoLegalMove),
    #[error(transparent)]
    Weights(#[from] UnusedWeights),
    /// The one failure that ends the conversation.
    #[error(transparent)]
    Output(#[from] io::Error),
}

type CommandResult = Result<(), CommandError>;

/// One conversation with a manager.
pub struct ProtocolSession<'a, W> {
    queue: &'a CommandQueue,
    output: ReplyWriter<W>,
    config: ProtocolConfig,
    engine: Engine,
    weights: GivenWeights,
    board: Option<ProtocolBoard>,
    /// The points of `YXBLOCK`. They may lie off the present board.
    blocked: BTreeSet<Point>,
    /// When the clock of the command in hand started.
    since: Instant,
    /// The position that our last move left, for as long as it is worth pondering.
    ponder_position: Option<Position>,
}

impl<'a, W: Write> ProtocolSession<'a, W> {
    pub fn new(queue: &'a CommandQueue, output: W, options: ProtocolOptions) -> Self {
        Self {
            queue,
            output: ReplyWriter::new(output, options.quiet),
            engine: Engine::new(options.settings.clone()),
            weights: GivenWeights::new(&options),
            config: ProtocolConfig::new(options),
            board: None,
            blocked: BTreeSet::new(),
            since: Instant::now(),
            ponder_position: None,
        }
    }

    /// Answers until `END`.
    pub fn run(mut self) -> io::Result<()> {
        loop {
            self.ponder();
            let queued = self.queue.take();
            if queued.command == Ok(Command::End) {
                return Ok(());
            }
            self.since = queued.since;
            match queued
                .command
                .map_err(CommandError::from)
                .and_then(|command| self.execute(command))
            {
                Ok(()) => {}
                Err(CommandError::Output(error)) => return Err(error),
                Err(CommandError::Command(cause @ BadCommand::Unknown(_))) => {
                    self.output.send(Reply::Unknown(cause.to_string()))?;
                }
                Err(cause) => self.output.send(Reply::Error(cause.to_string()))?,
            }
        }
    }

    fn execute(&mut self, command: Command) -> CommandResult {
        let rule = self.config.rule();
        match command {
            Command::Start(side) => self.start(Size::square(side)?)?,
            Command::RectStart(width, height) => self.start(Size::new(width, height)?)?,
            Command::Restart => self.start(self.size()?)?,
            Command::Begin => self.play(self.board()?)?,
            Command::Turn(at) => self.play(self.after(ProtocolBoard::turn, at)?)?,
            Command::Board(stones) => {
                self.play(ProtocolBoard::to_play(rule, self.size()?, &stones)?)?
            }
            Command::TakeBack(at) => {
                self.commit(self.after(ProtocolBoard::take_back, at)?, Reply::Ok)?
            }
            Command::Play(at) => {
                self.commit(self.after(ProtocolBoard::play, at)?, Reply::Move(at))?
            }
            Command::Info(info) => self.config.set(&info),
            Command::About => self.output.send(about())?,
            Command::Swap2Board(stones) => self.swap2_board(&stones)?,
            Command::YxBoard(stones) => {
                self.board = Some(ProtocolBoard::to_look_at(rule, self.size()?, &stones)?);
            }
            Command::YxShowForbid => {
                let forbidden =
                    self.board()?.position().forbidden_points().map(Coord::from).collect();
                self.output.send(Reply::Forbid(forbidden))?;
            }
            // The queue has already stopped any search that was owed a move.
            Command::YxStop => self.ponder_position = None,
            Command::YxShowInfo => self.greet_yixin()?,
            Command::YxHashClear => self.engine.clear(),
            Command::YxNBest(lines @ ..=0) => return Err(CommandError::NoLines(lines)),
            Command::YxNBest(lines) => self.best_lines(lines.try_into().unwrap_or(usize::MAX))?,
            Command::YxSearchDefend => self.all_defences()?,
            Command::YxBlock(points) => self.blocked.extend(self.points(&points)?),
            Command::YxBlockUndo(points) => {
                let freed = self.points(&points)?;
                self.blocked.retain(|point| !freed.contains(point));
            }
            Command::YxBlockReset => self.blocked.clear(),
            Command::YxBalanceOne(score) => self.balance_one(estimate(score))?,
            Command::YxBalanceTwo(score) => self.balance_two(estimate(score))?,
            Command::YxSwap2Step(step) => self.swap2_step(step)?,
            Command::YxOther(name) => self.output.message(format!("{name} is not supported"))?,
            Command::YxDatabase(_) | Command::End => {}
        }
        Ok(())
    }

    fn start(&mut self, size: Size) -> CommandResult {
        self.config.time.new_game();
        self.commit(ProtocolBoard::new(self.config.rule(), size), Reply::Ok)
    }

    fn greet_yixin(&mut self) -> io::Result<()> {
        self.config.is_yixin = true;
        self.output.send(Notice::MaxThreads(MAX_THREADS))?;
        self.output.send(Notice::MaxHashSize(MAX_HASH_SIZE))
    }

    fn size(&self) -> Result<Size, CommandError> {
        self.board.as_ref().map(ProtocolBoard::size).ok_or(CommandError::NoBoard)
    }

    /// A copy of the board under the rule now in force. It counts only once committed.
    fn board(&self) -> Result<ProtocolBoard, CommandError> {
        let mut board = self.board.clone().ok_or(CommandError::NoBoard)?;
        board.set_rule(self.config.rule());
        Ok(board)
    }

    /// A copy of the board, with one change.
    fn after(
        &self,
        change: fn(&mut ProtocolBoard, Coord) -> Result<(), BadCoord>,
        at: Coord,
    ) -> Result<ProtocolBoard, CommandError> {
        let mut board = self.board()?;
        change(&mut board, at)?;
        Ok(board)
    }

    /// Makes `board` the game, and answers.
    fn commit(&mut self, board: ProtocolBoard, reply: Reply) -> CommandResult {
        self.board = Some(board);
        Ok(self.output.send(reply)?)
    }

    fn points(&self, coords: &[Coord]) -> Result<Vec<Point>, CommandError> {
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
