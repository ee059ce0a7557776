//! Studying with the engine: the best lines of a position with their reasons, from
//! [`Engine::analyze`], and the mistakes of a game, from [`Engine::review`]. Every result
//! serialises to the JSON that the command line prints.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use wuzi::engine::{Engine, Limits, Settings};
//! use wuzi::game::{Game, Rule, Size};
//! use wuzi::study::Judgement;
//!
//! let game = Game::from_pos(Rule::Freestyle, Size::default(), "h8a1i8a3j8a5o15")?;
//! let mut engine = Engine::new(Settings::default());
//! let review = engine.review(&game, Limits::nodes(1_000), &AtomicBool::new(false), &mut |_| {});
//! assert_eq!(review.moves[6].judgement, Some(Judgement::MissedWin));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Engine::analyze`]: crate::engine::Engine::analyze
//! [`Engine::review`]: crate::engine::Engine::review

mod analysis;
mod annotate;
mod examiner;
mod explain;
mod forced_line;
mod json;
mod label;
mod naming;
mod page;
mod reason;
mod review;
mod tables;

pub use analysis::{AnalysisReport, Candidate};
use explain::MoveExplainer;
pub use label::PositionLabel;
pub use reason::{Reason, Relation, ThreatShape};
pub use review::{Judgement, Review, ReviewedMove};
