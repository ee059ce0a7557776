//! Files of weights that differ from the built-in ones.

use wuzi::engine::Weights;
use wuzi::game::Rule;

/// The built-in file for renju, with `change` made to every weight.
pub fn changed_renju_weights(change: impl Fn(i16) -> i16) -> Vec<u8> {
    let mut file = Weights::embedded(Rule::Renju).to_bytes();
    for word in file[16..].as_chunks_mut().0 {
        *word = change(i16::from_le_bytes(*word)).to_le_bytes();
    }
    let checksum = crc32fast::hash(&file[14..]);
    file[10..14].copy_from_slice(&checksum.to_le_bytes());
    file
}
