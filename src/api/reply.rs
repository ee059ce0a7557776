//! What is answered.

use serde::Serialize;

use super::files::{OpenedGame, SavedGame};
use super::packed::{ExportedFile, ImportedFile};
use super::refusal::Refusal;
use super::request::TurnStep;
use super::solution::Solution;
use super::view::GameView;
use crate::study::{AnalysisReport, PositionLabel, Review};

/// The answer to a request, or its progress. In JSON it is the value alone, since the request's
/// action tells which it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum ApiReply {
    /// The answer to `view`.
    View(GameView),
    /// The answer to `play`.
    Step(TurnStep),
    /// The answer to `analyze`, and the progress of that and of `play`.
    Analysis(AnalysisReport),
    /// The answer to `label`.
    Label(PositionLabel),
    /// The answer to `solve` and to `defend`, and their progress.
    Solution(Solution),
    /// The answer to `review`, and its progress, which grows from the end of the game.
    Review(Review),
    /// The answer to `open`.
    Opened(OpenedGame),
    /// The answer to `save`.
    Saved(SavedGame),
    /// The answer to `import`.
    Imported(ImportedFile),
    /// The answer to `export`.
    Exported(ExportedFile),
}

/// One message to whoever asked, for a transport that sends messages. A request gets any number of
/// `progress`, and then one of the others.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ApiEvent {
    /// What a search has found so far.
    Progress(ApiReply),
    /// The answer.
    Done(ApiReply),
    /// Why there is no answer.
    Refused(Refusal),
}

impl ApiEvent {
    /// The event as JSON on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("no reply has a map whose keys are not text")
    }
}

impl From<Result<ApiReply, Refusal>> for ApiEvent {
    fn from(answer: Result<ApiReply, Refusal>) -> Self {
        answer.map_or_else(Self::Refused, Self::Done)
    }
}
