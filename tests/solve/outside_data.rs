//! Published puzzles. The limits are in nodes, so the results do not depend on the machine.

use std::path::Path;

use wuzi::solve::{Puzzle, Solver, WinKind, parse_puzzles};

use crate::{NO_STOP, after, checker, request};

fn puzzles(file: &str) -> Vec<Puzzle> {
    let path = Path::new(&std::env::var("WUZI_DATA").unwrap()).join("puzzles").join(file);
    parse_puzzles(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// Counts the wins. Each has a right line, and leaves the defender no win after its first move.
fn count_wins(puzzles: &[Puzzle], nodes: u64) -> usize {
    let mut solver = Solver::default();
    let is_won = |Puzzle { position, kind, source }: &&Puzzle| {
        let answer = solver.solve(position, &request(*kind, nodes), &NO_STOP);
        let Some(win) = answer.win() else { return false };
        checker::check_line(position, win);
        if win.plies > 1 {
            let reply = solver.solve(
                &after(position, win.line[0]),
                &request(WinKind::Vct, 2_000),
                &NO_STOP,
            );
            assert_eq!(reply.win(), None, "{source}");
        }
        true
    };
    puzzles.iter().filter(is_won).count()
}

#[test]
#[ignore = "reads the data folder named by WUZI_DATA"]
fn every_win_by_fours_is_found() {
    assert_eq!(count_wins(&puzzles("vcf.txt"), 5_000_000), 2441);
}

#[test]
#[ignore = "reads the data folder named by WUZI_DATA"]
fn most_wins_by_threats_are_found_quickly() {
    let wins = count_wins(&puzzles("vct.txt"), 20_000);
    assert!(wins >= 480, "{wins}");
}

#[test]
#[ignore = "reads the data folder named by WUZI_DATA"]
fn the_tests_of_other_solvers_are_won() {
    assert_eq!(count_wins(&puzzles("solver_tests.txt"), 50_000_000), 25);
}

#[test]
#[ignore = "reads the data folder named by WUZI_DATA"]
fn short_proofs_stand_against_every_defence() {
    let (mut solver, mut verified) = (Solver::default(), 0);
    let sample = |file| puzzles(file).into_iter().step_by(5);
    for Puzzle { position, kind, .. } in sample("vcf.txt").chain(sample("vct.txt")) {
        if let Some(win) = solver.solve(&position, &request(kind, 1_000), &NO_STOP).win() {
            checker::verify(&mut solver, &position, kind, win);
            verified += 1;
        }
    }
    assert!(verified >= 450, "{verified}");
}
