//! The board's server, over real sockets. What it is asked is tested in `tests/api`, and the page
//! in `tests/browser`.

#![cfg(feature = "tools")]

mod client;
mod guards;
mod limits;
mod requests;
