//! The arguments that give a position or a game.

mod files;

use std::path::PathBuf;

use anyhow::{Context, bail};
pub use files::{Selection, check_distinct, names_file};
use wuzi::game::{Cell, Colour, Game, Position, parse_moves, parse_pos};
use wuzi::record::{self, Record};

use super::output;

/// Shared by every subcommand that studies one position or one game.
#[derive(clap::Args)]
#[group(id = "position")]
#[command(next_help_heading = "Position")]
pub struct Args {
    /// Moves in pos notation, such as h8h9i7, a game file or a match folder (- for standard input)
    #[arg(value_name = "POSITION", help_heading = None)]
    source: Vec<String>,
    /// Set up these black stones, such as "h8 i9". Any moves given are played after them
    #[arg(long, value_name = "POINTS")]
    black: Option<String>,
    /// Set up these white stones
    #[arg(long, value_name = "POINTS")]
    white: Option<String>,
    /// The side to move once the stones are set up: black or white [default: by their count]
    #[arg(long, value_name = "SIDE", value_parser = parse_colour)]
    to_move: Option<Colour>,
    #[command(flatten)]
    selection: Selection,
}

fn parse_colour(text: &str) -> Result<Colour, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "black" | "b" => Ok(Colour::Black),
        "white" | "w" => Ok(Colour::White),
        _ => Err("use black or white"),
    }
}

impl Args {
    /// Whether any moves, file or stones were given. Without them the board is empty.
    pub fn is_given(&self) -> bool {
        !self.source.is_empty() || self.has_set_up()
    }

    fn has_set_up(&self) -> bool {
        self.black.is_some() || self.white.is_some() || self.to_move.is_some()
    }

    /// The file that is named in place of moves, if any.
    pub fn file(&self) -> Option<PathBuf> {
        let [word] = &self.source[..] else { return None };
        names_file(word).then(|| word.into())
    }

    /// The game up to the position asked for, which must leave a move to play.
    pub fn game(&self) -> anyhow::Result<Game> {
        let game = self.record()?.game();
        if let Some(outcome) = game.outcome() {
            let (result, moves) = (record::GameResult::from(outcome), game.moves().len());
            bail!("the game is over ({result}) after {moves} moves: give an earlier --move");
        }
        if let Some((colour, stone)) = game.position().winning_stone() {
            bail!("the game is over: {colour} has a winning row through {stone}");
        }
        Ok(game)
    }

    /// The game, with all that its file says about it.
    pub fn record(&self) -> anyhow::Result<Record> {
        let mut records = match self.file() {
            Some(_) if self.has_set_up() => {
                bail!("a game file cannot be combined with --black, --white or --to-move")
            }
            Some(path) => self.selection.read(&path)?,
            None => vec![Record::from(&self.typed_game()?)],
        };
        if self.selection.game.is_none() && records.len() > 1 {
            let count = records.len();
            output::warn([format!("taking the first of {count} games: --game picks another")]);
            records.truncate(1);
        }
        Ok(self.selection.select(records)?.swap_remove(0))
    }

    fn typed_game(&self) -> anyhow::Result<Game> {
        let given = self.selection.given();
        let mut start = Position::new(given.rule_for(None), given.unstated_size());
        let lists =
            [(Colour::Black, "--black", &self.black), (Colour::White, "--white", &self.white)];
        for (colour, flag, list) in lists {
            for point in parse_pos(list.as_deref().unwrap_or_default()).context(flag)? {
                start.put(point, Cell::Stone(colour)).context(flag)?;
            }
        }
        start.set_to_move(self.to_move.unwrap_or_else(|| start.turn_by_count()));
        Ok(Game::replay(start, &parse_moves(&self.source.join(" "))?)?)
    }
}
