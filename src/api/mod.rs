//! Typed requests and replies over the rules, the engine, the solver, review and game files.
//!
//! This is what every front end asks, whatever carries the question: it knows no transport, thread
//! or file. An [`ApiRequest`] holds a whole game and an [`ApiAction`] on it, so nothing is kept
//! from one request to the next but the engine's hash table.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//! use wuzi::api::{Api, ApiAction, ApiReply, ApiRequest, GameSpec};
//!
//! let game = GameSpec { moves: "a1h8b1h9c1h10d1o1".into(), ..GameSpec::default() };
//! let request = ApiRequest::new(game, ApiAction::Play { level: None });
//! let reply = Api::default().answer(&request, &AtomicBool::new(false), &mut |_progress| {})?;
//! assert!(matches!(reply, ApiReply::Step(step) if step.moves == ["e1".parse()?]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! In JSON a request is one flat object, and points, rules and levels are written as people type
//! them. `src/api/types.d.ts` gives the same types in TypeScript.
//!
//! ```
//! # use std::sync::atomic::AtomicBool;
//! # use wuzi::api::{Api, ApiRequest};
//! use serde_json::json;
//!
//! let request = json!({ "action": "analyze", "rule": "renju", "moves": "h8h9", "nodes": 5000 });
//! let request = ApiRequest::from_json(request)?;
//! let reply = Api::default().answer(&request, &AtomicBool::new(false), &mut |_| {})?;
//! assert_eq!(json!(reply)["to_move"], "black");
//! # Ok::<(), wuzi::api::Refusal>(())
//! ```

mod files;
mod notation;
mod packed;
mod referee;
mod refusal;
mod reply;
mod request;
mod rows;
mod searches;
mod solution;
mod spelling;
#[cfg(test)]
mod typescript;
mod view;
mod weights;

use std::sync::atomic::AtomicBool;

pub use files::{GameNotes, OpenedGame, SavedGame};
pub(crate) use packed::MAX_PACKED_BYTES;
pub use packed::{
    ExportedFile, GameSummary, ImportedFile, MarkShape, NodeNote, NotedResult, PackedGame,
    PackedTree, SetUpPosition,
};
pub use refusal::{MoveFault, Refusal};
pub use reply::{ApiEvent, ApiReply};
pub use request::{ApiAction, ApiRequest, GameSpec, RecordedResult, Swap2Pick, TurnStep};
pub use solution::Solution;
pub use view::{GameEnd, GameView, ListedMove, Piece, PlacedPiece, PointHeat, TurnDuty};

use self::referee::RefereedGame;
use self::searches::SearchJob;
use crate::engine::{Engine, Settings};
use crate::record::ReadOptions;

/// Answers requests, one at a time. It is cheap to make.
pub struct Api {
    engine: Engine,
}

impl Api {
    /// An `Api` whose engine has these settings.
    pub fn new(settings: Settings) -> Self {
        Self { engine: Engine::new(settings) }
    }

    /// Carries out `request` on the calling thread.
    ///
    /// A search calls `progress` as it goes, each time with news that replace the last. Once `stop`
    /// is set, it soon answers with what it has.
    pub fn answer(
        &mut self,
        request: &ApiRequest,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(ApiReply),
    ) -> Result<ApiReply, Refusal> {
        self.carry_out(request, stop, Some(progress))
    }

    /// Does as [`Api::answer`], but reports no progress, which spares a short search much time.
    pub fn answer_quietly(
        &mut self,
        request: &ApiRequest,
        stop: &AtomicBool,
    ) -> Result<ApiReply, Refusal> {
        self.carry_out(request, stop, None)
    }

    fn carry_out(
        &mut self,
        request: &ApiRequest,
        stop: &AtomicBool,
        progress: Option<&mut dyn FnMut(ApiReply)>,
    ) -> Result<ApiReply, Refusal> {
        let (engine, game) = (&mut self.engine, RefereedGame::new(&request.game, request.at)?);
        if request.action.is_search() && game.standing_five().is_some() {
            return Err(Refusal::standing_five());
        }
        let naming = request.naming();
        let is_view = matches!(request.action, ApiAction::View { .. });
        let game = if is_view { game } else { naming.translate(game) };
        let mut job = SearchJob { game: &game, request, stop, progress };
        Ok(naming.translate(match &request.action {
            ApiAction::View { step: None } => ApiReply::View(GameView::new(&game, engine)?),
            ApiAction::View { step: Some(step) } => {
                ApiReply::View(GameView::new(&game.take(step)?, engine)?)
            }
            ApiAction::Play { level } => ApiReply::Step(job.play(engine, *level)?),
            ApiAction::Analyze { lines } => ApiReply::Analysis(job.analyze(engine, *lines)?),
            ApiAction::Label => ApiReply::Label(engine.label(&game.shown, request.limits(), stop)),
            ApiAction::Solve { method, shortest } => {
                ApiReply::Solution(job.solve(engine, *method, *shortest)?)
            }
            ApiAction::Defend { method } => ApiReply::Solution(job.defend(engine, *method)?),
            ApiAction::Review { given } => ApiReply::Review(job.review(engine, *given)),
            ApiAction::Open { file } => ApiReply::Opened(files::open(file, request, engine)?),
            ApiAction::Save { format, result, source } => {
                ApiReply::Saved(files::save(&game.whole, *format, *result, source, request.rows)?)
            }
            ApiAction::Import { file, layout } => {
                let options = ReadOptions { layout: *layout, ..request.read_options() };
                ApiReply::Imported(packed::import(file, options)?)
            }
            ApiAction::Export { games, format } => {
                ApiReply::Exported(packed::export(games, *format)?)
            }
        }))
    }
}

impl Default for Api {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}
