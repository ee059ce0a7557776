//! Random openings that favour neither side, for matches and for self-play.

use fastrand::Rng;

use super::{Engine, Goal, Limits, Request, Score, Settings};
use crate::game::{Game, Point, Rule, Size};

/// The nodes of each search that serve a match well.
pub const USUAL_NODES: u64 = 20_000;
/// A lead up to this, about 56%, counts as none.
const BALANCED: u32 = Score::PER_LOGIT as u32 / 4;
/// After so many tries, the least unbalanced opening has to do.
const TRIES: usize = 24;

/// An engine that suits [`balanced`]: one thread, and a table that is quick to clear.
pub fn engine() -> Engine {
    Engine::new(Settings { hash_bytes: 1 << 20, ..Settings::default() })
}

/// An unfinished game of 4 to 8 stones that `engine` finds even, in searches of up to `nodes`.
///
/// It clears the engine first, so on one thread the result depends on the arguments alone.
pub fn balanced(engine: &mut Engine, rule: Rule, size: Size, seed: u64, nodes: u64) -> Game {
    engine.clear();
    let mut random = Rng::with_seed(seed);
    let mut best = (u32::MAX, Game::new(rule, size));
    for _ in 0..TRIES {
        let mut game = scatter(&mut random, rule, size);
        let lead = even_out(engine, &mut game, nodes).0.unsigned_abs();
        if lead < best.0 {
            best = (lead, game);
        }
        if lead <= BALANCED {
            break;
        }
    }
    best.1
}

/// Up to seven stones in a small box that may touch the edge. One more cannot make a five.
fn scatter(random: &mut Rng, rule: Rule, size: Size) -> Game {
    // Two stones have so few arrangements that a long match would meet them again and again.
    let stones = random.usize(3..=7);
    let mut span = |side: usize| {
        let length = random.usize(3 + stones / 3..=side.min(7));
        let start = random.usize(..=side - length);
        start..start + length
    };
    let (columns, rows) = (span(size.width()), span(size.height()));
    let mut game = Game::new(rule, size);
    while game.moves().len() < stones {
        // A point that is taken is simply drawn again.
        let _ = game.play(Point::new(random.usize(columns.clone()), random.usize(rows.clone())));
    }
    game
}

/// Adds the move that scores nearest to zero, and returns the score of the side then to move.
fn even_out(engine: &mut Engine, game: &mut Game, nodes: u64) -> Score {
    let mut search = |game: &Game, goal, nodes: u64| {
        let request = Request { goal, ..Limits::nodes(nodes.max(1)).into() };
        engine.think(game.position(), request).expect("eight stones leave room on any board")
    };
    // A move can give a lead away, but it cannot make up for a deficit.
    let glance = search(game, Goal::Analyse, nodes / 8);
    let hopeless = glance.score().is_forced() || glance.score() < Score::ZERO - BALANCED as i32;
    let choice = if hopeless { glance } else { search(game, Goal::Balance(Score::ZERO), nodes) };
    game.play(choice.best_move()).expect("the engine plays legal moves");
    // Of many rough scores, the one nearest to zero is partly luck. A search of its own is not.
    if hopeless { -choice.score() } else { search(game, Goal::Analyse, nodes).score() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_and_size_has_an_opening_to_play_from() {
        let mut engine = engine();
        for side in Size::MIN as i64..=Size::MAX as i64 {
            for (seed, rule) in (side as u64 * 5..).zip(Rule::ALL) {
                let size = Size::new(side, if seed % 3 == 0 { 5 } else { side }).unwrap();
                let game = balanced(&mut engine, rule, size, seed, 16);
                assert!((4..=8).contains(&game.moves().len()), "{rule} {size}");
                assert_eq!(game.outcome(), None, "{rule} {size}");
            }
        }
    }

    #[test]
    fn the_seed_alone_decides() {
        let mut engine = engine();
        let mut draw = |seed| balanced(&mut engine, Rule::Renju, Size::default(), seed, 500);
        let (first, other, again) = (draw(1), draw(2), draw(1));
        assert_eq!(first, again);
        assert_ne!(first, other);
    }
}
