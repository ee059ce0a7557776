//! All the games of a file with their whole trees, in a form that JSON carries cheaply.
//!
//! A front end that edits trees imports a file once, keeps the games, and exports them to save.

mod nodes;
mod note;

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use self::nodes::PackedTree;
pub use self::note::{MarkShape, NodeNote, NotedResult, SetUpPosition};
use super::refusal::Refusal;
use crate::game::{GameTree, NodeId, Rows, Rule, Size};
use crate::record::{
    Assumed, Format, FormatLoss, GameResult, ReadOptions, ReadWarning, Record, RecordFile,
    RecordWriter,
};

/// The most JSON that the games of a file may become. A server accepts twice as much, so that
/// whatever was imported can be exported again, with its edits.
pub const MAX_PACKED_BYTES: usize = 128 << 20;
/// Any more warnings are only counted.
const MAX_WARNINGS: usize = 200;
/// The SGF properties that say where and when a game was played.
const EVENT_PROPERTIES: [&str; 4] = ["GN", "EV", "RO", "DT"];

/// The games of a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportedFile {
    /// The games that could be read. Never empty.
    pub games: Vec<PackedGame>,
    /// What had to be left out or guessed, up to a limit.
    pub warnings: Vec<ReadWarning>,
    /// How many warnings are past that limit.
    pub more_warnings: usize,
}

/// Games as a file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExportedFile {
    /// The bytes of the file in base64, or none if the format can hold none of the games.
    pub file: String,
    /// What the format cannot hold.
    pub losses: Vec<FormatLoss>,
}

/// One game, with all that its file says about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackedGame {
    /// The rule of every line.
    pub rule: Rule,
    /// The board's size.
    pub size: Size,
    /// How people count the game's rows. The points in `tree` are always counted from the top.
    pub rows: Rows,
    /// The names of Black and White. An unknown name is empty.
    pub players: [String; 2],
    /// Which of the rule and the size the file left unsaid.
    pub assumed: Assumed,
    /// What a list of games shows. Exporting ignores it.
    pub summary: GameSummary,
    /// The lines.
    pub tree: PackedTree,
}

/// What can be said of a game without unpacking its tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameSummary {
    /// The game's number in its file, from 1. Games that could not be read count too.
    pub number: usize,
    /// The length of the main line.
    pub moves: usize,
    /// The result, whether or not the board shows it.
    pub result: Option<NotedResult>,
    /// The event and the date, or nothing.
    pub event: String,
    /// The last node of an opening that the players were given, counted in pre-order. The main line
    /// comes first in that order.
    pub last_given: usize,
}

/// Reads every game of a file, which is given in base64.
pub fn import(file: &str, options: ReadOptions) -> Result<ImportedFile, Refusal> {
    let file = RecordFile::new(decode(file)?, options)?;
    let mut imported = ImportedFile::default();
    imported.warn(file.warnings().to_vec());
    let (mut bytes, mut first_fault) = (0, None);
    for (index, game) in file.games().enumerate() {
        match game {
            Ok(game) => {
                let packed = PackedGame::new(game.record, index + 1)?;
                bytes += serde_json::to_vec(&packed).map_err(Refusal::because)?.len();
                if bytes > MAX_PACKED_BYTES {
                    return Err(Refusal::too_large());
                }
                imported.games.push(packed);
                imported.warn(game.warnings);
            }
            Err(fault) => {
                first_fault.get_or_insert_with(|| fault.clone());
                imported.warn([fault.left_out(index)]);
            }
        }
    }
    first_fault.filter(|_| imported.games.is_empty()).map_or(Ok(imported), |it| Err(it.into()))
}

/// Writes as much of `games` as `format` can hold.
pub fn export(games: &[PackedGame], format: Format) -> Result<ExportedFile, Refusal> {
    let mut writer = RecordWriter::new(format);
    let mut losses = Vec::new();
    for game in games {
        let record = game.to_record()?;
        losses.extend(record.details_lost_in(format));
        writer.add(&record);
    }
    let written = writer.finish();
    losses.extend(written.warnings.iter().map(|warning| warning.loss));
    let bytes = if written.games == 0 { Vec::new() } else { written.bytes };
    let losses = losses.into_iter().sorted().dedup().collect();
    Ok(ExportedFile { file: BASE64_STANDARD.encode(bytes), losses })
}

fn decode(base64: &str) -> Result<Vec<u8>, Refusal> {
    BASE64_STANDARD.decode(base64).map_err(|cause| Refusal::because(format!("bad base64: {cause}")))
}

impl ImportedFile {
    fn warn(&mut self, warnings: impl IntoIterator<Item = ReadWarning>) {
        self.warnings.extend(warnings);
        self.more_warnings += self.warnings.len().saturating_sub(MAX_WARNINGS);
        self.warnings.truncate(MAX_WARNINGS);
    }
}

impl PackedGame {
    fn new(mut record: Record, number: usize) -> Result<Self, Refusal> {
        let nodes = record.game_nodes();
        let last_given = nodes[record.opening_length()];
        let properties = &record.tree.annotation(NodeId::ROOT).properties;
        let summary = GameSummary {
            number,
            moves: nodes.len() - 1,
            result: record.result.map(|result| NotedResult::new(result, &record.ending, None)),
            event: EVENT_PROPERTIES.iter().filter_map(|&it| properties.get(it)?.first()).join(" "),
            last_given: record.tree.path_to(last_given).len() - 1,
        };
        let result = NotedResult::take_from(&mut record).map(|it| (nodes[nodes.len() - 1], it));
        let tree = PackedTree::new(&record.tree, result)?;
        let (rule, size) = (record.tree.rule(), record.tree.size());
        let Record { rows, players, assumed, .. } = record;
        Ok(Self { rule, size, rows, players, assumed, summary, tree })
    }

    /// The game's result is the last that is noted on its main line, or else the board's.
    fn to_record(&self) -> Result<Record, Refusal> {
        let (tree, result) = self.tree.unpack(self.rule, self.size)?;
        let Self { rows, assumed, .. } = *self;
        let mut record = Record { players: self.players.clone(), rows, assumed, ..tree.into() };
        match result {
            Some(result) => result.put_into(&mut record),
            None => record.result = record.game().outcome().map(GameResult::from),
        }
        if !record.is_library() && !is_legal(&record.tree) {
            record.keep_illegal_moves();
        }
        Ok(record)
    }
}

/// Whether the referee accepts every line, which a change of rule can undo.
fn is_legal(tree: &GameTree) -> bool {
    let goes_on = |&node: &NodeId| tree.children(node).any(|it| tree.move_at(it).is_some());
    tree.nodes().filter(|node| !goes_on(node)).all(|node| tree.game_at(node).is_ok())
}
