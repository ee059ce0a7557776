//! The engine through its facade.

mod choices;
mod proofs;

use wuzi::engine::{Engine, Level, Settings};
use wuzi::game::{Game, Position, Rule, Size};

fn position(rule: Rule, pos: &str) -> Position {
    Game::from_pos(rule, Size::default(), pos).unwrap().position().clone()
}

fn engine(level: Level, seed: Option<u64>) -> Engine {
    Engine::new(Settings { level, seed, ..Settings::default() })
}
