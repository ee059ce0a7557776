//! When the work on a position ends: at a limit, or on Ctrl-C.

use std::time::Duration;

use crate::engine::{Clock, Limits};

/// How long each position is searched.
#[derive(clap::Args)]
pub struct LimitArgs {
    /// The time for a position, such as 300ms, or unlimited [default: 1s, unless --nodes or --depth]
    #[arg(long, value_parser = parse_time)]
    time: Option<Clock>,
    /// The most nodes for a position, which makes the result repeatable
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The greatest depth
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
}

/// A duration such as `300ms`, or `unlimited`.
pub fn parse_time(text: &str) -> Result<Clock, humantime::DurationError> {
    let is_limited = !text.eq_ignore_ascii_case("unlimited");
    let turn = is_limited.then(|| humantime::parse_duration(text)).transpose()?;
    Ok(Clock { turn, ..Clock::default() })
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        match *self {
            Self { time: None, nodes: None, depth: None } => Limits::time(Duration::from_secs(1)),
            Self { time, nodes, depth } => Limits { clock: time.unwrap_or_default(), nodes, depth },
        }
    }
}
