//! What every reader needs while it reads one game: the options, the warnings and a referee.

use super::error::RecordFault;
use super::model::Record;
use super::options::{Assumed, ReadOptions};
use super::warning::{FileOddity, ReadWarning};
use crate::game::{Game, Move, Rows, Rule, Size};

/// The most warnings that are kept for one game. The rest are counted.
const MAX_WARNINGS: usize = 100;

/// The reading of one game.
pub(super) struct GameReading {
    /// The user's options, with the customs of the file's format filled in.
    pub options: ReadOptions,
    warnings: Vec<ReadWarning>,
    unlisted: usize,
}

impl GameReading {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, warnings: Vec::new(), unlisted: 0 }
    }

    pub fn rows(&self) -> Rows {
        self.options.rows.unwrap_or_default()
    }

    pub fn warn(&mut self, warning: impl Into<ReadWarning>) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning.into());
        } else {
            self.unlisted += 1;
        }
    }

    pub fn into_warnings(mut self) -> Vec<ReadWarning> {
        if let count @ 1.. = self.unlisted {
            self.warnings.push(FileOddity::MoreWarnings { count }.into());
        }
        self.warnings
    }

    /// Starts a game without variations, whose file states this much.
    pub fn start(&self, rule: Option<Rule>, size: Option<Size>) -> LineReferee {
        let options = self.options;
        LineReferee {
            game: Game::new(options.rule_for(rule), size.unwrap_or(options.unstated_size())),
            assumed: options.assumed(rule.is_some(), size.is_some()),
            rows: self.rows(),
        }
    }
}

/// Referees the moves of a game without variations as they are read.
pub(super) struct LineReferee {
    pub game: Game,
    assumed: Assumed,
    rows: Rows,
}

impl LineReferee {
    pub fn size(&self) -> Size {
        self.game.position().size()
    }

    pub fn play(&mut self, played: impl Into<Move>) -> Result<(), RecordFault> {
        replay(&mut self.game, played.into(), self.rows)
    }

    /// Plays moves that were parsed from names whose row 1 lies at this edge.
    pub fn play_named(&mut self, moves: Vec<Move>, rows: Rows) -> Result<(), RecordFault> {
        rows.on(self.size()).translate(moves).into_iter().try_for_each(|played| self.play(played))
    }

    /// The game so far, with the result that the board shows.
    pub fn record(&self) -> Record {
        Record { assumed: self.assumed, rows: self.rows, ..Record::from(&self.game) }
    }
}

/// Plays a move that a file gives. It may be a foul that loses.
pub(super) fn replay(game: &mut Game, played: Move, rows: Rows) -> Result<(), RecordFault> {
    game.play_or_foul(played).map_err(|cause| {
        let (rule, size) = (game.position().rule(), game.position().size());
        RecordFault::illegal(game.moves().len() + 1, rows.on(size).translate(cause), rule)
    })
}
