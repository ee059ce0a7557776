//! The arguments that give a position or a game.

mod files;
mod heading;
mod listed;
mod match_folder;
mod rows;
mod words;

use std::path::Path;

use crate::game::{Cell, Colour, Game, NodeId, Position, parse_pos};
use crate::record::{self, GameResult, Record};
use anyhow::{Context, bail, ensure};
pub use files::{GameSource, Selection, warn};
pub use heading::Heading;
pub use listed::ONE_POSITION;
pub use rows::RowsArg;
pub use words::{are_one_game, names_file};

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
            let checked = check_unfinished(record);
            if inputs.len() > 1 { checked.context(source.clone())? } else { checked? }
        }
        Ok(inputs)
    }

    /// Each file with the moves that follow it, or the one game that was typed. `prepare` sees a
    /// file's game before `--move` cuts it.
    pub fn inputs(&self, prepare: fn(&mut Record)) -> anyhow::Result<Vec<GameInput>> {
        let Some(file) = self.files().next() else {
            let record = self.typed_game()?;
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
        let source = self.selection.open(path)?;
        let (name, count) = (source.name(), source.count());
        self.selection.check_game(count).with_context(|| name.to_owned())?;
        let mut record = match self.selection.game_index() {
            Some(index) => source.game(index)?,
            None => {
                let (index, record) = source.first_good()?;
                let which = if index == 0 { "the first" } else { "the first good one" };
                output::warn((count > 1).then(|| {
                    format!("{name}: taking {which} of {count} games: --game picks another")
                }));
                record
            }
        };
        prepare(&mut record);
        self.selection
            .check_move(self.selection.cut(&mut record))
            .with_context(|| name.to_owned())?;
        output::warn(is_one_branch_of_library(&record).then(|| {
            format!("{name}: taking the library's first branch: --move and moves pick another")
        }));
        Ok(record)
    }

    /// The game of the set-up stones and the moves on the command line.
    fn typed_game(&self) -> anyhow::Result<Record> {
        let given = self.selection.given();
        let rows = given.rows.unwrap_or_default();
        let mut start = Position::new(given.rule_for(None), given.unstated_size());
        let lists =
            [(Colour::Black, "--black", &self.black), (Colour::White, "--white", &self.white)];
        for (colour, flag, list) in lists {
            for point in parse_pos(list.as_deref().unwrap_or_default()).context(flag)? {
                start.put(point, Cell::Stone(colour)).context(flag)?;
            }
        }
        start.set_to_move(self.to_move.unwrap_or_else(|| start.turn_by_count()));

        let (text, naming) = (self.source.join(" "), rows.on(start.size()));
        let (moves, result) = if text.contains(',') && !text.contains(char::is_alphabetic) {
            (self.selection.parse_typed(&text)?.swap_remove(0).named_moves(), None)
        } else {
            let pasted = record::parse_pasted_after(&text, 0, start.to_move())?;
            (pasted.moves, pasted.result)
        };
        // Played by name, so that an error names points as they were typed.
        let typed = Record::from(&naming.translate(Game::replay(start, &moves)?));
        let (assumed, result) = (given.assumed(false, false), typed.result.or(result));
        let mut record = Record { assumed, rows, result, ..typed };
        self.selection.check_game(1)?;
        self.selection.check_move(self.selection.cut(&mut record))?;
        Ok(record)
    }
}

/// Whether the main line passes a fork of a library, whose first branch is no better than the rest.
fn is_one_branch_of_library(record: &Record) -> bool {
    let forks = |&node: &NodeId| record.tree.children(node).nth(1).is_some();
    record.is_library() && record.game_nodes().iter().rev().skip(1).any(forks)
}

/// Plays the moves of `words` at the end of the main line.
fn play_on(record: &mut Record, words: &[String]) -> anyhow::Result<()> {
    if words.is_empty() {
        return Ok(());
    }
    let (earlier, to_move) = (record.moves().len(), record.game().position().to_move());
    let typed = record::parse_pasted_after(&words.join(" "), earlier, to_move)
        .context("neither a file nor moves")?;
    let naming = record.naming();
    let moves = [record.moves(), naming.translate(typed.moves)].concat();
    let game = Game::replay(record.start(), &moves).map_err(|fault| naming.translate(fault))?;
    record.set_main_line(&game);
    record.set_result(game.outcome().map(GameResult::from), "");
    Ok(())
}

fn check_unfinished(record: &Record) -> anyhow::Result<()> {
    let game = record.game();
    if let Some(outcome) = game.outcome() {
        let (result, moves) = (GameResult::from(outcome), game.moves().len());
        bail!("the game is over ({result}) after {moves} moves: give an earlier --move");
    }
    if let Some((colour, stone)) = game.position().winning_stone() {
        let stone = record.naming().translate(stone);
        bail!("the game is over: {colour} has a winning row through {stone}");
    }
    Ok(())
}
