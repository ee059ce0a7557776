//! Recognising a line that an engine meant as its answer, though it is no move.

use wuzi_protocol::Reply;

use crate::arena::Termination;
use crate::game::Point;
use crate::record::one_line;

/// How much of an engine's line a message shows.
const QUOTED_CHARS: usize = 200;
/// What follows the quotation of a line that stood in place of a move.
pub(super) const SPELLING_HINT: &str = ", but a move is written x,y, as in 7,7, counting from 0";
/// The words that beginners put around the two numbers of a move.
const MOVE_WORDS: [&str; 13] =
    ["my", "i", "move", "play", "playing", "is", "at", "to", "x", "y", "row", "col", "column"];
/// What common languages print for a function that returned no move.
const EMPTY_VALUES: [&str; 4] = ["none", "null", "nil", "undefined"];

/// The fault that `line` is, if it stays the engine's last word on a request for a move. An engine
/// that `knows_protocol`, having moved or sent a proper message, gets the benefit of the doubt.
pub(super) fn fault_in(
    line: &str,
    reply: Option<&Reply>,
    knows_protocol: bool,
) -> Option<Termination> {
    match reply {
        Some(Reply::Error(_) | Reply::Unknown(_)) => Some(Termination::Refusal),
        None if is_misspelt_move(line) => Some(Termination::Illegal),
        None if !knows_protocol && is_beginners_answer(line) => Some(Termination::Illegal),
        _ => None,
    }
}

/// What the engine did wrong in answering `request` with `line`.
pub(super) fn describe(fault: Termination, request: &str, line: &str) -> String {
    let hint = match fault {
        Termination::Illegal => SPELLING_HINT,
        _ => "",
    };
    format!("answered {request} with {}{hint}", quote(line))
}

/// Whether `line` is one that a manager waits for.
pub(super) fn is_answer(line: &str) -> bool {
    matches!(line.parse(), Ok(Reply::Ok | Reply::Move(_) | Reply::Moves(_) | Reply::Swap))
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

/// A move in a sentence, the index of a point, or no value at all.
fn is_beginners_answer(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let (numbers, words): (Vec<_>, Vec<_>) = words.partition(|word| word.parse::<u16>().is_ok());
    let is_sentence = numbers.len() == 2
        && !words.is_empty()
        && words.iter().all(|word| MOVE_WORDS.contains(word));
    is_sentence || line.parse::<i16>().is_ok() || EMPTY_VALUES.contains(&line.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_beginners_answer_counts_only_from_an_engine_that_has_shown_nothing_better() {
        for line in ["My move: 7,7", "112", "-1", "None", "x=7 y=7", r#"{"row": 7, "col": 7}"#] {
            assert_eq!(fault_in(line, None, false), Some(Termination::Illegal), "{line}");
            assert_eq!(fault_in(line, None, true), None, "{line}");
        }
        for line in ["depth 3 score 10", "best 7,7", "thinking about 3 moves", "0.25", "\u{1}"] {
            assert_eq!(fault_in(line, None, false), None, "{line}");
        }
    }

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
