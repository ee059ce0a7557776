//! One game between two running engines.

use std::time::Duration;

use wuzi_protocol::{Command, Coord, Reply};

use super::client::{EngineClient, NoAnswer};
use super::folder::VERSION;
use super::transcript::Transcript;
use super::{Conditions, Openings, PlayedGame, Termination};
use crate::game::{Colour, Game, Opening, OpeningAction, OpeningRule, Outcome, Point, Seat, Size};
use crate::record::script;

/// Why a game has no result.
pub(super) enum VoidGame {
    /// The match was stopped.
    Stopped,
    /// The host held up the match or an engine for so long.
    Stalled(Duration),
}

/// A game in progress.
pub(super) struct Referee<'a, 'p> {
    conditions: &'a Conditions,
    /// Black and White. Under Swap2 the first player counts as Black until colours are settled.
    players: [&'a mut EngineClient<'p>; 2],
    game: Game,
    micros: Vec<u64>,
    /// Who was last asked, and so is to blame for a fault.
    asked: Colour,
}

impl<'a, 'p> Referee<'a, 'p> {
    pub fn new(
        conditions: &'a Conditions,
        players: [&'a mut EngineClient<'p>; 2],
        game: Game,
    ) -> Self {
        Self { conditions, players, game, micros: Vec::new(), asked: Colour::Black }
    }

    /// Plays the game to its end, unless it becomes void.
    pub fn play(mut self, number: usize, log: &mut Transcript) -> Result<PlayedGame, VoidGame> {
        let is_swap2 = self.conditions.openings == Openings::Swap2;
        let opener = is_swap2.then(|| self.players[0].name().to_owned());
        let (winner, ending, detail) = match self.conduct(log) {
            Err(NoAnswer::Stopped) => return Err(VoidGame::Stopped),
            Err(NoAnswer::Stalled(stall)) => return Err(VoidGame::Stalled(stall)),
            Err(NoAnswer::Fault(ending, detail)) => (Some(!self.asked), ending, Some(detail)),
            Ok(()) => match self.game.outcome() {
                Some(&Outcome::Five(colour, _)) => (Some(colour), Termination::Five, None),
                Some(Outcome::Foul(foul)) => {
                    (Some(Colour::White), Termination::Forbidden, Some(foul.to_string()))
                }
                Some(Outcome::Draw) => (None, Termination::FullBoard, None),
                None => (None, Termination::MoveCount, None),
            },
        };
        let name = |colour: Colour| self.players[colour].name().to_owned();
        Ok(PlayedGame {
            version: VERSION,
            number,
            black: name(Colour::Black),
            white: name(Colour::White),
            winner: winner.map(name),
            ending,
            detail,
            opener,
            opening: self.game.moves().len() - self.micros.len(),
            moves: self.game.stones(),
            used_ms: self.players.each_ref().map(|player| player.time_used().as_millis() as u64),
            micros: self.micros,
        })
    }

    fn conduct(&mut self, log: &mut Transcript) -> Result<(), NoAnswer> {
        let Conditions { rule, size, draw_after, .. } = *self.conditions;
        self.players.iter_mut().for_each(|player| player.reset_clock());
        for colour in Colour::ALL {
            self.asked = colour;
            self.players[colour].new_game(rule, size, log)?;
        }
        if self.conditions.openings == Openings::Swap2 {
            self.swap2(log)?;
        }
        let stones = draw_after.unwrap_or(usize::MAX);
        while self.game.outcome().is_none() && self.game.moves().len() < stones {
            self.turn(log)?;
        }
        Ok(())
    }

    fn turn(&mut self, log: &mut Transcript) -> Result<(), NoAnswer> {
        self.asked = self.game.position().to_move();
        let player = &mut self.players[self.asked];
        let knows_board = self.micros.len() >= 2;
        let last = self.game.moves().last().map(|last| last.point());
        let request = match (last, player.profile.entrant.send_board) {
            (None, false) => Command::Begin,
            (Some(Some(last)), false) if knows_board => Command::Turn(last.into()),
            _ => script::board(self.game.position(), &self.game.stones()),
        };
        let (reply, took) = player.ask(&request, log)?;
        let Reply::Move(at) = reply else { return Err(illegal(&reply, "that is not one move")) };
        let point = point(self.conditions.size, at, &reply)?;
        self.game.play_or_foul(point).map_err(|cause| illegal(&reply, cause))?;
        self.micros.push(took.as_micros() as u64);
        Ok(())
    }

    /// Lets the engines make the opening, and seats them by the colours that they chose.
    fn swap2(&mut self, log: &mut Transcript) -> Result<(), NoAnswer> {
        let Conditions { rule, size, .. } = *self.conditions;
        let mut opening = Opening::new(OpeningRule::SWAP2, rule, size);
        let mut first_move = None;
        while let Some(seat) = opening.actor() {
            self.asked = Colour::ALL[seat as usize];
            let stones = opening.game().stones().into_iter().map(Coord::from).collect();
            let (reply, _) = self.players[self.asked].ask(&Command::Swap2Board(stones), log)?;
            let acted = match &reply {
                Reply::Moves(stones) => {
                    let points = stones.iter().map(|&at| point(size, at, &reply));
                    opening.place_all(&points.collect::<Result<Vec<_>, _>>()?)
                }
                // One stone takes White, and is its move.
                &Reply::Move(at) => {
                    first_move = Some((point(size, at, &reply)?, reply.clone()));
                    opening.act(OpeningAction::Take(Colour::White))
                }
                _ => opening.act(OpeningAction::Take(Colour::Black)),
            };
            acted.map_err(|cause| illegal(&reply, cause))?;
            self.game = opening.game().clone();
        }
        if let Some((point, reply)) = first_move {
            self.game.play(point).map_err(|cause| illegal(&reply, cause))?;
        }
        if opening.seat_of(Colour::Black) == Seat::Second {
            self.players.reverse();
        }
        Ok(())
    }
}

fn point(size: Size, at: Coord, reply: &Reply) -> Result<Point, NoAnswer> {
    size.point(at.x, at.y).ok_or_else(|| illegal(reply, "that is off the board"))
}

fn illegal(reply: &Reply, cause: impl std::fmt::Display) -> NoAnswer {
    NoAnswer::Fault(
        Termination::Illegal,
        format!("answered {:.40}, but {cause}", reply.to_string()),
    )
}
