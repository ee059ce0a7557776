//! Playing a forced line out to the five, which the search leaves once the win is plain to it.

use crate::engine::Line;
use crate::game::Position;
use crate::solve::Solver;

/// The solver's nodes for all the lines of one report, whose time may already be up. Most endings
/// take a few dozen, but a search that was just stopped may leave a whole win.
const NODES: u64 = 20_000;

/// The `line` from `position`, one of so many `lines`, with the rest of its moves if it is forced.
pub fn played_out(solver: &mut Solver, position: &Position, line: &Line, lines: usize) -> Line {
    let mut finish_after = |kept: usize| {
        let plies = line.score.plies_to_end()?.checked_sub(kept).filter(|&left| left > 0)?;
        let (start, mut end) = (&line.moves[..kept], position.clone());
        start.iter().try_for_each(|&point| end.play(point).map(drop)).ok()?;
        Some([start, &solver.ending(&end, plies, NODES / lines as u64)?].concat())
    };
    // A stopped search may have a continuation that is older than its score, and leads elsewhere.
    let is_short = Some(line.moves.len()) < line.score.plies_to_end();
    let moves = finish_after(line.moves.len())
        .or_else(|| (is_short && line.moves.len() > 1).then(|| finish_after(1))?);
    Line { score: line.score, moves: moves.unwrap_or_else(|| line.moves.clone()) }
}
