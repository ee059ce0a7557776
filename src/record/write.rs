//! Writing games in any format, with a warning for what the format cannot hold.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::time::Duration;

use itertools::{Itertools, interleave};

use super::diagram::Diagram;
use super::format::Format;
use super::list::format_offsets;
use super::model::Record;
use super::{export, psq, script, sgf, svg};
use crate::game::{Cell, Colour, GameTree, Move, NodeId, Point, Position, format_pos};

/// The text of a file, and what had to be left out of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenFile {
    /// The text, with `\n` at the end of each line.
    pub text: String,
    /// What the format could not hold, each kind once.
    pub warnings: Vec<String>,
}

/// Writes as much of `records` as `format` can hold.
pub fn write(mut records: &[Record], format: Format) -> WrittenFile {
    let mut losses = FormatLosses::default();
    if matches!(format, Format::Psq | Format::Svg) && records.len() > 1 {
        losses.add("several games: only the first is written");
        records = &records[..1];
    }
    let mut text = String::new();
    for record in records {
        losses.add_those_of(record, format);
        write_one(&mut text, record, format, &mut losses).expect("a String takes any text");
    }
    if format == Format::Script {
        text.push_str("END\n");
    }
    let warnings = losses.0.iter().map(|loss| format!("{format} cannot hold {loss}")).collect();
    WrittenFile { text, warnings }
}

fn write_one(
    out: &mut String,
    record: &Record,
    format: Format,
    losses: &mut FormatLosses,
) -> fmt::Result {
    match format {
        Format::Sgf => sgf::write(out, record),
        Format::Psq => psq::write(out, &as_moves_alone(record, losses)),
        Format::Pos => writeln!(out, "{}", format_pos(&as_moves_alone(record, losses).moves())),
        Format::Offset => {
            let moves = as_moves_alone(record, losses).moves();
            let points: Vec<Point> = moves.into_iter().map_while(Move::point).collect();
            writeln!(out, "{}", format_offsets(&points, record.tree.size()))
        }
        Format::Script => script::write(out, record),
        Format::Pgn => export::pgn(out, &as_moves_alone(record, losses)),
        Format::Csv => export::csv(out, &as_moves_alone(record, losses)),
        Format::Text => {
            let gap = if out.is_empty() { "" } else { "\n" };
            let game = record.game();
            write!(out, "{gap}{}\n{}", record.full_title(), Diagram::new(&game).text())?;
            writeln!(out, "{}", game.moves().iter().join(" "))
        }
        Format::Svg => {
            let game = record.game();
            out.write_str(&svg::document(&[(record.full_title(), Diagram::new(&game).numbered())]))
        }
    }
}

/// What a format could not hold. Each entry completes the sentence "This format cannot hold".
#[derive(Default)]
struct FormatLosses(Vec<&'static str>);

impl FormatLosses {
    fn add(&mut self, loss: &'static str) {
        if !self.0.contains(&loss) {
            self.0.push(loss);
        }
    }

    fn add_those_of(&mut self, record: &Record, format: Format) {
        let tree = &record.tree;
        if format != Format::Sgf {
            self.add_all_but_the_moves(record);
        }
        let mut changes =
            tree.nodes().filter_map(|it| tree.set_up_at(it)).flat_map(|it| &it.changes);
        let is_diagram = matches!(format, Format::Text | Format::Svg);
        if !is_diagram && changes.any(|&(_, cell)| cell == Cell::Wall) {
            self.add("walls: they are left out");
        }
        if record.moves().contains(&Move::Pass) {
            match format {
                Format::Psq | Format::Offset => self.add("passes: a game is cut at its first"),
                Format::Script => self.add("passes: an engine may mistake its colour"),
                _ => {}
            }
        }
    }

    fn add_all_but_the_moves(&mut self, record: &Record) {
        let tree = &record.tree;
        if tree.main_line().any(|node| tree.forks(node)) {
            self.add("variations: only the main line is written");
        }
        if tree.main_line().any(|node| !tree.annotation(node).comment.is_empty()) {
            self.add("comments: they are left out");
        }
        let is_marked = |node| {
            let said = tree.annotation(node);
            // The root's other properties are about the file, and no mark on the board.
            let has_others = node != NodeId::ROOT && !said.properties.is_empty();
            has_others || !said.labels.is_empty() || !said.marks.is_empty()
        };
        if tree.main_line().any(is_marked) {
            self.add("labels and marks: they are left out");
        }
        if tree.path_to(record.game_nodes()[0]).iter().any(|&node| tree.move_at(node).is_some()) {
            self.add("a set-up after moves: the stones played before it count as set up");
        }
    }
}

/// The game as alternating moves on an empty board, Black first.
fn as_moves_alone<'a>(record: &'a Record, losses: &mut FormatLosses) -> Cow<'a, Record> {
    let start = record.start();
    let [mut black, mut white] = start.stones();
    let stones = black.len() + white.len();
    let lead = usize::from(start.to_move() == Colour::White);
    if stones + lead == 0 {
        return Cow::Borrowed(record);
    }
    if lead > black.len() {
        losses.add("a game that White begins: the colours are exchanged");
    }
    white.truncate(black.len().saturating_sub(lead));
    black.truncate(white.len() + lead);
    if !black.is_empty() {
        losses.add("set-up stones: they are written as the first moves");
    }
    if black.len() + white.len() < stones {
        losses.add("more stones of one colour than moves in turn give: the rest are left out");
    }
    let set_up = interleave(black, white).map(|point| (point.into(), Duration::ZERO));
    let (moves, times): (Vec<Move>, Vec<_>) = set_up.chain(record.timed_moves()).unzip();
    let mut tree = GameTree::new(&Position::new(start.rule(), start.size()));
    tree.merge_line(NodeId::ROOT, moves);
    let (players, ending) = (record.players.clone(), record.ending.clone());
    let mut flat = Record { tree, players, ending, ..*record };
    flat.set_times(times);
    Cow::Owned(flat)
}
