//! Lanes, played against a network that answers with zeros: no favourite move, and an even game.

use std::io::{self, Read};
use std::path::Path;

use super::batch::CHANCES;
use super::chances::WinChances;
use super::features::describe;
use super::label::abridge;
use super::node::MctsNode;
use super::{InputFrame, Lane, LaneError};
use crate::game::{Colour, Game, Point, Position, Rule, Size};
use crate::lines::{Board, Verdict};
use crate::train::games::GameFile;

const SEATS: usize = 8;
const AREA: usize = InputFrame::Small.area();

fn lane(labels: Option<&Path>) -> Lane {
    Lane { frame: InputFrame::Small, seats: SEATS, seed: 7, labels: labels.map(Path::to_owned) }
}

fn requests(lane: &Lane, batches: usize) -> Vec<u32> {
    let answers = io::repeat(0).take((4 * batches * SEATS * (AREA + CHANCES)) as u64);
    let mut bytes = Vec::new();
    lane.run(answers, &mut bytes).unwrap();
    bytemuck::pod_collect_to_vec(&bytes)
}

fn board(rule: Rule, moves: &str) -> Board {
    Board::new(Game::from_pos(rule, Size::default(), moves).unwrap().position())
}

#[test]
fn samples_hold_distributions_over_candidates() {
    let words = requests(&lane(None), 800);
    let (mut rest, mut announced, mut count) = (&words[..], 0, 0);
    while let Some((&[_, positions, length], body)) = rest.split_first_chunk() {
        let samples;
        (samples, rest) = body[SEATS * AREA..].split_at(length as usize);
        announced += positions;
        for sample in samples.chunks(2 * AREA + CHANCES) {
            let (features, targets) = sample.split_at(AREA);
            let (policy, chances) = bytemuck::cast_slice::<_, f32>(targets).split_at(AREA);
            let is_lost = chances[1] > 0.999;
            assert!((chances.iter().sum::<f32>() - 1.0).abs() < 1e-3);
            assert!(is_lost || (policy.iter().sum::<f32>() - 1.0).abs() < 1e-3);
            assert!(
                policy.iter().zip(features).all(|(&share, word)| share == 0.0 || word & 1 == 1)
            );
            count += 1;
        }
    }
    assert!(announced > 20 && count >= announced, "{count} samples, {announced} announced");
}

#[test]
fn labelled_games_are_legal_and_open_positions_have_labels() {
    let folder = tempfile::tempdir().unwrap();
    requests(&lane(Some(folder.path())), 1_000);
    let (mut labelled, mut side_lines) = (0, 0);
    for file in folder.path().read_dir().unwrap().map(Result::unwrap) {
        let mut games = Vec::new();
        GameFile::open(&file.path(), |_, game| games.push(game)).unwrap();
        for game in games {
            assert_eq!(file.file_name().to_str().unwrap(), format!("{}-07.games", game.rule));
            let mut line = game.opening.clone();
            for turn in &game.turns {
                line.truncate(line.len() - usize::from(turn.back));
                line.push(turn.point);
                let mut position = Position::new(game.rule, game.size);
                line.iter().for_each(|&point| position.play(point).unwrap());
                turn.label.moves.iter().for_each(|&(point, _)| position.check(point).unwrap());
                if Board::new(&position).verdict() == Verdict::Open {
                    assert_eq!(turn.label.moves.is_empty(), turn.label.score.0 == -2047);
                    labelled += 1;
                }
                side_lines += usize::from(turn.back > 0);
            }
        }
    }
    assert!(labelled > 500 && side_lines > 100, "{labelled} labels, {side_lines} side lines");
}

#[test]
fn answers_that_are_not_numbers_stop_the_lane() {
    assert!(matches!(lane(None).run(io::repeat(0xFF), io::sink()), Err(LaneError::Answers)));
}

#[test]
fn a_symmetry_only_moves_the_features() {
    let size = Size::default();
    let game = Game::from_pos(Rule::Renju, size, "h8a1i8a3j9c1j10c4").unwrap();
    let features = |moves: &mut dyn Iterator<Item = Point>| {
        let (mut board, mut words) = (board(Rule::Renju, ""), [0; AREA]);
        moves.for_each(|point| board.make(point));
        describe(&mut board, std::iter::empty(), InputFrame::Small, &mut words);
        move |point| words[InputFrame::Small.place(point)]
    };
    let plain = features(&mut game.stones().iter().copied());
    assert_ne!(plain(Point::new(9, 7)) & 1 << 4, 0, "j8 is a double three");
    for symmetry in size.symmetries() {
        let turned = features(&mut game.stones().iter().map(|&point| symmetry.apply(point)));
        assert!(size.points().all(|point| turned(symmetry.apply(point)) == plain(point)));
    }
}

#[test]
fn a_loss_is_proven_only_when_every_move_is_refuted() {
    let (a, b) = (Point::new(0, 0), Point::new(1, 0));
    let open = || {
        let logits = [(a, 9.0), (b, 0.0)].into_iter();
        MctsNode::open(&board(Rule::Freestyle, ""), WinChances::DRAW, logits)
    };
    let mut node = open();
    node.visit(a, WinChances::won_by(Colour::White));
    assert_eq!((node.value.winner(), node.select(), node.policy()), (None, b, vec![(b, 1.0)]));
    node.visit(b, WinChances::won_by(Colour::White));
    assert_eq!((node.value.winner(), node.policy()), (Some(Colour::White), vec![]));

    let mut node = open();
    node.visit(b, WinChances::won_by(Colour::Black));
    assert_eq!((node.value.winner(), node.policy()), (Some(Colour::Black), vec![(b, 1.0)]));
}

#[test]
fn abridged_policies_are_right_on_average() {
    let shares = [0.05, 0.6, 0.02, 0.26, 0.07];
    let policy: Vec<_> = (0..5).map(|x| Point::new(x, 0)).zip(shares).collect();
    let mut means = [0.0; 5];
    for lot in 0..1000 {
        for (point, share) in abridge(policy.clone(), (lot as f32 + 0.5) / 1000.0) {
            means[point.x()] += share / 1000.0;
        }
    }
    assert!(means.iter().zip(shares).all(|(mean, share)| (mean - share).abs() < 1e-3), "{means:?}");
}
