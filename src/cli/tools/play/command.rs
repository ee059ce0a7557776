//! What can be typed in a game.

use std::path::PathBuf;

use anyhow::{anyhow, bail};

use crate::engine::Level;
use crate::game::{Move, parse_moves};

pub const HELP: &str = "\
h8         play on column h, row 8; or pass
undo [N]   take back your last move and the reply to it, or the last N of them
hint       show the best moves, and why
go         have the engine make this move, and take the other side
level N    change the engine's level: classic, 1 to 9, or max
save FILE  write the game as .sgf, .psq, .svg and so on; save! replaces a file
moves      list the moves so far
board      draw the board again
resign     give up this game
new        start again
quit       leave
";

/// One line that a player types.
#[derive(Debug, PartialEq)]
pub enum PlayerCommand {
    /// Moves of the player, each of which the engine answers. A blank line has none.
    Moves(Vec<Move>),
    /// Takes back so many of the player's turns.
    Undo(usize),
    Hint,
    Go,
    Level(Level),
    Save {
        path: PathBuf,
        may_replace: bool,
    },
    ListMoves,
    Board,
    Resign,
    New,
    Help,
    Quit,
}

impl PlayerCommand {
    pub fn parse(line: &str) -> anyhow::Result<Self> {
        let line = without_comment(line.trim_start_matches('\u{feff}')).trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("undo" | "u", "") => Self::Undo(1),
            ("undo" | "u", turns) => Self::Undo(
                turns.parse().map_err(|_| anyhow!("undo takes a number, as in: undo 2"))?,
            ),
            ("hint", "") => Self::Hint,
            ("go", "") => Self::Go,
            ("level", "") => bail!("level needs classic, 1 to 9, or max, as in: level 3"),
            ("level", level) => Self::Level(level.parse()?),
            ("save" | "save!", "") => bail!("save needs the name of a file, as in: save game.sgf"),
            ("save" | "save!", name) => {
                Self::Save { path: path_of(name), may_replace: word.ends_with('!') }
            }
            ("moves", "") => Self::ListMoves,
            ("board", "") => Self::Board,
            ("resign", "") => Self::Resign,
            ("new", "") => Self::New,
            ("help" | "?", "") => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            _ => Self::Moves(parse_moves(line).map_err(|_| {
                anyhow!("{line:?} is neither a move such as h8 nor a command: try help")
            })?),
        })
    }
}

/// A comment begins at a `#` that begins a word. A file's name may hold one, as in `game #2.sgf`, so
/// after `save` the `#` must be a word of its own.
fn without_comment(line: &str) -> &str {
    let names_file = line.trim_start().to_ascii_lowercase().starts_with("save");
    let is_gap = |neighbour: Option<char>| neighbour.is_none_or(char::is_whitespace);
    let begins_comment = |&(at, _): &(usize, &str)| {
        is_gap(line[..at].chars().next_back())
            && (!names_file || is_gap(line[at + 1..].chars().next()))
    };
    line.match_indices('#').find(begins_comment).map_or(line, |(at, _)| &line[..at])
}

/// No shell has read the name, but people write it as they would for one.
fn path_of(name: &str) -> PathBuf {
    let name = name.trim_matches(['"', '\'']);
    match name.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => name.into(),
    }
}
