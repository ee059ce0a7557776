//! `openings`

use itertools::Itertools;
use wuzi::game::{Rule, Size};
use wuzi::record::parse_openings;

use crate::{Scratch, output};

#[test]
fn they_are_distinct_repeatable_and_the_same_in_both_notations() {
    let scratch = Scratch::new();
    let book = |options: &str| {
        let command = format!("openings --rule renju --size 6 --count 60 --nodes 50 {options}");
        let text = output(scratch.wuzi(&command));
        parse_openings(&text, Rule::Renju, Size::square(6).unwrap()).unwrap()
    };
    let games = book("");
    assert_eq!(games.iter().map(|game| game.position().key()).unique().count(), 60);
    assert_eq!(games, book("--offset"));
    assert_ne!(games, book("--seed 1"));
}
