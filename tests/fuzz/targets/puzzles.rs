//! A list of puzzles is refused, or gives positions that the solver can work on.

#![no_main]

use std::sync::atomic::AtomicBool;

use wuzi::solve::{SolveRequest, Solver, parse_puzzles};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for puzzle in parse_puzzles(text).unwrap_or_default() {
        let request =
            SolveRequest { kind: puzzle.kind, shortest: true, time: None, nodes: Some(200) };
        Solver::with_memory(1 << 20).solve(&puzzle.position, &request, &AtomicBool::new(false));
    }
});
