//! The solver, against a checker and a brute force that know only the plain referee.

mod brute_force;
mod cases;
mod checker;
mod command;
mod outside_data;
mod puzzles;
mod random;
#[cfg(feature = "tools")]
#[path = "../support/weights.rs"]
mod weights;

use std::sync::atomic::AtomicBool;

use wuzi::game::{Colour, Point, Position};
use wuzi::solve::{SolveAnswer, SolveRequest, Solver, WinKind};

static NO_STOP: AtomicBool = AtomicBool::new(false);

fn request(kind: WinKind, nodes: u64) -> SolveRequest {
    SolveRequest { kind, nodes: Some(nodes), ..SolveRequest::default() }
}

fn solve(position: &Position, kind: WinKind) -> SolveAnswer {
    Solver::default().solve(position, &request(kind, 2_000_000), &NO_STOP)
}

fn after(position: &Position, point: Point) -> Position {
    let mut after = position.clone();
    after.play(point).unwrap();
    after
}

fn after_pass(position: &Position) -> Position {
    let mut after = position.clone();
    after.set_to_move(!position.to_move());
    after
}

fn five_points(position: &Position, colour: Colour) -> impl Iterator<Item = Point> {
    let free = position.points_with(wuzi::game::Cell::Empty);
    free.filter(move |&point| position.winning_row(point, colour).is_some())
}
