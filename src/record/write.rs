//! Writing games in any format, with a warning for what the format cannot hold.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::mem;

use itertools::Itertools;

use super::diagram::Diagram;
use super::flatten::as_moves_alone;
use super::format::Format;
use super::list::format_offsets;
use super::loss::{self, FormatLoss, FormatLosses, WriteWarning};
use super::model::Record;
use super::renlib::LibraryWriter;
use super::{export, psq, script, sgf, svg};
use crate::game::{Move, Point, format_pos};

/// The contents of a file, and what had to be left out of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenFile {
    /// UTF-8 with `\n` at the end of each line, unless the format [is binary](Format::is_binary).
    pub bytes: Vec<u8>,
    /// How many games went into the file.
    pub games: usize,
    /// What the format could not hold, each kind once.
    pub warnings: Vec<WriteWarning>,
}

impl WrittenFile {
    /// The bytes as text. Those of a binary format do not survive this.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
}

/// Writes as much of `records` as `format` can hold.
pub fn write(records: &[Record], format: Format) -> WrittenFile {
    let mut writer = RecordWriter::new(format);
    records.iter().for_each(|record| writer.add(record));
    writer.finish()
}

/// Writes a file one game at a time.
pub struct RecordWriter {
    format: Format,
    text: String,
    library: LibraryWriter,
    games: usize,
    losses: FormatLosses,
}

impl RecordWriter {
    /// A file with no game yet.
    pub fn new(format: Format) -> Self {
        let (library, losses) = (LibraryWriter::new(), FormatLosses::new());
        Self { format, text: String::new(), library, games: 0, losses }
    }

    /// Adds as much of a game as the format can hold.
    pub fn add(&mut self, record: &Record) {
        let (format, losses) = (self.format, &mut self.losses);
        if matches!(format, Format::Psq | Format::Svg) && self.games > 0 {
            losses.insert(FormatLoss::SeveralGames);
            return;
        } else if format == Format::Lib && !LibraryWriter::fits(record) {
            losses.insert(FormatLoss::OtherSizes);
            return;
        }
        if !matches!(format, Format::Sgf | Format::Lib) {
            loss::note_all_but_the_moves(record, format, losses);
        }
        if !matches!(format, Format::Text | Format::Svg) {
            loss::note_walls(record, losses);
        }
        self.write_game(record).expect("a String takes any text");
        self.games += 1;
    }

    /// How many bytes [`RecordWriter::take_bytes`] would give.
    pub fn ready_bytes(&self) -> usize {
        self.text.len()
    }

    /// Hands over the bytes that are ready, so that a long file need not be held in memory.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        mem::take(&mut self.text).into_bytes()
    }

    /// Ends the file, and returns all of it that has not been taken.
    pub fn finish(mut self) -> WrittenFile {
        let format = self.format;
        let bytes = match format {
            Format::Lib => self.library.finish(&mut self.losses),
            Format::Script => (self.text + "END\n").into_bytes(),
            _ => self.text.into_bytes(),
        };
        let warnings = self.losses.into_iter().map(|loss| WriteWarning { format, loss }).collect();
        WrittenFile { bytes, games: self.games, warnings }
    }

    fn write_game(&mut self, record: &Record) -> fmt::Result {
        let (out, losses, is_first) = (&mut self.text, &mut self.losses, self.games == 0);
        match self.format {
            Format::Sgf => sgf::write(out, record, losses),
            Format::Lib => {
                losses.extend((!is_first).then_some(FormatLoss::SeparateGames));
                self.library.add(record, losses);
                Ok(())
            }
            Format::Psq => psq::write(out, &as_moves_alone(record, losses)),
            Format::Pos => {
                writeln!(out, "{}", format_pos(&as_moves_alone(record, losses).named_moves()))
            }
            Format::Offset => {
                let moves = as_moves_alone(record, losses).moves();
                let points: Vec<Point> = moves.into_iter().map_while(Move::point).collect();
                writeln!(out, "{}", format_offsets(&points, record.tree.size()))
            }
            Format::Script => script::write(out, record),
            Format::Pgn => export::pgn(out, &as_moves_alone(record, losses)),
            Format::Csv => export::csv(out, &as_moves_alone(record, losses), is_first),
            Format::Text => {
                let (game, gap) = (record.game(), if is_first { "" } else { "\n" });
                let board = Diagram::new(&game).rows(record.rows).text();
                let moves = record.naming().translate(game.moves().to_vec());
                writeln!(out, "{gap}{}\n{board}{}", record.full_title(), moves.iter().join(" "))
            }
            Format::Svg => {
                let game = record.game();
                let board = Diagram::new(&game).rows(record.rows).numbered();
                out.write_str(&svg::document(&[(record.full_title(), board)]))
            }
        }
    }
}
