//! The teacher's games, against a network that answers with zeros: no favourite move, and an even
//! game.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Read};
use std::path::Path;

use fastrand::Rng;

use super::batch::CHANCES;
use super::chances::WinChances;
use super::features::describe;
use super::label::abridge;
use super::node::MctsNode;
use super::start::rule_and_size;
use super::{InputFrame, NetworkPipe, TeacherError, TeacherLane, distil, play_match};
use crate::game::{Colour, Game, Point, Position, Rule, Size};
use crate::lines::{Board, Verdict};
use crate::train::games::GameFile;

const SEATS: usize = 8;
const AREA: usize = InputFrame::Small.area();

fn lane(labels: Option<&Path>) -> TeacherLane {
    let labels = labels.map(Path::to_owned);
    TeacherLane { frame: InputFrame::Small, seats: SEATS, seed: 7, labels }
}

/// Answers to this many questions.
fn zeros(questions: usize) -> impl Read {
    io::repeat(0).take((4 * questions * (AREA + CHANCES)) as u64)
}

fn requests(lane: &TeacherLane, batches: usize) -> Vec<u32> {
    let mut bytes = Vec::new();
    let end = lane.run(NetworkPipe { answers: zeros(batches * SEATS), requests: &mut bytes });
    assert!(matches!(end, TeacherError::Closed), "{end}");
    bytemuck::pod_collect_to_vec(&bytes)
}

fn board(rule: Rule, moves: &str) -> Board {
    Board::new(Game::from_pos(rule, Size::default(), moves).unwrap().position())
}

/// Checks the samples of all whole requests in `words`, and returns their value targets.
fn checked_value_targets(mut words: &[u32]) -> Vec<&[f32]> {
    let mut values = Vec::new();
    while let Some((&[_, positions, questions, length], rest)) = words.split_first_chunk()
        && let Some((body, rest)) = rest.split_at_checked((questions + length) as usize)
    {
        words = rest;
        let samples = body[questions as usize..].chunks(2 * AREA + CHANCES);
        assert_eq!(samples.len(), positions as usize);
        for sample in samples {
            let (features, targets) = sample.split_at(AREA);
            let (policy, chances) = bytemuck::cast_slice::<_, f32>(targets).split_at(AREA);
            let is_lost = chances[1] >= 1.0;
            assert!((chances.iter().sum::<f32>() - 1.0).abs() < 1e-3);
            assert!(is_lost || (policy.iter().sum::<f32>() - 1.0).abs() < 1e-3);
            assert!(
                policy.iter().zip(features).all(|(&share, word)| share == 0.0 || word & 1 == 1)
            );
            values.push(chances);
        }
    }
    values
}

#[test]
fn samples_hold_distributions_over_candidates() {
    let count = checked_value_targets(&requests(&lane(None), 1_500)).len();
    assert!(count > 20, "{count} samples");
}

#[test]
fn distilled_samples_hold_the_opinions_of_the_built_in_networks() {
    let mut words = vec![0_u32; 1 << 21];
    // A full slice refuses more, as a closed pipe would.
    let requests: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
    distil(InputFrame::Small, 7, NetworkPipe { answers: io::empty(), requests });
    let values = checked_value_targets(&words);
    let likely = |result: usize| values.iter().filter(|chances| chances[result] > 0.7).count();
    assert!(likely(0) > 20 && likely(1) > 20, "{} won, {} lost", likely(0), likely(1));
}

#[test]
fn labelled_positions_are_legal_and_distinct_and_mostly_off_the_main_line() {
    let folder = tempfile::tempdir().unwrap();
    requests(&lane(Some(folder.path())), 1_000);
    let (mut first_turns, mut positions, mut records, mut side_lines) =
        (BTreeMap::new(), HashSet::new(), 0, 0);
    let mut repeats = 0;
    for file in folder.path().read_dir().unwrap().map(Result::unwrap) {
        let read = GameFile::open(&file.path(), |_, game| {
            assert_eq!(file.file_name().to_str().unwrap(), format!("{}-07.games", game.rule));
            let start = (game.opening.clone(), game.turns[0].clone());
            assert_eq!(*first_turns.entry(game.number).or_insert(start.clone()), start);
            records += 1;
            side_lines += game.turns.iter().filter(|turn| turn.back > 0).count();
            game.visit(|turn, line, label| {
                let mut position = Position::new(game.rule, game.size);
                line.iter().for_each(|&point| position.play(point).unwrap());
                label.moves.iter().for_each(|&(point, _)| position.check(point).unwrap());
                let mut board = Board::new(&position);
                if board.verdict() == Verdict::Open {
                    assert_eq!(label.moves.is_empty(), label.score.0 == -2047);
                }
                repeats += usize::from(turn > 0 && !positions.insert((game.number, board.key())));
            });
        });
        read.unwrap();
    }
    let count = positions.len();
    assert!(count > 3_000 && side_lines > count / 2, "{count} labels, {side_lines} side lines");
    // Only a position of the main line is labelled again, after it was met in a tree.
    assert!(repeats < count / 20, "{repeats} of {count} are repeated");
    assert!(records > first_turns.len(), "no game has several records");
}

#[test]
fn answers_that_are_not_numbers_stop_the_lane() {
    let end = lane(None).run(NetworkPipe { answers: io::repeat(0xFF), requests: io::sink() });
    assert!(matches!(end, TeacherError::Answers));
}

#[test]
fn the_mix_covers_every_rule_on_boards_that_fit_the_frame() {
    let rng = &mut Rng::with_seed(1);
    let mut rules = HashSet::new();
    for frame in [InputFrame::Small, InputFrame::Large] {
        for percent in 0..=100_u8 {
            let (rule, size) = rule_and_size(frame, f32::from(percent) / 100.0, rng);
            assert_eq!(InputFrame::around(size), Some(frame));
            rules.insert(rule);
        }
    }
    assert_eq!(rules, HashSet::from(Rule::ALL));
}

/// The player's replies to `commands`, and how many evaluations it asked for.
fn converse(commands: &str) -> (String, usize) {
    let (mut replies, mut requests) = (Vec::new(), Vec::new());
    let network = NetworkPipe { answers: zeros(1_000), requests: &mut requests };
    play_match(commands.as_bytes(), &mut replies, network).unwrap();
    (String::from_utf8(replies).unwrap(), requests.len() / (4 * (4 + AREA)))
}

#[test]
fn the_player_spends_the_evaluations_that_it_is_given() {
    for nodes in [1, 2, 30] {
        let (replies, asked) = converse(&format!("START 15\nINFO max_node {nodes}\nTURN 7,7\n"));
        assert!(replies.starts_with("OK\n") && replies.contains(','), "{replies}");
        assert_eq!(asked, nodes);
    }
}

#[test]
fn the_player_opens_in_the_centre_blocks_a_four_and_makes_a_five() {
    assert_eq!(converse("START 15\nBEGIN\nEND\nBEGIN\n").0, "OK\n7,7\n");
    for (four, others) in [(1, 2), (2, 1)] {
        let stones = |x| format!("{x},0,{four}\n{},9,{others}\n", 3 * x);
        let board: String = (0..4).map(stones).collect();
        assert_eq!(converse(&format!("START 15\nBOARD\n{board}DONE\n")).0, "OK\n4,0\n");
    }
}

#[test]
fn the_player_refuses_what_it_cannot_play_and_goes_on() {
    let (replies, _) = converse("START 21\nSTART 9\nTURN 9,9\nBOARD\n1,1,3\nDONE\nBEGIN\n");
    let words: Vec<_> = replies.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(words, ["ERROR", "OK", "ERROR", "ERROR", "4,4"]);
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
