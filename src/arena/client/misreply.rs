//! Recognising a line that an engine meant as its answer, though it is no move.

use wuzi_protocol::Reply;

use crate::arena::Termination;
use crate::game::Point;
use crate::record::one_line;

/// How much of an engine's line a message shows.
const QUOTED_CHARS: usize = 200;

/// The fault that `line` is, if it stays the engine's last word on a request for a move.
pub(super) fn fault_in(line: &str, reply: Option<&Reply>) -> Option<Termination> {
    match reply {
        Some(Reply::Error(_) | Reply::Unknown(_)) => Some(Termination::Refusal),
        None if is_misspelt_move(line) => Some(Termination::Illegal),
        _ => None,
    }
}

/// What the engine did wrong in answering `request` with `line`.
pub(super) fn describe(fault: Termination, request: &str, line: &str) -> String {
    let hint = match fault {
        Termination::Illegal => ", but a move is written x,y, as in 7,7, counting from 0",
        _ => "",
    };
    format!("answered {request} with {}{hint}", quote(line))
}

pub(super) fn quote(line: &str) -> String {
    format!("\"{}\"", one_line(line).chars().take(QUOTED_CHARS).collect::<String>())
}

/// Many engines print stray text as they think, so only what can hardly be anything else counts.
fn is_misspelt_move(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    let rest = ["move", "play", "turn"].iter().find_map(|word| line.strip_prefix(word));
    let rest = rest.unwrap_or(&line).trim();
    let numbers = rest.split(|c: char| !c.is_ascii_digit() && c != '.');
    let is_numeric = !rest.contains(char::is_alphabetic);
    match numbers.filter(|number| number.contains(|c| c != '.')).count() {
        1 if is_numeric => rest.bytes().all(|b| b.is_ascii_digit()) && rest.parse::<i32>().is_err(),
        1 => rest.parse::<Point>().is_ok(),
        count => is_numeric && (2..=3).contains(&count),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attempts_at_a_move_are_told_from_stray_text() {
        let huge = "123456789012345678901234567890";
        let attempts =
            ["7 7", "(7, 7)", "[7,7]", "7;7", "7.0,7.0", "7,7,1", "MOVE 7,7", "H8", huge];
        for line in attempts.into_iter().chain([&*format!("{huge},1")]) {
            assert!(is_misspelt_move(line), "{line}");
        }
        for line in ["depth 3 score 10", "thinking...", "35", "0.25", "0 0 1 2 0 0", "-----"] {
            assert!(!is_misspelt_move(line), "{line}");
        }
    }
}
