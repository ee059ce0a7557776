//! What can be typed in a game.

use std::path::PathBuf;

use anyhow::{anyhow, bail};

use crate::engine::Level;
use crate::game::{Move, parse_moves};

pub const HELP: &str = "\
h8         play on column h, row 8; or pass
undo       take back your last move, and the reply to it
hint       show the best moves, and why
go         have the engine make this move, and take the other side
level N    change the engine's level: classic, 1 to 9, or max
save FILE  write the game, in the format of the file's extension, such as .sgf or .psq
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
    Undo,
    Hint,
    Go,
    Level(Level),
    Save(PathBuf),
    Board,
    Resign,
    New,
    Help,
    Quit,
}

impl PlayerCommand {
    pub fn parse(line: &str) -> anyhow::Result<Self> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            (comment, _) if comment.starts_with('#') => Self::Moves(Vec::new()),
            ("undo" | "u", "") => Self::Undo,
            ("hint", "") => Self::Hint,
            ("go", "") => Self::Go,
            ("level", level) => Self::Level(level.parse()?),
            ("save", "") => bail!("save needs the name of a file, as in: save game.sgf"),
            ("save", name) => Self::Save(path_of(name)),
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

/// No shell has read the name, but people write it as they would for one.
fn path_of(name: &str) -> PathBuf {
    let name = name.trim_matches(['"', '\'']);
    match name.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => name.into(),
    }
}
