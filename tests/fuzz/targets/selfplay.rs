//! A file of self-play games is refused, or gives games that the fast board can replay.

#![no_main]

use wuzi::game::Position;
use wuzi::lines::Board;
use wuzi::train::games;

/// A file of one game with a true length and checksum, so that the fuzzer gets past them.
fn framed(body: &[u8]) -> Vec<u8> {
    let body = &body[..body.len() & !1];
    let length = (body.len() / 2) as u16;
    let checksum = crc32fast::hash(body).to_le_bytes();
    [&b"WUZIGAME\x01\0"[..], &length.to_le_bytes(), &(!length).to_le_bytes(), &checksum, body]
        .concat()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for file in [bytes, &framed(bytes)] {
        let Ok((games, length)) = games::parse(file) else { continue };
        assert!(length <= file.len());
        for game in games {
            let mut board = Board::new(&Position::new(game.rule, game.size));
            game.opening.iter().for_each(|&point| board.make(point));
            for turn in game.turns {
                (0..turn.back).for_each(|_| board.undo());
                board.make(turn.point);
                board.verdict();
            }
        }
    }
});
