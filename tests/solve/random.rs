//! Seeded positions under every rule, on small boards where all can be tried.

use fastrand::Rng;
use wuzi::game::{Cell, Colour, Position, Rule, Size};
use wuzi::solve::{SolveAnswer, SolveRequest, Solver, WinKind};

use crate::{NO_STOP, after, after_pass, brute_force, checker, five_points, request};

/// Endless positions with stones on about `percent` of the points, a few walls, and no four.
fn positions(seed: u64, rule: Rule, size: &str, percent: u8) -> impl Iterator<Item = Position> {
    let (mut random, size) = (Rng::with_seed(seed + rule as u64), size.parse::<Size>().unwrap());
    let scatter = move || {
        let mut position = Position::new(rule, size);
        for point in size.points() {
            let colour = Colour::ALL[random.usize(..2)];
            if random.u8(..100) < percent && position.winning_row(point, colour).is_none() {
                let cell = if random.u8(..30) == 0 { Cell::Wall } else { Cell::Stone(colour) };
                position.put(point, cell).unwrap();
            }
        }
        position.set_to_move(Colour::ALL[random.usize(..2)]);
        position
    };
    let is_calm = |position: &Position| {
        Colour::ALL.into_iter().all(|colour| five_points(position, colour).next().is_none())
    };
    std::iter::repeat_with(scatter).filter(is_calm)
}

#[test]
fn proofs_stand_against_every_defence() {
    let mut solver = Solver::default();
    for rule in Rule::ALL {
        for (kind, count) in [(WinKind::Vcf, 40), (WinKind::Vct, 12)] {
            let mut verified = 0;
            for position in positions(10, rule, "9x8", 35) {
                let by_fours = solver.solve(&position, &request(WinKind::Vcf, 5_000), &NO_STOP);
                let answer = solver.solve(&position, &request(kind, 1_000), &NO_STOP);
                let is_new = kind == WinKind::Vcf || by_fours == SolveAnswer::None;
                let Some(win) = answer.win().filter(|win| is_new && win.plies >= 7) else {
                    continue;
                };
                checker::verify(&mut solver, &position, kind, win);
                let reply = solver.solve(
                    &after(&position, win.line[0]),
                    &request(WinKind::Vct, 5_000),
                    &NO_STOP,
                );
                assert_eq!(reply.win(), None, "the defender wins in {position:?}");
                verified += 1;
                if verified == count {
                    break;
                }
            }
        }
    }
}

#[test]
fn none_and_the_shortest_win_agree_with_brute_force() {
    let (mut solver, mut quiet_starts) = (Solver::default(), 0);
    for (kind, depth, count) in [(WinKind::Vcf, 9, 30), (WinKind::Vct, 7, 24)] {
        let mut lengths = Vec::new();
        for position in
            Rule::ALL.into_iter().flat_map(|rule| positions(20, rule, "7", 48).take(count))
        {
            let request = SolveRequest { kind, shortest: true, ..SolveRequest::default() };
            let answer = solver.solve(&position, &request, &NO_STOP);
            assert_ne!(answer, SolveAnswer::Unknown);
            let plies = answer.win().map(|win| win.plies).filter(|&plies| plies <= depth);
            let least =
                (1..=depth).step_by(2).find(|&plies| brute_force::wins(&position, kind, plies));
            assert_eq!(plies, least, "{kind} in {position:?}");
            if let Some(win) = answer.win() {
                assert!(win.shortest);
                checker::check_line(&position, win);
                // A quiet move makes neither a four nor an open three.
                let mut again = position.clone();
                again.play(win.line[0]).unwrap();
                again.pass();
                quiet_starts +=
                    usize::from(win.plies > 3 && !brute_force::wins(&again, WinKind::Vcf, 3));
            }
            lengths.push(plies);
        }
        assert!([None, Some(5), Some(7)].iter().all(|length| lengths.contains(length)));
    }
    assert!(quiet_starts > 0);
}

#[test]
fn defences_agree_with_brute_force() {
    let (mut solver, mut held) = (Solver::default(), 0);
    for position in Rule::ALL.into_iter().flat_map(|rule| positions(30, rule, "7", 55).take(20)) {
        let loses = |position: &Position| brute_force::wins(position, WinKind::Vcf, 49);
        let request = SolveRequest { kind: WinKind::Vcf, ..SolveRequest::default() };
        let defences = solver.defences(&position, &request, &NO_STOP);
        let is_threatened = loses(&after_pass(&position));
        assert_eq!(defences.threat.win().is_some(), is_threatened);
        let mut listed = [defences.holding, defences.delaying].concat();
        listed.sort();
        let saves = |&point: &_| is_threatened && !loses(&after(&position, point));
        assert_eq!(listed, position.legal_moves().filter(saves).collect::<Vec<_>>());
        assert_eq!(defences.unknown, []);
        held += listed.len();
    }
    assert!(held > 20, "{held}");
}

#[test]
fn a_search_that_was_cut_short_leaves_nothing_false_behind() {
    let (mut hurried, mut cut_short) = (Solver::default(), 0);
    for position in Rule::ALL.into_iter().flat_map(|rule| positions(40, rule, "9", 25).take(30)) {
        let expected = Solver::default().solve(&position, &request(WinKind::Vct, 20_000), &NO_STOP);
        if expected != SolveAnswer::Unknown {
            let mut answers = (1..).map(|round| {
                hurried.solve(&position, &request(WinKind::Vct, 200 * round), &NO_STOP)
            });
            let answer = answers.find(|answer| {
                cut_short += usize::from(*answer == SolveAnswer::Unknown);
                *answer != SolveAnswer::Unknown
            });
            assert_eq!(answer.unwrap().name(), expected.name(), "{position:?}");
        }
    }
    assert!(cut_short > 50, "{cut_short}");
}
