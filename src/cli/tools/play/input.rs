//! The two sources of a game's commands: a person at a prompt, and a script.

use std::io::{self, BufRead, ErrorKind};

use anyhow::ensure;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use signal_hook::consts::SIGINT;
use wuzi_protocol::Lines;

use super::command::PlayerCommand;
use super::session::TerminalGame;
use crate::cli::tools::output;
use crate::game::IllegalMove;

/// Plays with a person, and draws the board whenever it has changed.
pub fn converse(mut game: TerminalGame) -> anyhow::Result<()> {
    let mut editor = DefaultEditor::new()?;
    signal_hook::flag::register(SIGINT, game.stop_flag())?;
    game.watch();
    game.begin()?;
    loop {
        game.draw_if_changed()?;
        let line = match editor.readline(&game.prompt()) {
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => break,
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => continue,
            line => line?,
        };
        editor.add_history_entry(&line)?;
        // Pasted text may hold several lines.
        for command in line.lines().map(PlayerCommand::parse) {
            if let Ok(PlayerCommand::Quit) = command {
                return game.sum_up();
            } else if let Err(error) = command.and_then(|command| game.obey(command)) {
                output::note(&format!("{error:#}"));
            }
        }
    }
    game.sum_up()
}

/// Plays every line that can be played, and fails in the end if the script itself is at fault. An
/// illegal move is no such fault, since a script cannot know where the engine will play.
pub fn run_script(mut game: TerminalGame, script: impl BufRead) -> anyhow::Result<()> {
    game.begin()?;
    let mut faults = 0;
    for line in Lines::new(script) {
        let result = match PlayerCommand::parse(&line?.text) {
            Ok(PlayerCommand::Quit) => break,
            command => command.and_then(|command| game.obey(command)),
        };
        match result {
            Ok(()) => {}
            Err(error) if is_closed_pipe(&error) => return Err(error),
            Err(error) if error.is::<IllegalMove>() => output::warn([error]),
            Err(error) => {
                output::note(&format!("error: {error:#}"));
                faults += 1;
            }
        }
    }
    game.draw()?;
    game.sum_up()?;
    ensure!(faults == 0, "{faults} of the script's lines failed");
    Ok(())
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == ErrorKind::BrokenPipe)
}
