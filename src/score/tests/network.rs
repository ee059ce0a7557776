//! The network gives one answer, however it got there and whatever instructions it uses.

use std::sync::Arc;

use crate::engine::{Engine, Instructions, Score, Settings};
use crate::game::{Cell, Position, Rule, Size};
use crate::lines::Board;
use crate::score::shape::LINE_LIMIT;
use crate::score::{Evaluator, Weights};
use fastrand::Rng;

/// Fills boards at random, now and then taking a move back or leaving one unvalued.
fn compare(weights: &Arc<Weights>, size: &str) {
    let mut rng = Rng::with_seed(7);
    let mut position = Position::new(weights.rule(), size.parse().unwrap());
    let mut board = Board::new(&position);
    let using = |instructions| Evaluator::using(Arc::clone(weights), instructions);
    let mut followers: Vec<_> = Instructions::available().map(using).collect();
    followers.iter_mut().for_each(|follower| _ = follower.value(&board));

    while let Some(point) = rng.choice(board.free().iter().collect::<Vec<_>>()) {
        if let Some(last) = board.recent_move(0).filter(|_| rng.u8(..5) == 0) {
            board.undo();
            position.remove(last);
        } else {
            position.put(point, Cell::Stone(board.to_move())).unwrap();
            board.make(point);
        }
        position.set_to_move(board.to_move());
        if rng.usize(..position.size().area() / 40 + 1) == 0 {
            let fresh = using(Instructions::default()).value(&Board::new(&position));
            let mut ratings = vec![Vec::new(); followers.len()];
            for (follower, ratings) in followers.iter_mut().zip(&mut ratings) {
                assert_eq!(
                    follower.value(&board),
                    fresh,
                    "{weights:?} {:?}",
                    follower.instructions()
                );
                follower.policy(&board, board.free(), ratings);
            }
            assert!(ratings.iter().all(|other| *other == ratings[0]));
        }
    }
}

#[test]
fn following_moves_equals_a_fresh_start_on_every_instruction_set() {
    for rule in Rule::ALL {
        for size in ["5", "15", "7x19", "26"] {
            compare(&Weights::embedded(rule), size);
        }
    }
}

#[test]
fn that_holds_for_weights_at_their_limits() {
    let mut rng = Rng::with_seed(1);
    let extreme = |_| if rng.u8(..3) == 0 { -LINE_LIMIT } else { LINE_LIMIT };
    let numbers: Vec<_> = Weights::embedded(Rule::Standard).numbers().map(extreme).collect();
    compare(&Arc::new(Weights::from_numbers(Rule::Standard, &numbers).unwrap()), "26");
}

#[test]
fn the_chances_add_up_to_the_score() {
    let position = Position::new(Rule::Standard, Size::default());
    for score in [Score(-300), Score::ZERO, Score::win_in(9)] {
        let chances = Engine::new(Settings::default()).outlook(&position).chances(score);
        assert!((chances.win + chances.draw + chances.loss - 1.0).abs() < 1e-9);
        assert!((chances.win + chances.draw / 2.0 - score.win_rate()).abs() < 1e-9);
        assert!(chances.win.min(chances.draw).min(chances.loss) >= 0.0);
    }
}
