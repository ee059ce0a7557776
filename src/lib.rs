//! Wuzi is a Gomoku, Renju and Caro engine.
//!
//! [`game`] holds the rules, and an [`Engine`](engine::Engine) plays, analyses, solves and reviews:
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
//!
//! | Feature | Adds |
//! |---|---|
//! | None | `game`, `engine` and `solve` |
//! | `api` | `record`, `study` and `api`. With this alone, the crate builds for WebAssembly |
//! | `disk` | `api`, and `record::save` |
//! | `tools` (the default) | All of those, `arena`, and the executable's subcommands |

// Smaller builds leave parts of the shared modules unused. The default build checks all of them.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

pub mod engine;
mod file_kind;
pub mod game;
mod lines;
mod score;
mod search;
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
mod brain;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod disk;

#[cfg(feature = "tools")]
pub mod arena;
#[cfg(feature = "tools")]
mod json_lines;
#[cfg(feature = "tools")]
mod train;
#[cfg(feature = "tools")]
mod web;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::main as run_command_line;

/// What the fuzz targets need of the internals. It may change in any release.
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
#[allow(missing_docs)]
pub mod fuzzing {
    pub use crate::brain::{ProtocolOptions, converse};
    pub use crate::train::games::GameFile;
}
