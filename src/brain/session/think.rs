//! The commands that search. Each ends in exactly one move or choice.

use std::borrow::Borrow;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use wuzi_protocol::yixin::Notice;
use wuzi_protocol::{Coord, Reply};

use super::{Done, Failure, Session};
use crate::brain::board::Board;
use crate::brain::config::is_counted;
use crate::engine::swap2::{Swap2Choice, Swap2Decision};
use crate::engine::{Analysis, Engine, Goal, Limits, NoLegalMove, Progress, Request, Score};
use crate::game::{Colour, Opening, OpeningRule, Point};

type Listener<'a> = &'a mut dyn FnMut(Progress<'_>);

impl<W: Write> Session<'_, W> {
    /// Plays the first move of the best line.
    pub(super) fn choose_move(&mut self, mut board: Board, goal: Goal, lines: usize) -> Done {
        let position = board.position();
        let analysis = self.search(&board, |engine, request, stop, listener| {
            engine.search(position, &Request { goal, lines, ..request }, stop, listener)
        })?;
        let best = analysis.best_move();
        let plays_on =
            goal == Goal::Play && position.winning_row(best, position.to_move()).is_none();
        board.play(best.into())?;
        self.left_to_opponent = plays_on.then(|| board.position().clone());
        self.settle(board, Reply::Move(best.into()))
    }

    pub(super) fn analyse(&mut self, lines: usize) -> Done {
        self.choose_move(self.board()?, Goal::Analyse, lines.min(self.size()?.area()))
    }

    pub(super) fn balance_two(&mut self, target: Score) -> Done {
        let mut board = self.board()?;
        let analysis = self.search(&board, |engine, request, stop, listener| {
            engine.balance_two(board.position(), target, &request, stop, listener)
        })?;
        let pair = place(&mut board, &analysis.lines[0].moves[..2])?;
        if self.config.is_original_yixin() {
            // It reads one move from a line, and plays every one that it reads.
            self.voice.say(Reply::Move(pair[0]))?;
            return self.settle(board, Reply::Move(pair[1]));
        }
        self.settle(board, Reply::Moves(pair))
    }

    pub(super) fn swap2_board(&mut self, stones: &[Coord]) -> Done {
        let mut board = Board::new(self.config.rule(), self.size()?);
        stones.iter().try_for_each(|&at| board.play(at))?;
        let Swap2Decision { choice, analysis } = self.decide(&board)?;
        let reply = match choice {
            Swap2Choice::Place(points) => Reply::Moves(place(&mut board, &points)?),
            Swap2Choice::Take(Colour::Black) => Reply::Swap,
            Swap2Choice::Take(Colour::White) => {
                Reply::Move(place(&mut board, &[analysis.best_move()])?[0])
            }
        };
        self.settle(board, reply)
    }

    /// Yixin-Board's Swap2, in which White's first move is asked for separately.
    pub(super) fn swap2_step(&mut self, step: u8) -> Done {
        let mut board =
            if step == 1 { Board::new(self.config.rule(), self.size()?) } else { self.board()? };
        let wanted = OpeningRule::SWAP2.turning_points()[usize::from(step) - 1];
        let found = board.position().occupied().count();
        if found != wanted {
            return Err(Failure::WrongStep { wanted, found });
        }
        match self.decide(&board)?.choice {
            Swap2Choice::Place(points) => {
                for (number, at) in (found + 1..).zip(place(&mut board, &points)?) {
                    self.voice.say(Notice::Swap2Stone(number, at))?;
                }
            }
            Swap2Choice::Take(colour) => {
                let swaps = colour == Colour::Black;
                self.voice.say(Notice::Swap2Colour { round: step - 1, swaps })?;
            }
        }
        self.board = Some(board);
        Ok(())
    }

    fn decide(&mut self, board: &Board) -> Result<Swap2Decision, Failure> {
        let opening = Opening::resume(OpeningRule::SWAP2, board.position())?;
        self.search(board, |engine, request, stop, listener| {
            engine.swap2(&opening, &request, stop, listener)
        })
    }

    /// Runs one of the engine's searches under the settings in force, and tells of it.
    fn search<T: Borrow<Analysis>>(
        &mut self,
        board: &Board,
        run: impl FnOnce(&mut Engine, Request, &AtomicBool, Listener<'_>) -> Result<T, NoLegalMove>,
    ) -> Result<T, Failure> {
        let limits = self.config.limits(board.size());
        if !is_counted(&limits) {
            self.inbox.end_search_with_input();
        }
        let excluded = self.blocked.iter().copied().collect();
        let request = Request { started: self.since, excluded, ..limits.into() };
        self.engine.settings = self.config.settings();

        let stop = self.inbox.stop();
        let mut commentary = self.voice.commentary(&self.config, board.size());
        let mut heard = Ok(());
        let found = run(&mut self.engine, request, stop, &mut |progress| {
            if let Err(error) = commentary.follow(progress) {
                stop.store(true, Ordering::Relaxed);
                heard = Err(error);
            }
        })?;
        heard?;
        commentary.close(found.borrow())?;
        self.config.time.spend(self.since.elapsed());
        Ok(found)
    }

    /// Searches the opponent's move until any command comes, if the manager asked for that.
    /// What is found reaches the next search through the hash table.
    pub(super) fn ponder(&mut self) {
        let Some(position) = &self.left_to_opponent else { return };
        let is_current = || self.board.as_ref().is_some_and(|board| board.position() == position);
        if !(self.config.ponders(position.size()) && is_current() && self.inbox.start_pondering()) {
            return;
        }
        self.engine.settings = self.config.settings();
        let request = Request { goal: Goal::Analyse, ..Limits::default().into() };
        let stop = self.inbox.stop();
        if let Ok(analysis) = self.engine.search(position, &request, stop, &mut |_| {}) {
            log::debug!("pondered {} nodes", analysis.nodes);
        }
        if !stop.load(Ordering::Relaxed) {
            self.left_to_opponent = None;
        }
    }
}

/// Plays the engine's stones, for each side in turn.
fn place(board: &mut Board, points: &[Point]) -> Result<Vec<Coord>, Failure> {
    let stones: Vec<Coord> = points.iter().copied().map(Coord::from).collect();
    stones.iter().try_for_each(|&at| board.play(at))?;
    Ok(stones)
}
