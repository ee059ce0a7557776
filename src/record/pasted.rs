//! Moves as people paste them: `1. h8 h9 2. i7 1-0`, `H8-H9-I7`, `h8，h9，i7`.

use super::error::{Expectation, RecordFault, quoted};
use super::limits::FileLimit;
use super::model::GameResult;
use super::text::is_file_mark;
use crate::game::{Colour, Move, split_first_move};

/// The moves of one game, as they are named, and what stands among them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PastedMoves {
    /// The moves. They are not refereed, and their rows are not yet translated.
    pub moves: Vec<Move>,
    /// The result after the moves.
    pub result: Option<GameResult>,
    /// Whether a result, or the `*` of an open game, closes the moves.
    pub has_ended: bool,
    /// Whether the player who began ended up with White, if a choice of colour stands among the
    /// moves, as on PlayOK.
    pub swapped: Option<bool>,
}

/// Reads the moves of one game in pos notation, with any numbers, punctuation, `#` comments and
/// result among them.
pub fn parse_pasted(text: &str) -> Result<PastedMoves, RecordFault> {
    parse_pasted_after(text, 0, Colour::Black)
}

/// Reads, as [`parse_pasted`] does, the moves that follow `earlier` others and begin with one by
/// `to_move`. Their numbers may go on from those moves, or start again.
pub fn parse_pasted_after(
    text: &str,
    earlier: usize,
    to_move: Colour,
) -> Result<PastedMoves, RecordFault> {
    let white_begins = to_move == Colour::White;
    let mut reader = PasteReader { earlier, white_begins, ..PasteReader::default() };
    for line in text.lines() {
        let line = without_comment(line);
        if line.is_ascii() {
            reader.read_line(line)?;
        } else {
            reader.read_line(&line.chars().map(narrow).collect::<String>())?;
        }
    }
    let PasteReader { mut pasted, is_seats_result, .. } = reader;
    if is_seats_result && pasted.swapped == Some(true) {
        pasted.result = pasted.result.map(GameResult::reversed);
    }
    Ok(pasted)
}

pub(super) fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(moves, _)| moves)
}

/// The ASCII twin of a full-width character, which Chinese and Japanese keyboards type.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        '、' | '。' => ',',
        '–' | '—' | '−' => '-',
        _ => c,
    }
}

fn is_punctuation(c: char) -> bool {
    c.is_whitespace() || is_file_mark(c) || ",_-;.:()>→".contains(c)
}

/// What Chinese books put before a move of Black and of White, as in `黑1 H8 白2 H9`.
pub(super) const COLOUR_SIGNS: [char; 2] = ['黑', '白'];

/// The ways to write a result. A score is that of the player who began, and words name a colour.
const RESULTS: [(&str, Option<GameResult>); 13] = {
    use Colour::{Black, White};
    use GameResult::{Draw, Win};
    [
        ("1-0", Some(Win(Black))),
        ("1:0", Some(Win(Black))),
        ("0-1", Some(Win(White))),
        ("0:1", Some(Win(White))),
        ("1/2-1/2", Some(Draw)),
        ("1/2:1/2", Some(Draw)),
        ("0.5-0.5", Some(Draw)),
        ("0.5:0.5", Some(Draw)),
        ("½-½", Some(Draw)),
        ("黑胜", Some(Win(Black))),
        ("白胜", Some(Win(White))),
        ("和棋", Some(Draw)),
        ("*", None),
    ]
};

/// The result at the head of `text`, which is `None` for an open game, and the rest of the text.
pub(super) fn split_result(text: &str) -> Option<(Option<GameResult>, &str)> {
    RESULTS.iter().find_map(|&(spelling, result)| Some((result, text.strip_prefix(spelling)?)))
}

#[derive(Default)]
struct PasteReader {
    pasted: PastedMoves,
    /// How many turns have been taken. A choice of colour takes one, and so does waiting for it.
    turns: usize,
    /// How many moves were played before the text begins.
    earlier: usize,
    white_begins: bool,
    is_seats_result: bool,
    is_in_brackets: bool,
    has_move_outside_brackets: bool,
}

impl PasteReader {
    fn read_line(&mut self, mut rest: &str) -> Result<(), RecordFault> {
        while let Some(first) = rest.chars().next() {
            rest = if let Some(after) = rest.strip_prefix("--") {
                self.turns += 1;
                after
            } else if is_punctuation(first) {
                self.is_in_brackets = first == '(' || (self.is_in_brackets && first != ')');
                &rest[first.len_utf8()..]
            } else if self.pasted.has_ended {
                return Err(RecordFault::expected(Expectation::EndAfterResult, rest));
            } else {
                self.read_item(rest)?
            };
        }
        Ok(())
    }

    /// Reads the move, result, choice or number at the head of `text`, and returns the rest.
    fn read_item<'a>(&mut self, text: &'a str) -> Result<&'a str, RecordFault> {
        if let Some((played, rest)) = split_first_move(text) {
            // Books put side lines and offered fifth moves in brackets, and neither was played.
            if self.is_in_brackets && self.has_move_outside_brackets {
                return Err(RecordFault::expected(Expectation::NoSideLine, text));
            }
            self.has_move_outside_brackets |= !self.is_in_brackets;
            self.pasted.moves.push(played);
            self.turns += 1;
            FileLimit::Moves.check(self.pasted.moves.len())?;
            Ok(rest.trim_start_matches(['!', '?']))
        } else if let Some((result, rest)) = split_result(text) {
            self.is_seats_result = text.starts_with(['0', '1']);
            (self.pasted.result, self.pasted.has_ended) = (result, true);
            Ok(rest)
        } else if let Some((colour, rest)) = split_choice(text).filter(|_| self.may_choose()) {
            self.pasted.swapped = Some(colour != Colour::ALL[self.turns % 2]);
            self.turns += 1;
            Ok(rest)
        } else if let Some(rest) = text.strip_prefix(COLOUR_SIGNS[self.to_move()]) {
            Ok(rest)
        } else {
            self.read_number(text)
        }
    }

    fn to_move(&self) -> Colour {
        Colour::ALL[(self.pasted.moves.len() + usize::from(self.white_begins)) % 2]
    }

    /// Under Swap2 a colour is chosen once, at three stones or at five.
    fn may_choose(&self) -> bool {
        self.pasted.swapped.is_none() && matches!(self.pasted.moves.len(), 3 | 5)
    }

    /// A number counts the moves, or the pairs of them. With three dots it stands before White's.
    fn read_number<'a>(&self, text: &'a str) -> Result<&'a str, RecordFault> {
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let number = self.pasted.moves.len() + 1;
        let numbers = [0, usize::from(self.white_begins), self.earlier].map(|it| it + number);
        let fits = |count| {
            count == self.turns / 2 + 1
                || numbers.iter().any(|&number| count == number || count == number.div_ceil(2))
        };
        let number = self.earlier + number;
        match digits.parse::<usize>() {
            Ok(count) if rest.starts_with("...") && self.to_move() == Colour::Black => {
                Err(RecordFault::BadMoveNumber { found: format!("{count}..."), number })
            }
            Ok(count) if fits(count) => Ok(rest),
            _ if digits.is_empty() || !rest.starts_with(is_punctuation) => {
                Err(RecordFault::NotAPoint { found: text.chars().take(12).collect() })
            }
            _ => Err(RecordFault::BadMoveNumber { found: quoted(digits), number }),
        }
    }
}

fn split_choice(text: &str) -> Option<(Colour, &str)> {
    let (word, rest) = text.split_at_checked("black".len())?;
    let named = |&colour: &Colour| word.eq_ignore_ascii_case(["black", "white"][colour]);
    Some((Colour::ALL.into_iter().find(named)?, rest))
}
