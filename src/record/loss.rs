//! What a format cannot hold of the games that are written in it.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use super::format::Format;
use super::model::Record;
use crate::game::{Cell, Move, NodeId, Rule, Size};

/// Something that a format cannot hold. It prints as the object of "cannot hold".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum FormatLoss {
    /// Only the first game is written.
    SeveralGames,
    /// The games become the lines of one tree.
    SeparateGames,
    /// A game on a board other than 15x15 is left out.
    OtherSizes,
    /// Only the main line is written.
    Variations,
    /// Comments are left out.
    Comments,
    /// Labels and marks are left out.
    LabelsAndMarks,
    /// Labels and marks that belong to no move are left out.
    LooseLabels,
    /// The stones played before a set-up count as set up.
    SetUpAfterMoves,
    /// Walls are left out.
    Walls,
    /// A game is cut at its first pass.
    Passes,
    /// An engine may mistake its colour after a pass.
    TurnAfterPass,
    /// A line is cut at its first illegal move.
    IllegalMoves,
    /// White's moves become Black's.
    WhiteBegins,
    /// Set-up stones become moves.
    SetUpStones,
    /// Set-up stones that cannot alternate are left out.
    UnevenStones,
    /// A line is cut where stones are taken off.
    RemovedStones,
    /// A line is cut at the deepest level that is read again.
    LongLines,
    /// Control characters become spaces.
    ControlCharacters,
    /// Text is written as UTF-8, which RenLib itself does not expect.
    Unicode,
    /// The players' names are left out.
    Names,
    /// The result is left out.
    Result,
    /// The rule is left out.
    Rule,
    /// The size is left out.
    Size,
}

impl fmt::Display for FormatLoss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SeveralGames => "several games: only the first is written",
            Self::SeparateGames => "separate games: they are merged into one tree",
            Self::OtherSizes => "a board other than 15x15: such games are left out",
            Self::Variations => "variations: only the main line is written",
            Self::Comments => "comments: they are left out",
            Self::LabelsAndMarks => "labels and marks: they are left out",
            Self::LooseLabels => "labels and marks that belong to no move: they are left out",
            Self::SetUpAfterMoves => {
                "a set-up after moves: the stones played before it count as set up"
            }
            Self::Walls => "walls: they are left out",
            Self::Passes => "passes: a game is cut at its first",
            Self::TurnAfterPass => "passes: an engine may mistake its colour",
            Self::IllegalMoves => "illegal moves: the line is cut at its first",
            Self::WhiteBegins => "a game that White begins: the colours are exchanged",
            Self::SetUpStones => "set-up stones: they are written as the first moves",
            Self::UnevenStones => {
                "more stones of one colour than moves in turn give: the rest are left out"
            }
            Self::RemovedStones => "a set-up that takes stones off: the line is cut there",
            Self::LongLines => "a line of more than 700 moves: it is cut there",
            Self::ControlCharacters => "control characters: they become spaces",
            Self::Unicode => "the name of an encoding: text is UTF-8, which RenLib may garble",
            Self::Names => "the players' names: they are left out",
            Self::Result => "the result: it is left out",
            Self::Rule => "the rule: give it again when the file is read",
            Self::Size => "the size: give it again when the file is read",
        })
    }
}

/// A loss, with the format that causes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WriteWarning {
    /// The format that was written.
    pub format: Format,
    /// What it cannot hold.
    pub loss: FormatLoss,
}

impl fmt::Display for WriteWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cannot hold {}", self.format, self.loss)
    }
}

/// What a format could not hold, each kind once.
pub(super) type FormatLosses = BTreeSet<FormatLoss>;

impl Record {
    /// Which of the names, the result, the rule and the size would not come back from a file in
    /// `format`. Writing does not warn of these, since a list of moves is not expected to hold them.
    pub fn details_lost_in(&self, format: Format) -> Vec<FormatLoss> {
        use Format::{Csv, Lib, Offset, Pgn, Pos, Psq, Script};
        let is_bare = matches!(format, Pos | Offset | Lib | Script | Csv);
        let drops_rule = matches!(format, Pos | Offset | Lib | Csv | Pgn | Psq);
        let usual_rule = if format == Lib { Rule::Renju } else { Rule::default() };
        let shown = self.game().outcome().map(Into::into);
        let losses = [
            (FormatLoss::Names, is_bare && self.players.iter().any(|name| !name.is_empty())),
            (FormatLoss::Result, is_bare && self.result.is_some() && self.result != shown),
            (
                FormatLoss::Rule,
                drops_rule && !self.states_rule_in(format) && self.tree.rule() != usual_rule,
            ),
            (
                FormatLoss::Size,
                matches!(format, Pos | Offset | Csv | Pgn) && self.tree.size() != Size::default(),
            ),
        ];
        losses.into_iter().filter_map(|(loss, applies)| applies.then_some(loss)).collect()
    }
}

/// Notes the walls of `record`, which only diagrams can show.
pub(super) fn note_walls(record: &Record, losses: &mut FormatLosses) {
    let mut changes = record.tree.set_ups().flat_map(|set_up| &set_up.changes);
    losses.extend(changes.any(|&(_, cell)| cell == Cell::Wall).then_some(FormatLoss::Walls));
}

/// Notes what is lost in a `format` that holds only the moves of the main line.
pub(super) fn note_all_but_the_moves(record: &Record, format: Format, losses: &mut FormatLosses) {
    let tree = &record.tree;
    let pass = match format {
        Format::Psq | Format::Offset => Some(FormatLoss::Passes),
        Format::Script => Some(FormatLoss::TurnAfterPass),
        _ => None,
    };
    let mut has_moves = false;
    for node in tree.main_line() {
        let mut note = |loss, applies: bool| _ = applies && losses.insert(loss);
        let said = tree.annotation(node);
        // The root's other properties are about the file, and no mark on the board.
        let has_others = node != NodeId::ROOT && !said.properties.is_empty();
        let is_marked = has_others || !said.labels.is_empty() || !said.marks.is_empty();
        note(FormatLoss::Variations, tree.forks(node));
        note(FormatLoss::Comments, !said.comment.is_empty());
        note(FormatLoss::LabelsAndMarks, is_marked);
        match tree.move_at(node) {
            None => note(FormatLoss::SetUpAfterMoves, has_moves && !tree.is_blank(node)),
            Some(played) => {
                has_moves = true;
                losses.extend(pass.filter(|_| played == Move::Pass));
            }
        }
    }
}
