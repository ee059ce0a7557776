//! Wuzi is a Gomoku, Renju and Caro engine.
//!
//! [`api`] puts all that it does behind typed requests and replies, for front ends in any language.
//! Beneath it, [`game`] holds the rules, and [`engine`] chooses moves:
//!
//! ```
//! use wuzi::engine::{Engine, Limits, Settings};
//! use wuzi::game::{Game, Rule, Size};
//!
//! let mut game = Game::from_pos(Rule::Freestyle, Size::default(), "h8h9i8i9j8j9k8k9")?;
//! let mut engine = Engine::new(Settings::default());
//! let analysis = engine.think(game.position(), Limits::nodes(10_000))?;
//! game.play(analysis.best_move())?;
//! assert!(game.outcome().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod engine;
pub mod game;
pub mod lines;
pub mod score;
pub mod search;
pub mod solve;

#[cfg(feature = "api")]
pub mod api;
#[cfg(feature = "api")]
pub mod record;
#[cfg(feature = "api")]
pub mod study;
#[cfg(feature = "api")]
mod viewer;

#[cfg(not(target_family = "wasm"))]
pub mod brain;
#[cfg(not(target_family = "wasm"))]
pub mod disk;

#[cfg(feature = "tools")]
pub mod arena;
#[cfg(feature = "tools")]
pub mod train;
#[cfg(feature = "tools")]
pub mod web;
