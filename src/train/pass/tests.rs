//! The floating-point pass against the engine's network, and against its own numerical slope.

use fastrand::Rng;
use fearless_simd::Fallback;

use super::*;
use crate::game::{Game, Rule, Size};
use crate::lines::Board;
use crate::score::{Evaluator, PolicyMove, Score, Weights};
use crate::train::games::PositionLabel;
use crate::train::model::FloatModel;

/// The built-in network in floating point, and a position from each stage of a game.
fn subjects(rule: Rule) -> (Architecture, FloatRows, Vec<(Board, Sample)>) {
    let (model, mut rows) = (FloatModel::new(rule), FloatRows::default());
    model.build(Fallback::new(), &mut model.import(&Weights::embedded(rule)), &mut rows);
    let game = Game::from_pos(rule, Size::default(), "h8i9j8i8i7k9j9h10g6k8l7f7d9e11c4m3").unwrap();
    let subject = |moves: usize| {
        let board = Board::new(
            Game::from_moves(rule, Size::default(), &game.moves()[..moves]).unwrap().position(),
        );
        let moves = board.replies().unwrap_or_else(|| crate::search::candidates(&board));
        let moves = moves.iter().take(2).map(|point| (point, 0.5)).collect();
        let sample = Sample::new(
            &board,
            &PositionLabel { score: Score(50), draw: 0.3, moves },
            &mut Rng::with_seed(0),
        );
        (board, sample)
    };
    (model.shape, rows, (1..=game.moves().len()).map(subject).collect())
}

#[test]
fn the_whole_number_network_agrees_with_this_one() {
    for rule in Rule::ALL {
        let (shape, rows, subjects) = subjects(rule);
        let mut gradient = vec![Floats::ZERO; shape.rows()];
        let mut pass = Backprop::new(Fallback::new(), shape, &rows, &mut gradient);
        for (board, sample) in subjects {
            let mut evaluator = Evaluator::new(Weights::embedded(rule));
            let logit = evaluator.value(&board).0 as f32 / Score::PER_LOGIT as f32;
            let exact = pass.learn(&sample);
            assert!((exact - logit).abs() < 0.25, "{rule}: {logit}, not {exact}");

            let (candidates, mut moves) = (&sample.points[..sample.candidates], Vec::new());
            evaluator.policy(
                &board,
                &candidates.iter().map(|seen| seen.point).collect(),
                &mut moves,
            );
            let total = PolicyMove::log_sum_exp(&moves);
            for ((rated, seen), slope) in moves.iter().zip(candidates).zip(&pass.moves.logits) {
                let chance = ((rated.logit() - total) as f32 / PolicyMove::PER_NAT as f32).exp();
                assert!(
                    (slope + seen.share - chance).abs() < 0.15 * chance + 1e-4,
                    "{rule} {rated:?}"
                );
            }
        }
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const STEP: f32 = 1e-3;
    let (shape, mut rows, subjects) = subjects(Rule::Renju);
    let run = |rows: &FloatRows| {
        let mut gradient = vec![Floats::ZERO; shape.rows()];
        let mut pass = Backprop::new(Fallback::new(), shape, rows, &mut gradient);
        for (_, sample) in &subjects[4..6] {
            pass.learn(sample);
        }
        (pass.loss, gradient)
    };
    let (middle, gradient) = run(&rows);
    let (mut checked, mut smooth) = (0, 0);
    for (row, slopes) in gradient.iter().enumerate() {
        let (lane, &slope) =
            slopes.0.iter().enumerate().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap();
        if slope.abs() < 0.01 {
            continue;
        }
        // The value's weights follow the value's loss alone.
        let in_head = (row + head::ROWS - shape.head(Colour::Black) % head::ROWS) % head::ROWS;
        let of_value = row < shape.policy_lines()
            || row >= shape.head(Colour::Black)
                && (in_head < head::NEARBY.start
                    || (head::OUTPUTS..head::POLICY_OUTPUTS).contains(&in_head));
        let part = |loss: Loss| loss.totals()[usize::from(!of_value)] as f32;
        let value = rows.all[row].0[lane];
        let [below, above] = [-STEP, STEP].map(|step| {
            rows.all[row].0[lane] = value + step;
            (part(run(&rows).0) - part(middle)) / step
        });
        rows.all[row].0[lane] = value;
        // Where a clip begins, the two sides differ and there is no slope to check.
        let tolerance = 0.05 * slope.abs() + 0.003;
        if (above - below).abs() < tolerance {
            assert!(
                (slope - (above + below) / 2.0).abs() < tolerance,
                "row {row}: {slope} {above}"
            );
            smooth += 1;
        }
        checked += 1;
    }
    assert!(checked > 150 && smooth > checked * 2 / 3, "{smooth} of {checked}");
}
