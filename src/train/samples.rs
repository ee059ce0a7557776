//! Turns labelled games into what the trainer reads: positions as the network sees them.

use std::sync::Arc;

use fastrand::Rng;

use super::chances::{sigmoid, softmax};
use super::games::{LabelledGame, PlayedResult, PositionLabel};
use crate::game::{Colour, Point, Position, Size};
use crate::lines::{Board, Codes, Verdict};
use crate::score::features::{self, Bearings};
use crate::score::{Evaluator, PolicyMove, Score, Weights};
use crate::search::{VcfSearch, candidates};

/// How much of a value target is the game's result rather than the search's score.
const RESULT_SHARE: f32 = 0.25;

/// A free point near the stones.
#[derive(Clone, Copy)]
pub struct SamplePoint {
    pub codes: Codes,
    pub point: Point,
    /// Where it lies from each of the last two moves.
    pub bearings: [u8; 2],
    /// The point's share of the policy target.
    pub share: f32,
}

/// A position, and the targets of the value and the policy.
pub struct Sample {
    pub size: Size,
    pub mover: Colour,
    pub situation: usize,
    /// The mover's expected points.
    pub value: f32,
    /// The chance of a draw.
    pub draw: f32,
    /// Every point that sees a stone, the candidate moves first.
    pub points: Vec<SamplePoint>,
    /// How many of `points` are candidates: none if there is no policy target.
    pub candidates: usize,
}

/// What a fit aims at besides the labels: the outputs of a network that is distilled into it.
#[derive(Clone, Debug, Default)]
pub struct Targets {
    /// The network to distil, if any.
    pub distilled: Option<Arc<Weights>>,
    /// The distilled network's share of each value target.
    pub value_share: f32,
    /// The distilled network's share of each policy target.
    pub policy_share: f32,
}

/// Some of a game's turns: every `step`th, from the `first`.
#[derive(Clone, Copy)]
pub struct TurnSlice {
    pub first: usize,
    pub step: usize,
}

/// Whether the search would go by the network here: neither a verdict nor a quick VCF settles it.
pub fn is_evaluated(board: &mut Board, fours: &mut VcfSearch) -> bool {
    board.verdict() == Verdict::Open && fours.find(board, 24).is_none()
}

/// One thread's maker of samples.
pub struct Sampler<'a> {
    targets: &'a Targets,
    distilled: Option<Evaluator>,
    fours: VcfSearch,
}

impl<'a> Sampler<'a> {
    pub fn new(targets: &'a Targets) -> Self {
        Self {
            targets,
            distilled: targets.distilled.clone().map(Evaluator::new),
            fours: VcfSearch::default(),
        }
    }

    /// The positions in a slice of a game that the search would ask the network about.
    pub fn samples(&mut self, game: &LabelledGame, slice: TurnSlice, rng: &mut Rng) -> Vec<Sample> {
        let (mut board, mut samples) =
            (Board::new(&Position::new(game.rule, game.size)), Vec::new());
        self.fours.reset();
        game.visit(|number, line, label| {
            if number % slice.step != slice.first {
                return;
            }
            board.go_to(line);
            if is_evaluated(&mut board, &mut self.fours) {
                let mut sample = Sample::new(&board, label, rng);
                if let Some(result) = game.result.filter(|result| number >= result.from_turn.into())
                {
                    sample.blend_result(result);
                }
                self.distil(&board, &mut sample);
                samples.push(sample);
            }
        });
        samples
    }

    fn distil(&mut self, board: &Board, sample: &mut Sample) {
        let Some(evaluator) = &mut self.distilled else { return };
        let value = expected_points(evaluator.value(board));
        sample.value += self.targets.value_share * (value - sample.value);

        let (candidates, mut rated) = (&mut sample.points[..sample.candidates], Vec::new());
        evaluator.policy(board, &candidates.iter().map(|seen| seen.point).collect(), &mut rated);
        let mut policy: Vec<f32> =
            rated.iter().map(|rated| rated.logit() as f32 / PolicyMove::PER_NAT as f32).collect();
        softmax(&mut policy);
        for (seen, share) in candidates.iter_mut().zip(policy) {
            seen.share += self.targets.policy_share * (share - seen.share);
        }
    }
}

fn expected_points(score: Score) -> f32 {
    sigmoid(score.0 as f32 / Score::PER_LOGIT as f32)
}

impl Sample {
    pub fn new(board: &Board, label: &PositionLabel, rng: &mut Rng) -> Self {
        let moves = board.replies().unwrap_or_else(|| candidates(board));
        let mut others = board.stones().surroundings::<1, 4>(board.free());
        others.subtract(&moves);

        // At the root, and one move below it, the search does not know the last moves.
        let mut bearings = Bearings::from_recent_moves(board);
        bearings[rng.usize(..24).min(2)..].fill(Bearings::UNKNOWN);
        let seen = |point| SamplePoint {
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
        Self {
            size: board.size(),
            mover: board.to_move(),
            situation: features::situation(board),
            value: expected_points(label.score),
            draw: label.draw,
            points,
            candidates,
        }
    }

    fn blend_result(&mut self, result: PlayedResult) {
        let points = result.winner.map_or(0.5, |winner| f32::from(winner == self.mover));
        self.value += RESULT_SHARE * (points - self.value);
        self.draw = f32::from(result.winner.is_none());
    }
}
