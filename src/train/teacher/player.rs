//! The teacher as a player: enough of the Gomocup protocol for `match` to rate it.

use std::io::{BufRead, Read, Write};
use std::pin::pin;
use std::task::Poll;

use fastrand::Rng;
use wuzi_protocol::{About, Command, Commands, Coord, Info, Owner, Reply, Stone};

use super::batch::{InferenceBatch, LaneOutput, resume};
use super::search::GumbelSearch;
use super::{InputFrame, NetworkPipe, TeacherError};
use crate::game::{Cell, Colour, Point, Position, Rule, Size};

/// The evaluations of a move until `INFO max_node` sets them.
const USUAL_EVALUATIONS: usize = 100;
/// An edge counts its visits in 16 bits.
const MOST_EVALUATIONS: i64 = 60_000;

/// Answers a manager's commands until `END` or their end.
pub fn play_match(
    commands: impl BufRead,
    mut replies: impl Write,
    mut network: NetworkPipe<impl Read, impl Write>,
) -> Result<(), TeacherError> {
    let position = Position::new(Rule::default(), Size::default());
    let mut player = TeacherPlayer { position, evaluations: USUAL_EVALUATIONS };
    for command in Commands::new(commands) {
        let reply = match command.map_err(TeacherError::Manager)? {
            Ok(Command::End) => break,
            Ok(Command::Info(info)) => {
                player.set(&info);
                continue;
            }
            Ok(command) => match player.obey(&command) {
                Some(reply) => reply,
                None => player.make_move(&mut network)?,
            },
            Err(bad) => Reply::Error(bad.to_string()),
        };
        let written = writeln!(replies, "{reply}").and_then(|()| replies.flush());
        written.map_err(TeacherError::Manager)?;
    }
    Ok(())
}

/// The game as the manager has told it, on a board that fits a frame.
struct TeacherPlayer {
    position: Position,
    evaluations: usize,
}

impl TeacherPlayer {
    fn set(&mut self, info: &Info) {
        match *info {
            Info::MaxNode(..=0) => self.evaluations = USUAL_EVALUATIONS,
            Info::MaxNode(nodes) => self.evaluations = nodes.min(MOST_EVALUATIONS) as usize,
            Info::Rule(code) => {
                self.position.set_rule(Rule::from_code(code).unwrap_or(self.position.rule()));
            }
            _ => {}
        }
    }

    /// Carries out a command, and returns its reply unless that is to be a move.
    fn obey(&mut self, command: &Command) -> Option<Reply> {
        let (position, reply) = match command {
            Command::About => {
                return Some(Reply::About(About(vec![("name".into(), "Wuzi's teacher".into())])));
            }
            Command::Start(side) => (self.empty_board(*side), Some(Reply::Ok)),
            Command::Begin => (self.set_up(&[]), None),
            Command::Board(stones) => (self.set_up(stones), None),
            Command::Turn(at) => (self.after(*at), None),
            _ => return Some(Reply::Unknown("the teacher only plays games".into())),
        };
        match position {
            Ok(position) => self.position = position,
            Err(cause) => return Some(Reply::Error(cause)),
        }
        reply
    }

    fn empty_board(&self, side: i64) -> Result<Position, String> {
        let size = Size::square(side).map_err(|bad| bad.to_string())?;
        InputFrame::around(size).ok_or("the teacher plays on boards up to 20 by 20")?;
        Ok(Position::new(self.position.rule(), size))
    }

    fn set_up(&self, stones: &[Stone]) -> Result<Position, String> {
        let own = Colour::ALL[stones.len() % 2];
        let mut position = Position::new(self.position.rule(), self.position.size());
        for &Stone { at, owner } in stones {
            let colour = match owner {
                Owner::Own => own,
                Owner::Opponent => !own,
                Owner::Dead => return Err("the teacher does not know walls".into()),
            };
            position.put(self.point(at)?, Cell::Stone(colour)).map_err(|bad| bad.to_string())?;
        }
        position.set_to_move(own);
        Ok(position)
    }

    fn after(&self, at: Coord) -> Result<Position, String> {
        let mut position = self.position.clone();
        position.play(self.point(at)?).map_err(|bad| bad.to_string())?;
        Ok(position)
    }

    fn point(&self, at: Coord) -> Result<Point, String> {
        self.position.size().point(at.x, at.y).ok_or_else(|| format!("{at} is off the board"))
    }

    fn make_move(
        &mut self,
        network: &mut NetworkPipe<impl Read, impl Write>,
    ) -> Result<Reply, TeacherError> {
        let frame = InputFrame::around(self.position.size()).expect("START checked the size");
        let batch = InferenceBatch::new(frame, 1);
        let search = GumbelSearch::new(&batch, 0, &self.position, Rng::with_seed(0));
        let mut choice = pin!(best_move(search, self.evaluations));
        let choice = loop {
            match resume(choice.as_mut()) {
                Poll::Ready(choice) => break choice,
                Poll::Pending => network.evaluate(&batch, &LaneOutput::default())?,
            }
        };
        let Some(point) = choice.or_else(|| self.most_central_move()) else {
            return Ok(Reply::Error("there is no legal move".into()));
        };
        self.position.play(point).expect("the search plays legal moves");
        Ok(Reply::Move(point.into()))
    }

    fn most_central_move(&self) -> Option<Point> {
        let centre = self.position.size().centre();
        let distance =
            |point: &Point| point.x().abs_diff(centre.x()) + point.y().abs_diff(centre.y());
        self.position.legal_moves().min_by_key(distance)
    }
}

/// The best move in up to `evaluations`. There is none if the board is empty or the game is lost.
async fn best_move(mut search: GumbelSearch<'_>, evaluations: usize) -> Option<Point> {
    search.noise_scale = 0.0;
    search.reach().await;
    if let Some(&forced) = search.line().first() {
        return Some(forced);
    }
    if search.node().edges.is_empty() {
        return search.node().winning_move;
    }
    // The root has taken one evaluation, and three rounds share the rest.
    let rounds = [(8, 0), (4, 1), (2, 2)].map(|(width, i)| (width, (evaluations - 1 + i) / 3));
    Some(search.choose(&rounds).await)
}
