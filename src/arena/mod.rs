//! Matches between Gomocup engines: playing them, keeping their games, and rating the engines.
//!
//! ```no_run
//! use wuzi::arena::{self, Entrant, Plan, SprtVerdict};
//!
//! let entrant = |weights| Entrant {
//!     nodes: Some(20_000),
//!     ..Entrant::from_words(["pbrain-wuzi", "--weights", weights])
//! };
//! let mut plan = Plan::new(vec![entrant("new.wuzi"), entrant("old.wuzi")]);
//! (plan.games, plan.sprt) = (4000, Some("0,10".parse()?));
//! let standings = arena::play(&plan)?;
//! println!("the first engine leads by {}", standings.engines[0].elo);
//! if standings.verdict() == Some(SprtVerdict::H1) {
//!     println!("and the test accepts it");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod anchor;
mod book;
mod client;
mod command_line;
mod cores;
mod elo;
mod engine_files;
mod entrant;
mod error;
mod folder;
mod introduce;
mod merge;
mod page;
mod plan;
mod played;
mod process;
mod ratings;
mod referee;
mod runner;
mod samples;
#[cfg(test)]
mod simulation;
mod sprt;
mod standings;
mod text;
mod transcript;
mod worker;

pub use anchor::Anchor;
pub use elo::{Elo, Tally};
pub use entrant::Entrant;
pub use error::MatchError;
pub use plan::{Conditions, Openings, Plan, Shard};
pub use played::Termination;
pub use runner::play;
pub use sprt::{Sprt, SprtState, SprtVerdict};
pub use standings::{EngineStanding, Pairing, Standings};

// What only the command line uses.
pub(crate) use {
    book::distinct_openings,
    folder::{StoredMatch, load},
    merge::MergedMatches,
    page::page,
    played::PlayedGame,
    runner::{MatchEvent, MatchRunner},
};
