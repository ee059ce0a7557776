//! Verifies a win on the plain referee, against every legal defence.
//!
//! The solver only suggests the attacker's moves. Nothing that it says is believed.

use std::collections::HashSet;

use wuzi::game::{Game, Point, Position};
use wuzi::solve::{ProvedWin, Solver, WinKind};

use crate::{NO_STOP, after, five_points, request};

/// Why a win does not stand, and the moves that lead there.
#[derive(Debug, PartialEq, Eq)]
pub struct Refutation(pub &'static str, pub Vec<Point>);

/// Checks the line of `win`, and the whole proof that starts with its first move.
pub fn verify(solver: &mut Solver, position: &Position, kind: WinKind, win: &ProvedWin) {
    check_line(position, win);
    let result = check_move(solver, position, kind, win.line[0]);
    assert_eq!(result, Ok(()), "{kind} {:?} in {position:?}", win.line);
}

/// The line must be legal, and end with the five or with a four whose one block is forbidden.
pub fn check_line(position: &Position, win: &ProvedWin) {
    let (attacker, mut game) = (position.to_move(), Game::from_position(position.clone()));
    win.line.iter().for_each(|&point| game.play(point).unwrap());
    assert!(win.line.len() % 2 == 1 && win.line.len() <= win.plies, "{win:?}");
    let end = game.position();
    match win.forbidden_block {
        None => assert_eq!(game.outcome().and_then(|end| end.winner()), Some(attacker), "{win:?}"),
        Some(block) => {
            assert_eq!(five_points(end, attacker).collect::<Vec<_>>(), [block]);
            assert!(end.foul(block, !attacker).is_some());
            assert_eq!(five_points(end, !attacker).next(), None);
        }
    }
}

/// Whether `point` wins, if the attacker then plays what `solver` suggests.
pub fn check_move(
    solver: &mut Solver,
    position: &Position,
    kind: WinKind,
    point: Point,
) -> Result<(), Refutation> {
    Checker { solver, kind, won: HashSet::new(), moves: Vec::new() }.attack_with(position, point)
}

struct Checker<'a> {
    solver: &'a mut Solver,
    kind: WinKind,
    won: HashSet<Position>,
    moves: Vec<Point>,
}

impl Checker<'_> {
    fn refuted<T>(&self, why: &'static str) -> Result<T, Refutation> {
        Err(Refutation(why, self.moves.clone()))
    }

    fn attack(&mut self, position: Position) -> Result<(), Refutation> {
        if !self.won.contains(&position) {
            let answer = self.solver.solve(&position, &request(self.kind, 5_000_000), &NO_STOP);
            let Some(win) = answer.win() else { return self.refuted("no way on") };
            self.attack_with(&position, win.line[0])?;
            self.won.insert(position);
        }
        Ok(())
    }

    fn attack_with(&mut self, position: &Position, point: Point) -> Result<(), Refutation> {
        self.moves.push(point);
        if position.check(point).is_err() {
            return self.refuted("an illegal attack");
        }
        if position.winning_row(point, position.to_move()).is_none() {
            self.defend(&after(position, point))?;
        }
        self.moves.pop();
        Ok(())
    }

    fn defend(&mut self, position: &Position) -> Result<(), Refutation> {
        let (defender, attacker) = (position.to_move(), !position.to_move());
        let fives: Vec<_> = five_points(position, attacker).collect();
        if self.kind == WinKind::Vcf && fives.is_empty() {
            return self.refuted("not a four");
        } else if five_points(position, defender).next().is_some() {
            return self.refuted("the defender makes five");
        } else if position.legal_moves().next().is_none() {
            return self.refuted("a draw");
        }
        for defence in position.legal_moves() {
            let next = after(position, defence);
            let wins =
                |&five: &Point| five != defence && next.winning_row(five, attacker).is_some();
            if !fives.iter().any(wins) {
                self.moves.push(defence);
                self.attack(next)?;
                self.moves.pop();
            }
        }
        Ok(())
    }
}
