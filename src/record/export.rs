//! Formats for other programs: results for the rating tools of chess, and positions to learn from.

use std::fmt::{self, Write};

use super::{Record, Verdict, one_line};
use crate::game::{Colour, Point, format_pos};

/// Ordo and BayesElo give White the first move, so our Black is written as their White.
pub(super) fn pgn(out: &mut String, record: &Record, moves: &[Point]) -> fmt::Result {
    let result = match record.result {
        Some(Verdict::Win(colour)) => ["1-0", "0-1"][colour],
        Some(Verdict::Draw) => "1/2-1/2",
        None => "*",
    };
    let [first, second] = &record.players;
    for (tag, value) in [("White", &**first), ("Black", second), ("Result", result)] {
        writeln!(out, "[{tag} \"{}\"]", one_line(value).replace('\\', r"\\").replace('"', "\\\""))?;
    }
    writeln!(out, "\n{{{}}} {result}\n", format_pos(moves))
}

/// A row for each move after the opening, with the points that its player took from the game.
pub(super) fn csv(out: &mut String, record: &Record) -> fmt::Result {
    if out.is_empty() {
        out.push_str("position,move,points\n");
    }
    let (mut position, opening) = (String::new(), record.opening_length());
    for (played, step) in record.moves.iter().enumerate() {
        let points = match record.result {
            Some(Verdict::Win(winner)) if winner == Colour::ALL[played % 2] => "1",
            Some(Verdict::Win(_)) => "0",
            Some(Verdict::Draw) => "0.5",
            None => "",
        };
        if played >= opening {
            writeln!(out, "{position},{},{points}", step.point)?;
        }
        write!(position, "{}", step.point)?;
    }
    Ok(())
}
