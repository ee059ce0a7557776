//! `openings`

use itertools::Itertools;
use wuzi::game::{Game, Rule, Size};

use crate::{Scratch, output};

#[test]
fn they_are_distinct_repeatable_and_the_same_in_both_notations() {
    let scratch = Scratch::new();
    let book = |options: &str| {
        output(
            scratch
                .wuzi(&format!("openings --rule renju --size 6 --count 60 --nodes 50 {options}")),
        )
    };
    let text = book("");
    let game = |line| Game::from_pos(Rule::Renju, Size::square(6).unwrap(), line).unwrap();
    let games = text.lines().map(game).collect_vec();
    assert_eq!(games.iter().map(|game| game.position().key()).unique().count(), 60);
    let offsets = |game: &Game| {
        let stones = game.stones();
        stones.iter().map(|at| format!("{},{}", at.x() as i32 - 3, at.y() as i32 - 3)).join(", ")
    };
    assert_eq!(book("--offset").lines().collect_vec(), games.iter().map(offsets).collect_vec());
    assert_ne!(text, book("--seed 1"));
}
