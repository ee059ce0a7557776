//! The file of weights.

use wuzi::game::Rule;
use wuzi::score::{BadWeights, Weights};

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
