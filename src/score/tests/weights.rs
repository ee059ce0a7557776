//! The file of weights.

use crate::game::Rule;
use crate::lines::Board;
use crate::score::{BadWeights, Evaluator, Weights};

use super::position;

/// A file in format version 2, which every later release must open. A real one is too large to
/// keep for each rule, so its numbers come from a formula.
fn version_2(code: i16, rows: u32) -> Vec<u8> {
    let numbers = (0..32 * rows)
        .map(|index| (index.wrapping_mul(index).wrapping_mul(2_654_435_761) >> 25) as i16 - 60);
    let body: Vec<u8> = [code].into_iter().chain(numbers).flat_map(i16::to_le_bytes).collect();
    [&b"WUZIWGTS\x02\0"[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

#[test]
fn a_stored_file_of_each_rule_opens_and_means_what_it_did() {
    let stored = [(0, 5_524), (1, 4_840), (4, 10_336), (9, 8_404), (8, 17_816)];
    let meanings = stored.map(|(code, rows)| {
        let weights = Weights::from_bytes(&version_2(code, rows)).unwrap();
        let board = Board::new(&position(weights.rule(), "h8i9j8i8i7k9j9h10g6k8l7"));
        let (mut evaluator, mut moves) = (Evaluator::new(weights.into()), Vec::new());
        evaluator.policy(&board, board.free(), &mut moves);
        let best = moves.into_iter().max().unwrap();
        format!("{} {} {}", evaluator.value(&board), best.point(), best.logit())
    });
    assert_eq!(meanings, ["114 i3 178", "112 k6 59", "47 k13 -89", "58 f13 64", "1 k5 -2"]);
}

#[test]
fn the_embedded_weights_round_trip_and_are_small() {
    let mut total = 0;
    for rule in Rule::ALL {
        let bytes = Weights::embedded(rule).to_bytes();
        let again = Weights::from_bytes(&bytes).unwrap();
        assert_eq!((again.rule(), again.to_bytes() == bytes), (rule, true));
        total += bytes.len();
    }
    assert!(total < 4_000_000);
}

#[test]
fn a_wrong_or_damaged_file_is_refused_with_the_cause() {
    let good = Weights::embedded(Rule::Freestyle).to_bytes();
    let changed = |at: usize| {
        let mut bytes = good.clone();
        bytes[at] ^= 0x40;
        Weights::from_bytes(&bytes).unwrap_err()
    };
    assert_eq!(changed(0), BadWeights::Foreign);
    assert!(matches!(changed(8), BadWeights::Version(_)));
    assert_eq!(changed(good.len() / 2), BadWeights::Checksum);
    for length in [9, 12, 15, good.len() - 1] {
        assert_eq!(Weights::from_bytes(&good[..length]).unwrap_err(), BadWeights::Checksum);
    }
}
