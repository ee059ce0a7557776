//! Turns labelled games into what the trainer reads: positions as the weights see them.

use fastrand::Rng;

use super::games::{Label, LabelledGame};
use super::loss::sigmoid;
use crate::game::{Colour, Point, Position, Size};
use crate::lines::{Board, Codes, Verdict};
use crate::score::Score;
use crate::score::features::{self, Bearings};
use crate::search::{Fours, candidates};

/// How much of a value target is the game's result rather than the search's score.
const RESULT_SHARE: f32 = 0.25;

/// A free point near the stones.
#[derive(Clone, Copy)]
pub struct Seen {
    pub codes: Codes,
    pub point: Point,
    /// Its bearings from the last two moves.
    pub bearings: [u8; 2],
    /// Its share of the move target.
    pub share: f32,
}

/// A position, and what should be made of it.
pub struct Sample {
    pub size: Size,
    pub mover: Colour,
    pub situation: usize,
    /// The mover's expected points.
    pub value: f32,
    /// The chance of a draw.
    pub draw: f32,
    /// Every point that sees a stone, the candidate moves first.
    pub points: Vec<Seen>,
    /// How many are candidates: none if the label names no move.
    pub candidates: usize,
}

/// The positions of a game that the search would ask the weights about: those that neither the
/// board's verdict nor a win by fours settles.
pub fn of(game: &LabelledGame, fours: &mut Fours, rng: &mut Rng) -> Vec<Sample> {
    let mut board = Board::new(&Position::new(game.rule, game.size));
    game.opening.iter().for_each(|&point| board.make(point));
    fours.reset();
    let mut samples = Vec::new();
    for (number, turn) in (0..).zip(&game.turns) {
        (0..turn.back).for_each(|_| board.undo());
        board.make(turn.point);
        if board.verdict() == Verdict::Open && fours.find(&mut board, 24).is_none() {
            let mut sample = sample(&board, &turn.label, rng);
            if let Some(ending) = game.ending.filter(|ending| number >= u32::from(ending.from_turn))
            {
                let points = ending.winner.map_or(0.5, |winner| f32::from(winner == sample.mover));
                sample.value += RESULT_SHARE * (points - sample.value);
                sample.draw = f32::from(ending.winner.is_none());
            }
            samples.push(sample);
        }
    }
    samples
}

pub fn sample(board: &Board, label: &Label, rng: &mut Rng) -> Sample {
    let moves = board.replies().unwrap_or_else(|| candidates(board));
    let mut others = board.stones().surroundings::<1, 4>(board.free());
    others.subtract(&moves);

    // At the root, and one move below it, the search does not know the last moves.
    let mut bearings = Bearings::from_recent_moves(board);
    bearings[rng.usize(..24).min(2)..].fill(Bearings::UNKNOWN);
    let seen = |point| Seen {
        codes: board.codes(point),
        point,
        bearings: bearings.map(|from| from.of(point) as u8),
        share: 0.0,
    };
    let mut points = Vec::with_capacity(moves.len() + others.len());
    points.extend(moves.iter().map(seen));

    let named = || label.moves.iter().filter(|(point, _)| moves.contains(*point));
    let total: f32 = named().map(|(_, share)| share).sum();
    for &(point, share) in named() {
        let index = points.partition_point(|seen| seen.point < point);
        points[index].share += share / total;
    }
    let candidates = if total > 0.0 { points.len() } else { 0 };
    points.extend(others.iter().map(seen));
    Sample {
        size: board.size(),
        mover: board.to_move(),
        situation: features::situation(board),
        value: sigmoid(label.score.0 as f32 / Score::PER_LOGIT as f32),
        draw: label.draw,
        points,
        candidates,
    }
}
