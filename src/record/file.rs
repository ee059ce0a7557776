//! A file of games in any format, read one game at a time.

use std::ops::Range;
use std::path::Path;

use super::decode::{decode_noting_loss, read_bytes};
use super::error::{BadFile, BadRecord, RecordFault};
use super::limits::{FileLimit, MAX_GAMES};
use super::model::Record;
use super::options::ReadOptions;
use super::reading::GameReading;
use super::rif::RifTables;
use super::source::SourceFormat;
use super::warning::{FileOddity, ReadWarning};
use super::{contest, list, playok, psq, renlib, rif, sav, sgf, text};
use crate::file_kind::FileKind;
use crate::game::Rows;

/// A file whose format is known and whose games are found, but not yet read.
///
/// It takes about as much memory as the file. Each game is read when it is asked for, and a bad one
/// does not harm the others.
///
/// ```
/// use wuzi::record::{ReadOptions, RecordFile};
///
/// let file = RecordFile::new("(;B[hh];W[hh])\n(;B[aa])", ReadOptions::default())?;
/// assert_eq!(file.count(), 2);
/// assert!(file.game(0).is_err());
/// assert_eq!(file.game(1)?.record.moves().len(), 1);
/// # Ok::<(), wuzi::record::BadRecord>(())
/// ```
#[derive(Debug)]
pub struct RecordFile {
    format: SourceFormat,
    options: ReadOptions,
    /// The contents, if the format is binary.
    bytes: Vec<u8>,
    /// The contents, if the format is text.
    text: String,
    tables: RifTables,
    games: Vec<GameSpan>,
    warnings: Vec<ReadWarning>,
}

/// Where a game lies in the text.
#[derive(Debug)]
struct GameSpan {
    bytes: Range<usize>,
    /// The line that the game starts on. A binary file has none.
    line: Option<usize>,
}

/// One game of a file.
#[derive(Clone, Debug)]
pub struct ReadGame {
    /// The game.
    pub record: Record,
    /// What had to be left out of it, or guessed.
    pub warnings: Vec<ReadWarning>,
}

impl RecordFile {
    /// Finds the games of a file on the disk.
    pub fn open(path: &Path, options: ReadOptions) -> Result<Self, BadFile> {
        read_bytes(path).and_then(|bytes| Self::new(bytes, options)).map_err(|it| it.in_file(path))
    }

    /// Finds the games in bytes or text of any [`SourceFormat`]. There is at least one.
    pub fn new(contents: impl Into<Vec<u8>>, options: ReadOptions) -> Result<Self, BadRecord> {
        let bytes = contents.into();
        FileLimit::Bytes.check(bytes.len())?;
        match FileKind::of_bytes(&bytes) {
            Some(FileKind::Lib) => Ok(Self::binary(SourceFormat::Lib, bytes, options)),
            Some(FileKind::BinaryPos) => Ok(Self::binary(SourceFormat::BinaryPos, bytes, options)),
            Some(kind) if kind.is_foreign_binary() => Err(RecordFault::NotAGame { kind }.into()),
            _ => {
                let (text, loss) = decode_noting_loss(&bytes);
                drop(bytes);
                Self::of_text(text, loss, options)
            }
        }
    }

    fn binary(format: SourceFormat, bytes: Vec<u8>, options: ReadOptions) -> Self {
        Self {
            format,
            options: format.with_customs(options),
            bytes,
            text: String::new(),
            tables: RifTables::default(),
            games: vec![GameSpan { bytes: 0..0, line: None }],
            warnings: Vec::new(),
        }
    }

    fn of_text(
        text: String,
        loss: Option<FileOddity>,
        options: ReadOptions,
    ) -> Result<Self, BadRecord> {
        let mut format = SourceFormat::of_text(&text)?;
        let mut oddities = Vec::from_iter(loss);
        let games = match format {
            SourceFormat::Sgf => spans(sgf::split(&text), &text)?,
            SourceFormat::Bdt => spans(renlib::split_bdt(&text), &text)?,
            SourceFormat::Rif => spans(rif::split(&text), &text)?,
            SourceFormat::Playok => spans(playok::split(&text), &text)?,
            SourceFormat::Contest => spans(contest::split(&text), &text)?,
            SourceFormat::List => {
                let games;
                (format, games) = list::split(&text, options, &mut oddities);
                spans(games.into_iter(), &text)?
            }
            _ => vec![GameSpan { bytes: 0..text.len(), line: None }],
        };
        Ok(Self {
            format,
            options: format.with_customs(options),
            bytes: Vec::new(),
            tables: if format == SourceFormat::Rif { RifTables::of(&text) } else { <_>::default() },
            text,
            games,
            warnings: oddities.into_iter().map(ReadWarning::from).collect(),
        })
    }

    /// The format that the contents turned out to have.
    pub fn format(&self) -> SourceFormat {
        self.format
    }

    /// The edge that the games' rows are counted from: the one asked for, or else the format's.
    pub fn rows(&self) -> Rows {
        self.options.rows.unwrap_or_default()
    }

    /// How many games there are, good or bad. Never 0.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// What is odd about the file as a whole.
    pub fn warnings(&self) -> &[ReadWarning] {
        &self.warnings
    }

    /// Reads each game in turn.
    pub fn games(&self) -> impl ExactSizeIterator<Item = Result<ReadGame, BadRecord>> {
        (0..self.count()).map(|index| self.game(index))
    }

    /// Reads the game at `index`, counted from 0.
    ///
    /// # Panics
    /// If `index` is not below [`RecordFile::count`].
    pub fn game(&self, index: usize) -> Result<ReadGame, BadRecord> {
        let span = &self.games[index];
        let mut reading = GameReading::new(self.options);
        let record = self
            .parse(span, &mut reading)
            .map_err(|fault| BadRecord { line: fault.line.or(span.line), ..fault })?;
        let stated = record.tree.size();
        if let Some(given) = self.options.size.filter(|&given| given != stated) {
            reading.warn(FileOddity::OwnSize { stated, given });
        }
        Ok(ReadGame { record, warnings: reading.into_warnings() })
    }

    /// The line on which the game at `index` starts, in a file that can hold several.
    pub(super) fn line_of(&self, index: usize) -> Option<usize> {
        self.games[index].line
    }

    fn parse(&self, span: &GameSpan, reading: &mut GameReading) -> Result<Record, BadRecord> {
        let text = &self.text[span.bytes.clone()];
        Ok(match self.format {
            SourceFormat::Sgf => sgf::parse(text, span.line.unwrap_or(1), reading)?,
            SourceFormat::Psq => psq::parse(text, reading)?,
            SourceFormat::Rec => psq::parse_rec(text, reading)?,
            SourceFormat::Sav => sav::parse(text, reading)?,
            SourceFormat::List => list::parse(text, reading)?,
            SourceFormat::Coordinates => list::parse_coordinates(text, reading)?,
            SourceFormat::Lib => renlib::parse_library(&self.bytes, reading)?,
            SourceFormat::BinaryPos => renlib::parse_pos(&self.bytes, reading)?,
            SourceFormat::Bdt => renlib::parse_bdt(text, reading)?,
            SourceFormat::Rif => rif::parse(text, &self.tables, reading)?,
            SourceFormat::Playok => playok::parse(text, reading)?,
            SourceFormat::Contest => contest::parse(text, reading)?,
        })
    }
}

/// Gives each of the `games` of `text` its line.
fn spans(
    games: impl Iterator<Item = Range<usize>>,
    text: &str,
) -> Result<Vec<GameSpan>, RecordFault> {
    let (mut counted, mut line) = (0, 1);
    let span = |bytes: Range<usize>| {
        line += text::count_line_ends(&text[counted..bytes.start]);
        counted = bytes.start;
        GameSpan { bytes, line: Some(line) }
    };
    let spans: Vec<_> = games.take(MAX_GAMES + 1).map(span).collect();
    FileLimit::Games.check(spans.len())?;
    if spans.is_empty() { Err(RecordFault::Empty) } else { Ok(spans) }
}
