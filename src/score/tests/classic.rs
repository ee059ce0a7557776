//! The plain offence and defence scorer.

use crate::engine::{ClassicWeights, Engine, Level, Limits, Settings};
use crate::game::{Cell, Colour, Point, Position, Rule, Size};
use crate::score::classic::weigh;

use super::position;

fn choice(rule: Rule, pos: &str) -> String {
    Engine::new(Settings { level: Level::Classic, ..Settings::default() })
        .think(&position(rule, pos), Limits::default())
        .unwrap()
        .best_move()
        .to_string()
}

#[test]
fn there_are_572_windows() {
    let counting = ClassicWeights { offence: [1, 0, 0, 0], defence: [0; 4] };
    let with_stone = |point| {
        let mut position = Position::new(Rule::Freestyle, Size::default());
        position.put(point, Cell::Stone(Colour::Black)).unwrap();
        weigh(&position, &counting)[0].iter().sum::<u64>()
    };
    // Each window is met from its five points, and adds to the other four.
    assert_eq!(Size::default().points().map(with_stone).sum::<u64>(), 572 * 5 * 4);
}

#[test]
fn a_point_adds_up_its_windows() {
    let [offence, defence] =
        weigh(&position(Rule::Freestyle, "h8h10i8i10"), &ClassicWeights::default());
    let at = |sums: &[u64], point: &str| sums[point.parse::<Point>().unwrap().index()];
    // Three windows of the row hold both stones and one holds i8, and four of the diagonal hold none.
    assert_eq!(at(&offence, "j8"), 3 * 220 + 2);
    assert_eq!(at(&defence, "j10"), 3 * 100 + 1);
}

#[test]
fn it_opens_in_the_centre_and_wins_before_it_blocks() {
    assert_eq!(choice(Rule::Freestyle, ""), "h8");
    assert_eq!(choice(Rule::Freestyle, "a1h9b1i9c1j9d1k9"), "e1");
}

#[test]
fn a_window_that_cannot_win_counts_for_nothing() {
    assert_eq!(choice(Rule::Freestyle, "c8a1d8c1e8e1g8g1h8i1"), "f8");
    assert_ne!(choice(Rule::Standard, "c8a1d8c1e8e1g8g1h8i1"), "f8");
    assert_ne!(choice(Rule::Renju, "h8h9i7i9h10i6i11i12"), "g9");
}
