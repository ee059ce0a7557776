//! Files of puzzles, one a line: `rule size side | black stones | white stones | kind | source`.

use super::request::WinKind;
use crate::game::{BadSize, Cell, Colour, Point, Position, Size, UnknownRule};

/// The most puzzles that a file may hold.
pub const MAX_PUZZLES: usize = 100_000;

/// A position in which the side to move is said to win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The position.
    pub position: Position,
    /// The kind of win.
    pub kind: WinKind,
    /// Where the puzzle comes from, or empty.
    pub source: String,
}

/// Why a text is not a list of puzzles.
#[derive(Debug, thiserror::Error)]
pub enum BadPuzzles {
    /// The text holds no puzzle.
    #[error("no puzzle found")]
    Empty,
    /// The text holds more than [`MAX_PUZZLES`].
    #[error("more puzzles than the limit of {MAX_PUZZLES}")]
    TooMany,
    /// A line, counted from 1, is not a puzzle.
    #[error("line {0}: {1}")]
    Line(usize, BadPuzzle),
}

/// Why a line is not a puzzle.
#[derive(Debug, thiserror::Error)]
pub enum BadPuzzle {
    /// Something else stands where the format has the thing described.
    #[error("expected {0}, found {1:?}")]
    Expected(&'static str, String),
    /// The line names no rule.
    #[error(transparent)]
    Rule(#[from] UnknownRule),
    /// No board has the size stated.
    #[error(transparent)]
    Size(#[from] BadSize),
    /// Coordinates name no point.
    #[error("{0},{1} is off the board of size {2}: points count from 0,0")]
    OffBoard(i64, i64, Size),
    /// A point is listed twice.
    #[error("{},{} has two stones", .0.x(), .0.y())]
    Taken(Point),
    /// A side has already won.
    #[error("the game is over: {0} has a winning row")]
    Finished(Colour),
}

fn expected(what: &'static str, found: &str) -> BadPuzzle {
    BadPuzzle::Expected(what, found.trim().chars().take(24).collect())
}

/// Reads one puzzle or more. Blank lines are skipped, and so are those that start with `#`.
pub fn parse_puzzles(text: &str) -> Result<Vec<Puzzle>, BadPuzzles> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    match lines.clone().take(MAX_PUZZLES + 1).count() {
        0 => Err(BadPuzzles::Empty),
        count if count > MAX_PUZZLES => Err(BadPuzzles::TooMany),
        _ => lines
            .map(|(number, line)| parse_puzzle(line).map_err(|why| BadPuzzles::Line(number, why)))
            .collect(),
    }
}

fn parse_puzzle(line: &str) -> Result<Puzzle, BadPuzzle> {
    let fields: Vec<_> = line.splitn(5, '|').collect();
    let [head, black, white, kind, ref source @ ..] = fields[..] else {
        return Err(expected("rule size side | black stones | white stones | kind", line));
    };
    let mut position = parse_head(head)?;
    for (colour, stones) in Colour::ALL.into_iter().zip([black, white]) {
        for word in stones.split_whitespace() {
            let point = parse_point(word, position.size())?;
            position.put(point, Cell::Stone(colour)).map_err(|_| BadPuzzle::Taken(point))?;
        }
    }
    if let Some((winner, _)) = position.winning_stone() {
        return Err(BadPuzzle::Finished(winner));
    }
    let kind = kind.parse().map_err(|_| expected("vcf or vct", kind))?;
    Ok(Puzzle { position, kind, source: source.concat().trim().to_owned() })
}

fn parse_head(head: &str) -> Result<Position, BadPuzzle> {
    let [rule, size, side] = head.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(expected("a rule, a size and a side, such as renju 15 black", head));
    };
    let mut position = Position::new(rule.parse()?, size.parse()?);
    let named = |colour: &Colour| side.eq_ignore_ascii_case(&colour.to_string());
    let to_move = Colour::ALL.into_iter().find(named);
    position.set_to_move(to_move.ok_or_else(|| expected("black or white", side))?);
    Ok(position)
}

fn parse_point(word: &str, size: Size) -> Result<Point, BadPuzzle> {
    let numbers = word.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
    let (x, y) = numbers.ok_or_else(|| expected("a point such as 7,7", word))?;
    size.point(x, y).ok_or(BadPuzzle::OffBoard(x, y, size))
}
