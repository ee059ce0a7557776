//! A file of weights is refused, or can be played with.

#![no_main]

use std::sync::Arc;

use wuzi::engine::{Engine, Limits, Settings, Weights};
use wuzi::game::{Game, Rule, Size};

const CHECKSUM: std::ops::Range<usize> = 10..14;

/// The built-in file with `patch` written over it at `at`, and a true checksum. The fuzzer could
/// not guess that, nor a file of the right length.
fn patched(at: usize, patch: &[u8]) -> Vec<u8> {
    let mut file = Weights::embedded(Rule::Standard).to_bytes();
    let at = CHECKSUM.end + at % (file.len() - CHECKSUM.end);
    file.splice(at..file.len().min(at + patch.len()), patch.iter().copied());
    let checksum = crc32fast::hash(&file[CHECKSUM.end..]);
    file[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
    file
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Weights::from_bytes(bytes);
    let Some((at, patch)) = bytes.split_first_chunk() else { return };
    let file = patched(u32::from_le_bytes(*at) as usize, patch);
    let Ok(weights) = Weights::from_bytes(&file) else { return };
    let game = Game::from_pos(weights.rule(), Size::default(), "h8i9j8i8i7k9").unwrap();
    let weights = vec![Arc::new(weights)];
    let mut engine = Engine::new(Settings { weights, hash_bytes: 1 << 16, ..Settings::default() });
    engine.think(game.position(), Limits::nodes(20)).unwrap();
});
