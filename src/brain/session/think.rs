//! The commands that search. Each ends in exactly one move or choice.

use std::borrow::Borrow;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use wuzi_protocol::yixin::Notice;
use wuzi_protocol::{Coord, Reply};

use super::{CommandError, CommandResult, ProtocolSession};
use crate::brain::board::ProtocolBoard;
use crate::brain::config::is_repeatable;
use crate::engine::swap2::{Swap2Choice, Swap2Decision};
use crate::engine::{Analysis, Engine, Goal, Limits, NoLegalMove, Progress, Request, Score};
use crate::game::{Colour, Opening, OpeningRule, Point, Position, Rule};

type ProgressListener<'a> = &'a mut dyn FnMut(Progress<'_>);

impl<W: Write> ProtocolSession<'_, W> {
    pub(super) fn play(&mut self, board: ProtocolBoard) -> CommandResult {
        self.choose_move(board, Goal::Play, |request, _| request)
    }

    /// `YXNBEST`: a multi-PV search, with a line for each distinct move.
    pub(super) fn best_lines(&mut self, lines: usize) -> CommandResult {
        let lines = lines.min(self.size()?.area());
        self.choose_move(self.board()?, Goal::Analyse, |request, position| {
            Request { lines, ..request }.without_twins(position)
        })
    }

    /// `YXSEARCHDEFEND`: every point gets a line, mirror images too, since the GUI marks each.
    pub(super) fn all_defences(&mut self) -> CommandResult {
        let lines = self.size()?.area();
        self.choose_move(self.board()?, Goal::Analyse, |request, _| Request { lines, ..request })
    }

    pub(super) fn balance_one(&mut self, target: Score) -> CommandResult {
        self.choose_move(self.board()?, Goal::Balance(target), |request, _| request)
    }

    /// Plays the first move of the best line, of a search whose request `adjust` may change.
    fn choose_move(
        &mut self,
        mut board: ProtocolBoard,
        goal: Goal,
        adjust: impl FnOnce(Request, &Position) -> Request,
    ) -> CommandResult {
        let position = board.position();
        let analysis = self.search(&board, |engine, request, stop, listener| {
            engine.search(position, &adjust(Request { goal, ..request }, position), stop, listener)
        })?;
        let best = analysis.best_move();
        let plays_on =
            goal == Goal::Play && position.winning_row(best, position.to_move()).is_none();
        board.play(best.into())?;
        self.ponder_position = plays_on.then(|| board.position().clone());
        self.commit(board, Reply::Move(best.into()))
    }

    pub(super) fn balance_two(&mut self, target: Score) -> CommandResult {
        let mut board = self.board()?;
        let analysis = self.search(&board, |engine, request, stop, listener| {
            engine.balance_two(board.position(), target, &request, stop, listener)
        })?;
        let pair = place(&mut board, &analysis.lines[0].moves[..2])?;
        if self.config.is_original_yixin() {
            // It reads one move from a line, and plays every one that it reads.
            self.output.send(Reply::Move(pair[0]))?;
            return self.commit(board, Reply::Move(pair[1]));
        }
        self.commit(board, Reply::Moves(pair))
    }

    pub(super) fn swap2_board(&mut self, stones: &[Coord]) -> CommandResult {
        let mut board = ProtocolBoard::new(self.config.rule(), self.size()?);
        stones.iter().try_for_each(|&at| board.play(at))?;
        let Swap2Decision { choice, analysis } = self.decide(&board)?;
        let reply = match choice {
            Swap2Choice::Place(points) => Reply::Moves(place(&mut board, &points)?),
            Swap2Choice::Take(Colour::Black) => Reply::Swap,
            Swap2Choice::Take(Colour::White) => {
                Reply::Move(place(&mut board, &[analysis.best_move()])?[0])
            }
        };
        self.commit(board, reply)
    }

    /// Yixin-Board's Swap2, in which White's first move is asked for separately.
    pub(super) fn swap2_step(&mut self, step: u8) -> CommandResult {
        let mut board = if step == 1 {
            ProtocolBoard::new(self.config.rule(), self.size()?)
        } else {
            self.board()?
        };
        let wanted = OpeningRule::SWAP2.turning_points()[usize::from(step) - 1];
        let found = board.position().occupied().count();
        if found != wanted {
            return Err(CommandError::WrongStep { wanted, found });
        }
        match self.decide(&board)?.choice {
            Swap2Choice::Place(points) => {
                for (number, at) in (found + 1..).zip(place(&mut board, &points)?) {
                    self.output.send(Notice::Swap2Stone(number, at))?;
                }
            }
            Swap2Choice::Take(colour) => {
                let swaps = colour == Colour::Black;
                self.output.send(Notice::Swap2Colour { round: step - 1, swaps })?;
            }
        }
        self.board = Some(board);
        Ok(())
    }

    fn decide(&mut self, board: &ProtocolBoard) -> Result<Swap2Decision, CommandError> {
        let opening = Opening::resume(OpeningRule::SWAP2, board.position())?;
        self.search(board, |engine, request, stop, listener| {
            engine.swap2(&opening, &request, stop, listener)
        })
    }

    /// Runs one of the engine's searches under the settings in force, and tells of it.
    fn search<T: Borrow<Analysis>>(
        &mut self,
        board: &ProtocolBoard,
        run: impl FnOnce(
            &mut Engine,
            Request,
            &AtomicBool,
            ProgressListener<'_>,
        ) -> Result<T, NoLegalMove>,
    ) -> Result<T, CommandError> {
        self.announce_weights(board.position().rule())?;
        let limits = self.config.limits(board.size());
        if !is_repeatable(&limits) {
            self.queue.end_search_with_input();
        }
        let excluded = self.blocked.iter().copied().collect();
        let request = Request { started: self.since, excluded, ..limits.into() };
        self.engine.settings = self.config.settings();

        let stop = self.queue.stop();
        let mut reporter = self.output.reporter(&self.config, board.position());
        let mut heard = Ok(());
        let found = run(&mut self.engine, request, stop, &mut |progress| {
            if let Err(error) = reporter.follow(progress) {
                stop.store(true, Ordering::Relaxed);
                heard = Err(error);
            }
        })?;
        heard?;
        reporter.close(found.borrow())?;
        self.config.time.spend(self.since.elapsed());
        Ok(found)
    }

    /// Names the weights that play under `rule`, if any were given. Between engines, weights of
    /// another rule are refused, since the match would measure a network that never played.
    fn announce_weights(&mut self, rule: Rule) -> CommandResult {
        let is_new = self.weights.is_new_rule(rule);
        match self.weights.file_for(rule) {
            Err(unused) if self.config.is_engine_match => return Err(unused.into()),
            Err(unused) if is_new => {
                // Even under `--quiet`, as this is no news of a search.
                let warning = format!("warning: {unused}, so the built-in weights play");
                self.output.send(Reply::Message(warning))?;
            }
            Ok(Some(file)) if is_new => self.output.message(format!("{rule} weights: {file}"))?,
            _ => {}
        }
        Ok(())
    }

    /// Searches the opponent's move until any command comes, if the manager asked for that.
    /// What is found reaches the next search through the hash table.
    pub(super) fn ponder(&mut self) {
        let Some(position) = &self.ponder_position else { return };
        let is_current = || self.board.as_ref().is_some_and(|board| board.position() == position);
        if !(self.config.ponders(position.size()) && is_current() && self.queue.start_pondering()) {
            return;
        }
        self.engine.settings = self.config.settings();
        let request = Request { goal: Goal::Analyse, ..Limits::default().into() };
        let stop = self.queue.stop();
        if let Ok(analysis) = self.engine.search(position, &request, stop, &mut |_| {}) {
            log::debug!("pondered {} nodes", analysis.nodes);
        }
        if !stop.load(Ordering::Relaxed) {
            self.ponder_position = None;
        }
    }
}

/// Plays the engine's stones, for each side in turn.
fn place(board: &mut ProtocolBoard, points: &[Point]) -> Result<Vec<Coord>, CommandError> {
    let stones: Vec<Coord> = points.iter().copied().map(Coord::from).collect();
    stones.iter().try_for_each(|&at| board.play(at))?;
    Ok(stones)
}
