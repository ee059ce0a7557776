//! A file of self-play games is refused, or gives games whose every move is on a free point.

#![no_main]

use wuzi::fuzzing::GameFile;
use wuzi::game::{Cell, Position};

/// A file of one game with a true length and checksum, so that the fuzzer gets past them.
fn framed(body: &[u8]) -> Vec<u8> {
    let body = &body[..body.len() & !1];
    let length = (body.len() / 2) as u16;
    let checksum = crc32fast::hash(body).to_le_bytes();
    [&b"WUZIGAME\x02\0"[..], &length.to_le_bytes(), &(!length).to_le_bytes(), &checksum, body]
        .concat()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for file in [bytes, &framed(bytes)] {
        let scanned = GameFile::scan(file, |_, game| {
            game.visit(|_, line, label| {
                let mut position = Position::new(game.rule, game.size);
                line.iter().for_each(|&point| position.put(point, Cell::Wall).unwrap());
                label.moves.iter().for_each(|&(point, _)| position.check(point).unwrap());
            });
        });
        // An empty file ends where its header will.
        assert!(scanned.map_or(true, |(_, end)| end as usize <= file.len().max(10)));
    }
});
