//! Formats for other programs: results for the rating tools of chess, and positions to learn from.

use std::fmt::{self, Write};

use super::model::{GameResult, Record};
use super::text::one_line;
use crate::game::{Colour, format_pos};

/// Ordo and BayesElo give White the first move, so our Black is written as their White.
pub(super) fn pgn(out: &mut String, record: &Record) -> fmt::Result {
    let result = match record.result {
        Some(GameResult::Win(colour)) => ["1-0", "0-1"][colour],
        Some(GameResult::Draw) => "1/2-1/2",
        None => "*",
    };
    let [first, second] = &record.players;
    for (tag, value) in [("White", &**first), ("Black", second), ("Result", result)] {
        writeln!(out, "[{tag} \"{}\"]", one_line(value).replace('\\', r"\\").replace('"', "\\\""))?;
    }
    writeln!(out, "\n{{{}}} {result}\n", format_pos(&record.named_moves()))
}

/// A row for each move after the opening, with the points that its player took from the game.
pub(super) fn csv(out: &mut String, record: &Record, with_header: bool) -> fmt::Result {
    if with_header {
        out.push_str("position,move,points\n");
    }
    let (mut position, opening) = (String::new(), record.opening_length());
    for (number, played) in record.named_moves().into_iter().enumerate() {
        let points = match record.result {
            Some(GameResult::Win(winner)) if winner == Colour::ALL[number % 2] => "1",
            Some(GameResult::Win(_)) => "0",
            Some(GameResult::Draw) => "0.5",
            None => "",
        };
        if number >= opening {
            writeln!(out, "{position},{played},{points}")?;
        }
        write!(position, "{played}")?;
    }
    Ok(())
}
