//! The search leaves a forced line once the win is plain to it. People want to see the five.

use crate::engine::Line;
use crate::game::Position;
use crate::solve::Solver;

/// The nodes for all the lines of one answer, which may already have had its time. Most endings
/// take a few dozen, but a search that was just stopped may leave a whole win.
const NODES: u64 = 20_000;

/// The `line` from `position`, one of so many `lines`, with the rest of its moves if it is forced.
pub fn played_out(solver: &mut Solver, position: &Position, line: &Line, lines: usize) -> Line {
    let mut ending = || {
        let plies =
            line.score.plies_to_end()?.checked_sub(line.moves.len()).filter(|&left| left > 0)?;
        let mut end = position.clone();
        line.moves.iter().try_for_each(|&point| end.play(point).map(drop)).ok()?;
        solver.ending(&end, plies, NODES / lines as u64)
    };
    let moves = line.moves.iter().copied().chain(ending().unwrap_or_default()).collect();
    Line { score: line.score, moves }
}
