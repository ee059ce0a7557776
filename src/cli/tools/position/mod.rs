//! The arguments that give a position or a game.

mod files;
mod heading;

use std::path::Path;

use crate::game::{Cell, Colour, Game, Position, parse_moves, parse_pos};
use crate::record::{self, Record};
use anyhow::{Context, bail, ensure};
pub use files::{Selection, names_file};
pub use heading::Heading;

use super::output;

/// One of the games or positions on a command line.
pub struct GameInput {
    /// The words that gave it: a file, moves, or a file and then moves.
    pub source: String,
    /// The game up to the position asked for, with all that its file says about it.
    pub record: Record,
}

/// Shared by every subcommand that studies positions or games.
#[derive(clap::Args)]
#[group(id = "position")]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// Moves in pos notation, such as h8h9i7, or game files and match folders (- for standard
    /// input). Moves after a file are played after its own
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

impl PositionArgs {
    /// Whether any moves, file or stones were given. Without them the board is empty.
    pub fn is_given(&self) -> bool {
        !self.source.is_empty() || self.has_set_up()
    }

    fn has_set_up(&self) -> bool {
        self.black.is_some() || self.white.is_some() || self.to_move.is_some()
    }

    /// The files and match folders that are named.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.source.iter().filter(|word| names_file(word)).map(Path::new)
    }

    /// The inputs, each of which must leave a move to play. Never empty.
    pub fn unfinished(&self) -> anyhow::Result<Vec<GameInput>> {
        let inputs = self.inputs(|_| {})?;
        for GameInput { source, record } in &inputs {
            let checked = check_unfinished(&record.game());
            if inputs.len() > 1 { checked.context(source.clone())? } else { checked? }
        }
        Ok(inputs)
    }

    /// Each file with the moves that follow it, or the one game that was typed. `prepare` sees a
    /// file's game before `--move` cuts it.
    pub fn inputs(&self, prepare: fn(&mut Record)) -> anyhow::Result<Vec<GameInput>> {
        let Some(file) = self.files().next() else {
            let assumed = self.selection.given().assumed(false, false);
            let typed = Record { assumed, ..Record::from(&self.typed_game()?) };
            let record = self.selection.select(vec![typed])?.swap_remove(0);
            return Ok(vec![GameInput { source: self.source.join(" "), record }]);
        };
        ensure!(
            !self.has_set_up(),
            "a game file cannot be combined with --black, --white or --to-move"
        );
        let first = &self.source[0];
        ensure!(names_file(first), "{first} is not a file: moves go after {}", file.display());
        let input = |words: &[String]| {
            let mut record = self.read(Path::new(&words[0]), prepare)?;
            play_on(&mut record, &words[1..]).with_context(|| format!("after {}", words[0]))?;
            Ok(GameInput { source: words.join(" "), record })
        };
        self.source.chunk_by(|_, word| !names_file(word)).map(input).collect()
    }

    /// The one game of a file that `--game` and `--move` ask for.
    fn read(&self, path: &Path, prepare: fn(&mut Record)) -> anyhow::Result<Record> {
        let mut records = self.selection.read(path)?;
        if self.selection.game.is_none() && records.len() > 1 {
            let (name, count) = (path.display(), records.len());
            output::warn([format!(
                "{name}: taking the first of {count} games: --game picks another"
            )]);
            records.truncate(1);
        }
        records.iter_mut().for_each(prepare);
        let selected = self.selection.select(records).with_context(|| path.display().to_string());
        Ok(selected?.swap_remove(0))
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

/// Plays the moves of `words` at the end of the main line.
fn play_on(record: &mut Record, words: &[String]) -> anyhow::Result<()> {
    if words.is_empty() {
        return Ok(());
    }
    let moves = parse_moves(&words.join(" ")).context("neither a file nor moves")?;
    let game = Game::replay(record.start(), &[record.moves(), moves].concat())?;
    record.set_main_line(&game);
    record.set_result(game.outcome().map(record::GameResult::from), "");
    Ok(())
}

fn check_unfinished(game: &Game) -> anyhow::Result<()> {
    if let Some(outcome) = game.outcome() {
        let (result, moves) = (record::GameResult::from(outcome), game.moves().len());
        bail!("the game is over ({result}) after {moves} moves: give an earlier --move");
    }
    if let Some((colour, stone)) = game.position().winning_stone() {
        bail!("the game is over: {colour} has a winning row through {stone}");
    }
    Ok(())
}
