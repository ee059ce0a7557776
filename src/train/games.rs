//! The file of labelled games. docs/training.md gives its layout.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use arrayvec::ArrayVec;

use crate::game::{Colour, Point, Rule, Size};
use crate::score::Score;

const MAGIC: &[u8; 8] = b"WUZIGAME";
const VERSION: u16 = 1;
const HEADER_LENGTH: usize = MAGIC.len() + 2;

/// What a search or the teacher made of a position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// The value to the side to move. It is stored within ±2047.
    pub score: Score,
    /// The chance of a draw. It is stored in fifteenths.
    pub draw: f32,
    /// Good moves and their shares, which add up to 1. It may be empty.
    pub moves: ArrayVec<(Point, f32), { Label::MOST_MOVES }>,
}

impl Label {
    /// The most moves that one label holds.
    pub const MOST_MOVES: usize = 7;
}

/// A move, and the label of the position after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    /// How many moves to take back first, up to 7. This lets a game have side lines.
    pub back: u8,
    /// The move.
    pub point: Point,
    /// What the position after it is worth to the next mover.
    pub label: Label,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// The winner, or `None` for a draw.
    pub winner: Option<Colour>,
    /// The first turn that the result says something about: no deliberate mistake follows it.
    pub from_turn: u16,
}

/// A game with a label on each position.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelledGame {
    /// The game's place in the run that made it, by which that run resumes.
    pub number: u32,
    /// The rule.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// The moves before the first turn, which have no labels.
    pub opening: Vec<Point>,
    /// The labelled moves.
    pub turns: Vec<Turn>,
    /// The result, if the game was played out.
    pub ending: Option<Ending>,
}

/// Why a file of games cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{path}: {fault}")]
pub struct GamesError {
    path: PathBuf,
    fault: Fault,
}

/// What is wrong with a file of games.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// It cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("not a file of self-play games")]
    Foreign,
    /// A later release wrote it.
    #[error("format version {0} is unknown to this release, which reads version {VERSION}")]
    Version(u16),
    /// A game fails its checksum or makes no sense.
    #[error("the game at byte {0} is damaged")]
    Damaged(usize),
    /// Another process is adding to it.
    #[error("another run is writing to it")]
    Busy,
}

/// Reads a file. A last game that was cut short, as by a kill, is left out.
pub fn read(path: &Path) -> Result<Vec<LabelledGame>, GamesError> {
    let games = std::fs::read(path).map_err(Fault::from).and_then(|bytes| Ok(parse(&bytes)?.0));
    games.map_err(|fault| GamesError { path: path.to_owned(), fault })
}

/// The whole games in `bytes`, and how many bytes they take with the header.
pub fn parse(bytes: &[u8]) -> Result<(Vec<LabelledGame>, usize), Fault> {
    if bytes.len() < HEADER_LENGTH && header().starts_with(bytes) {
        return Ok((Vec::new(), 0));
    }
    let mut words = Words(bytes.strip_prefix(MAGIC).ok_or(Fault::Foreign)?);
    match words.next().ok_or(Fault::Foreign)? {
        VERSION => {}
        version => return Err(Fault::Version(version)),
    }
    let mut games = Vec::new();
    loop {
        let start = bytes.len() - words.0.len();
        let (Some(length), Some(inverse), Some(checksum)) =
            (words.next(), words.next(), words.next_long())
        else {
            return Ok((games, start));
        };
        // Without this, a damaged length would pass for a torn end, and hide every later game.
        if length != !inverse {
            return Err(Fault::Damaged(start));
        }
        let Some(body) = words.0.split_off(..2 * usize::from(length)) else {
            return Ok((games, start));
        };
        let game = (crc32fast::hash(body) == checksum).then(|| decode(Words(body))).flatten();
        games.push(game.ok_or(Fault::Damaged(start))?);
    }
}

fn header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

/// Adds games to a file, each in one write.
pub struct Writer {
    file: File,
    path: PathBuf,
    /// Where the last whole game ends.
    end: u64,
}

impl Writer {
    /// Opens or creates a file, and returns the games that it already holds.
    pub fn open(path: &Path) -> Result<(Self, Vec<LabelledGame>), GamesError> {
        let open = || {
            let mut file = OpenOptions::new()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)?;
            file.try_lock().map_err(|error| match error {
                TryLockError::WouldBlock => Fault::Busy,
                TryLockError::Error(error) => error.into(),
            })?;
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let (games, length) = parse(&bytes)?;
            if length == 0 {
                file.rewind()?;
                file.write_all(&header())?;
            }
            Ok((Self { file, path: path.to_owned(), end: length.max(HEADER_LENGTH) as u64 }, games))
        };
        open().map_err(|fault| GamesError { path: path.to_owned(), fault })
    }

    /// Appends a game.
    pub fn write(&mut self, game: &LabelledGame) -> Result<(), GamesError> {
        let body: Vec<u8> = encode(game).into_iter().flat_map(u16::to_le_bytes).collect();
        let length =
            u16::try_from(body.len() / 2).expect("a game has at most a few thousand turns");
        let checksum = crc32fast::hash(&body).to_le_bytes();
        let record =
            [&length.to_le_bytes()[..], &(!length).to_le_bytes(), &checksum, &body].concat();
        self.append(&record)
            .map_err(|error| GamesError { path: self.path.clone(), fault: error.into() })
    }

    /// A full disk can tear a game and then have room for the next, which must not follow the stump.
    fn append(&mut self, record: &[u8]) -> io::Result<()> {
        self.file.set_len(self.end)?;
        self.file.seek(SeekFrom::Start(self.end))?;
        self.file.write_all(record)?;
        self.end += record.len() as u64;
        Ok(())
    }
}

/// A point takes the low bits of a word, and leaves six for something else.
fn with_point(point: Point, extra: u16) -> u16 {
    point.index() as u16 | extra << 10
}

fn encode(game: &LabelledGame) -> Vec<u16> {
    let result = game.ending.map_or(0, |ending| ending.winner.map_or(3, |winner| 1 + winner as u8));
    let mut words = vec![
        game.number as u16,
        (game.number >> 16) as u16,
        u16::from_le_bytes([game.rule.code(), result]),
        u16::from_le_bytes([game.size.width() as u8, game.size.height() as u8]),
        game.ending.map_or(0, |ending| ending.from_turn),
        game.opening.len() as u16,
    ];
    words.extend(game.opening.iter().map(|&point| with_point(point, 0)));
    for Turn { back, point, label } in &game.turns {
        assert!(*back < 8);
        words.push(with_point(*point, u16::from(*back) << 3 | label.moves.len() as u16));
        words.push(
            (label.score.0.clamp(-2047, 2047) << 4) as u16 | (label.draw * 15.0).round() as u16,
        );
        // The square root spends the six bits where small shares need them.
        let share = |share: f32| ((share.sqrt() * 63.0).round() as u16).clamp(1, 63);
        words.extend(label.moves.iter().map(|&(point, part)| with_point(point, share(part))));
    }
    words
}

/// Checks all that replaying the game relies on: every move is on a free point of the board.
fn decode(mut words: Words<'_>) -> Option<LabelledGame> {
    let number = words.next_long()?;
    let [rule, result] = words.next()?.to_le_bytes();
    let [width, height] = words.next()?.to_le_bytes();
    let (rule, size) =
        (Rule::from_code(rule.into())?, Size::new(width.into(), height.into()).ok()?);
    let winner =
        *[None, Some(Colour::Black), Some(Colour::White), None].get(usize::from(result))?;
    let ending = Some(Ending { winner, from_turn: words.next()? }).filter(|_| result != 0);

    let mut line = Vec::new();
    let free_point = |word: u16, line: &[Point]| {
        Some(Point::from_index(word.into()))
            .filter(|point| size.contains(*point) && !line.contains(point))
    };
    for _ in 0..words.next()? {
        line.push(free_point(words.next()?, &line)?);
    }
    let (opening, mut turns) = (line.clone(), Vec::new());
    while let Some(word) = words.next() {
        let back = (word >> 13) as u8;
        line.truncate(line.len().checked_sub(back.into())?);
        let point = free_point(word, &line)?;
        line.push(point);
        let value = words.next()?;
        let (score, draw) = (Score(i32::from(value as i16) >> 4), f32::from(value & 15) / 15.0);
        let mut label = Label { score, draw, moves: ArrayVec::new() };
        for _ in 0..word >> 10 & 7 {
            let word = words.next()?;
            label.moves.push((free_point(word, &line)?, f32::from((word >> 10).max(1)).powi(2)));
        }
        let total: f32 = label.moves.iter().map(|(_, share)| share).sum();
        label.moves.iter_mut().for_each(|(_, share)| *share /= total);
        turns.push(Turn { back, point, label });
    }
    Some(LabelledGame { number, rule, size, opening, turns, ending })
}

/// Reads little-endian words off the front of a slice.
struct Words<'a>(&'a [u8]);

impl Words<'_> {
    fn next(&mut self) -> Option<u16> {
        let (word, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(u16::from_le_bytes(*word))
    }

    fn next_long(&mut self) -> Option<u32> {
        Some(u32::from(self.next()?) | u32::from(self.next()?) << 16)
    }
}
