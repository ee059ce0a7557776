//! The board's server, over real sockets. The page itself is tested in `tests/browser`.

#![cfg(feature = "tools")]

mod client;
mod files;
mod guards;
mod referee;
mod searches;
