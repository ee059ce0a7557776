//! The board as a terminal shows it.

use console::{Emoji, Style};

use crate::game::{Cell, Colour, Game, Outcome, Point, Rows};
use crate::record::Diagram;

// Colours of the 256-colour palette, which no theme changes.
const WOOD: u8 = 179;
const HIGHLIGHT: u8 = 166;
const GRID: u8 = 94;
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const FORBIDDEN: u8 = 124;
const HINT: u8 = 19;

/// The board with the `hints` numbered from 1: in colour, or as a plain diagram where colour is
/// unavailable or unwanted.
pub fn draw(game: &Game, rows: Rows, hints: &[Point]) -> String {
    if !console::colors_enabled() {
        return Diagram::new(game).rows(rows).ranking(hints.iter().copied()).text();
    }
    let size = game.position().size();
    let letters: String = (b'a'..).take(size.width()).flat_map(|x| [' ', x.into()]).collect();
    let mut text = format!("   {letters}\n");
    for y in 0..size.height() {
        let margin = Style::new().on_color256(WOOD).apply_to(' ');
        let row: String = (0..size.width()).map(|x| point(game, hints, Point::new(x, y))).collect();
        let number = rows.on(size).translate(Point::new(0, y)).y() + 1;
        text += &format!("{number:2} {margin}{row} {number}\n");
    }
    text + "   " + &letters + "\n"
}

/// Two columns, which are about as wide as a row is high.
fn point(game: &Game, hints: &[Point], point: Point) -> String {
    let position = game.position();
    let is_forbidden =
        || game.outcome().is_none() && position.foul(point, position.to_move()).is_some();
    let (sign, ink) = match (position.cell(point), hints.iter().position(|&hint| hint == point)) {
        (Cell::Stone(Colour::Black), _) => (Emoji("●", "X").to_string(), BLACK),
        (Cell::Stone(Colour::White), _) => (Emoji("○", "O").to_string(), WHITE),
        (Cell::Wall, _) => ("#".to_owned(), GRID),
        (Cell::Empty, Some(rank)) => ((rank + 1).to_string(), HINT),
        (Cell::Empty, None) if is_forbidden() => ("*".to_owned(), FORBIDDEN),
        (Cell::Empty, None) => (Emoji("·", ".").to_string(), GRID),
    };
    let stands_out = match game.outcome() {
        Some(Outcome::Five(_, row)) => row.contains(&point),
        _ => game.moves().last() == Some(&point.into()),
    };
    let ground = if stands_out { HIGHLIGHT } else { WOOD };
    Style::new().color256(ink).on_color256(ground).apply_to(sign + " ").to_string()
}
