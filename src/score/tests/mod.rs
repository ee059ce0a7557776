mod classic;
mod network;
mod weights;

use crate::game::{Game, Position, Rule, Size};

fn position(rule: Rule, pos: &str) -> Position {
    Game::from_pos(rule, Size::default(), pos).unwrap().position().clone()
}
