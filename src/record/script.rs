//! Protocol scripts, which ask any Gomocup engine for its move at the end of a game.

use std::fmt::{self, Write};

use super::Record;
use crate::game::{Cell, Colour};

pub(super) fn write(out: &mut String, record: &Record) -> fmt::Result {
    let game = record.game();
    let position = game.position();
    match (position.size().width(), position.size().height()) {
        (width, height) if width == height => writeln!(out, "START {width}")?,
        (width, height) => writeln!(out, "RECTSTART {width},{height}")?,
    }
    writeln!(out, "INFO rule {}\nBOARD", position.rule().code())?;
    // Colours are never stated, so Black's stone comes first, as engines expect.
    let set_up = record.set_up();
    let set_up = itertools::interleave(&set_up[Colour::Black], &set_up[Colour::White]);
    for &point in set_up.chain(game.moves()) {
        let field = if position.cell(point) == Cell::Stone(position.to_move()) { 1 } else { 2 };
        writeln!(out, "{},{},{field}", point.x(), point.y())?;
    }
    writeln!(out, "DONE")
}
