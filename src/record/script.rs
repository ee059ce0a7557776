//! Games as protocol commands, which ask any Gomocup engine for its move at the end.

use std::fmt::{self, Write};

use wuzi_protocol::{Command, Info, Owner, Stone};

use super::model::Record;
use crate::game::{Cell, Colour, Point, Position, Size};

/// The command that begins a game on this board.
pub(crate) fn start(size: Size) -> Command {
    match (size.width() as i64, size.height() as i64) {
        (width, height) if width == height => Command::Start(width),
        (width, height) => Command::RectStart(width, height),
    }
}

/// The command that gives the `stones` of a position in this order, and asks for a move.
pub(crate) fn board<'a>(
    position: &Position,
    stones: impl IntoIterator<Item = &'a Point>,
) -> Command {
    let stone = |&point: &Point| {
        let is_own = position.cell(point) == Cell::Stone(position.to_move());
        Stone { at: point.into(), owner: if is_own { Owner::Own } else { Owner::Opponent } }
    };
    Command::Board(stones.into_iter().map(stone).collect())
}

pub(super) fn write(out: &mut String, record: &Record) -> fmt::Result {
    let game = record.game();
    let position = game.position();
    // Colours are never stated, so Black's stone comes first, as engines expect.
    let set_up = game.start().stones();
    let set_up = itertools::interleave(&set_up[Colour::Black], &set_up[Colour::White]);
    let played = game.stones();
    let rule = Command::Info(Info::Rule(position.rule().code().into()));
    let commands = [start(position.size()), rule, board(position, set_up.chain(&played))];
    commands.iter().try_for_each(|command| writeln!(out, "{command}"))
}
