//! The openings of a match, from a list or from any other game file.

use std::collections::HashSet;
use std::path::Path;

use super::error::{BadFile, BadRecord, RecordFault};
use super::file::RecordFile;
use super::limits::FileLimit;
use super::model::Record;
use super::options::{ListLayout, ReadOptions};
use super::source::SourceFormat;
use super::warning::{FileOddity, ReadWarning};
use crate::game::{BadGame, Game, GameTree, Move, NodeId, Rows, Rule, Size, TreeVisit};

/// Where whole games and libraries are cut: Swap2 and renju's opening rules end at five stones.
const USUAL_MOVES: usize = 5;

/// What a match needs of its openings.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpeningOptions {
    /// The rule of the match.
    pub rule: Rule,
    /// The board of the match.
    pub size: Size,
    /// The edge that rows are counted from, if not the file's own.
    pub rows: Option<Rows>,
    /// How many moves of each line to take. By default that is all of an unfinished game, the
    /// given stones of a timed one, and five of any other game or of a library.
    pub moves: Option<usize>,
}

/// Openings that are legal, have no pass, and leave their games unfinished.
#[derive(Debug, Default)]
pub struct OpeningBook {
    /// The openings, in the file's order. Never empty.
    pub openings: Vec<Game>,
    /// What had to be left out.
    pub warnings: Vec<ReadWarning>,
}

/// Reads the openings of a file on the disk, as [`OpeningBook::parse`] does.
pub fn read_openings(path: &Path, rule: Rule, size: Size) -> Result<Vec<Game>, BadFile> {
    Ok(OpeningBook::open(path, OpeningOptions { rule, size, ..<_>::default() })?.openings)
}

/// Reads the openings of a text, as [`OpeningBook::parse`] does.
pub fn parse_openings(text: &str, rule: Rule, size: Size) -> Result<Vec<Game>, BadRecord> {
    Ok(OpeningBook::parse(text, OpeningOptions { rule, size, ..<_>::default() })?.openings)
}

impl OpeningOptions {
    fn reading(self) -> ReadOptions {
        // The file's own rule referees its games, which may be illegal under the match's later on.
        let (usual_rule, usual_size, rows) = (self.rule, self.size, self.rows);
        ReadOptions {
            usual_rule,
            usual_size,
            rows,
            layout: Some(ListLayout::List),
            ..<_>::default()
        }
    }

    fn opening(self, moves: &[Move], rows: Rows) -> Result<Game, RecordFault> {
        let game = Game::from_moves(self.rule, self.size, moves);
        match game.map_err(|fault| rows.on(self.size).translate(fault)) {
            Err(BadGame::Move(number, cause)) => {
                Err(RecordFault::illegal(number, cause, self.rule))
            }
            _ if moves.contains(&Move::Pass) => Err(RecordFault::PassInOpening),
            Ok(game) if game.outcome().is_none() => Ok(game),
            _ => Err(RecordFault::Finished),
        }
    }

    fn moves_of(self, record: &Record, is_list: bool) -> usize {
        self.moves.unwrap_or_else(|| match record.opening_length() {
            given @ 1.. => given,
            _ if !is_list && (record.result.is_some() || record.is_library()) => USUAL_MOVES,
            _ => usize::MAX,
        })
    }
}

impl OpeningBook {
    /// Reads the openings of a file on the disk, as [`OpeningBook::parse`] does.
    pub fn open(path: &Path, options: OpeningOptions) -> Result<Self, BadFile> {
        let file = RecordFile::open(path, options.reading())?;
        Self::of_file(&file, options).map_err(|fault| fault.in_file(path))
    }

    /// Reads a file as [`OpeningBook::open`] does, but for the rule of its first good game.
    /// `options.rule` holds only where neither the file nor its format gives one.
    pub fn open_with_own_rule(path: &Path, options: OpeningOptions) -> Result<Self, BadFile> {
        let file = RecordFile::open(path, options.reading())?;
        let first = file.games().find_map(Result::ok);
        let rule = first.map_or(options.rule, |game| game.record.tree.rule());
        Self::of_file(&file, OpeningOptions { rule, ..options }).map_err(|it| it.in_file(path))
    }

    /// Reads bytes or text. A list was written as a book, so it is taken line for line, and a bad
    /// line is an error. Any other file gives each distinct line of its games and variations, and a
    /// bad one is left out.
    pub fn parse(contents: impl Into<Vec<u8>>, options: OpeningOptions) -> Result<Self, BadRecord> {
        Self::of_file(&RecordFile::new(contents, options.reading())?, options)
    }

    fn of_file(file: &RecordFile, options: OpeningOptions) -> Result<Self, BadRecord> {
        let is_list = file.format() == SourceFormat::List;
        let mut book = Self { openings: Vec::new(), warnings: file.warnings().to_vec() };
        let (mut seen, mut first_fault) = (HashSet::new(), None);
        for (index, game) in file.games().enumerate() {
            let mut fault = None;
            let mut take = |line: Result<&[Move], RecordFault>| {
                let is_new = line.as_ref().is_ok_and(|line| is_list || seen.insert(line.to_vec()));
                match line.and_then(|line| options.opening(line, file.rows())) {
                    Ok(opening) => book.openings.extend(is_new.then_some(opening)),
                    Err(cause) => _ = fault.get_or_insert(cause),
                }
                FileLimit::Games.check(book.openings.len())
            };
            let fault = match game {
                Ok(game) => {
                    let moves = options.moves_of(&game.record, is_list);
                    for_each_line(&game.record.tree, options.size, moves, &mut take)?;
                    fault.map(|cause| BadRecord { line: file.line_of(index), cause })
                }
                Err(fault) => Some(fault),
            };
            match fault {
                Some(fault) if is_list => return Err(fault),
                Some(fault) => {
                    let cause =
                        FileOddity::OpeningLeftOut { game: index + 1, fault: fault.cause.clone() };
                    book.warnings.push(ReadWarning { line: fault.line, cause });
                    first_fault.get_or_insert(fault);
                }
                None => {}
            }
        }
        match book.openings.is_empty() {
            true => Err(first_fault.unwrap_or(RecordFault::Empty.into())),
            false => Ok(book),
        }
    }
}

/// Shows `take` each line of `tree` as far as its first `most` moves, or why it is no opening.
fn for_each_line(
    tree: &GameTree,
    wanted: Size,
    most: usize,
    take: &mut impl FnMut(Result<&[Move], RecordFault>) -> Result<(), RecordFault>,
) -> Result<(), RecordFault> {
    if tree.size() != wanted {
        return take(Err(RecordFault::OpeningOfOtherSize { stated: tree.size(), wanted }));
    } else if tree.set_ups().next().is_some() {
        return take(Err(RecordFault::SetUpInOpening));
    }
    let mut line = Vec::new();
    for visit in tree.walk(NodeId::ROOT) {
        match visit {
            TreeVisit::Enter(node) => {
                line.extend(tree.move_at(node));
                let is_end = line.len() == most || tree.first_child(node).is_none();
                if is_end && (1..=most).contains(&line.len()) {
                    take(Ok(&line))?;
                }
            }
            TreeVisit::Leave(node) => _ = tree.move_at(node).and_then(|_| line.pop()),
        }
    }
    Ok(())
}
