//! The commands and replies of the Gomocup protocol, as types. This crate knows no rules.
//!
//! An engine reads [`Commands`] and prints each [`Reply`]. A manager prints each [`Command`], and
//! parses the [`Lines`] that come back. Neither prints its last line end.
//!
//! ```
//! use wuzi_protocol::{Command, Commands, Coord, Reply};
//!
//! let turn = Command::Turn(Coord { x: 7, y: 7 });
//! assert_eq!(turn.to_string(), "TURN 7,7");
//! assert_eq!(Commands::new(&b"turn 7, 7\r\n"[..]).next().unwrap()?, Ok(turn));
//! assert_eq!("8,6".parse(), Ok(Reply::Move(Coord { x: 8, y: 6 })));
//! # Ok::<(), std::io::Error>(())
//! ```

mod command;
mod commands;
mod info;
mod lines;
mod reply;
mod syntax;
pub mod yixin;

pub use command::{Command, Owner, Stone};
pub use commands::{BadCommand, Commands, MAX_BLOCK_LINES};
pub use info::Info;
pub use lines::{Line, Lines, MAX_LINE_BYTES};
pub use reply::{About, BadReply, Reply};
pub use syntax::Coord;
