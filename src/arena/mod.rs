//! Matches between Gomocup engines: playing them, keeping their games, and rating the engines.
//!
//! ```no_run
//! use wuzi::arena::{self, Entrant, Plan};
//!
//! let entrant = |command| Entrant { nodes: Some(20_000), ..Entrant::new(command) };
//! let plan = Plan { games: 400, ..Plan::new(vec![entrant("./new"), entrant("./old")]) };
//! let standings = arena::play(&plan)?;
//! println!("the first engine stands at {}", standings.engines[0].tally.elo());
//! # Ok::<(), arena::Error>(())
//! ```

mod book;
mod cores;
mod elo;
mod entrant;
mod error;
mod folder;
mod introduce;
mod merge;
mod page;
mod plan;
mod played;
mod player;
mod process;
mod referee;
mod runner;
mod sprt;
mod standings;
mod text;
mod transcript;

pub use book::distinct_openings;
pub use elo::{Elo, Tally};
pub use entrant::Entrant;
pub use error::Error;
pub use folder::{FILES, Match, load};
pub use merge::Merged;
pub use page::page;
pub use plan::{Conditions, Openings, Plan, Shard};
pub use played::{Ending, Played};
pub use runner::{Arena, play};
pub use sprt::{Sprt, SprtState, Verdict};
pub use standings::{Pairing, Standing, Standings};
