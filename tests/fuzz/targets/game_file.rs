//! A game file is refused, or gives legal games that every format can write and SGF gives back.

#![no_main]

use wuzi::game::{Rule, Size};
use wuzi::record::{self, Format, ReadOptions, Record};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = record::decode(bytes) {
        _ = record::parse_openings(&text, Rule::Renju, Size::default());
    }
    let Ok(file) = record::parse(bytes, ReadOptions::default()) else { return };
    for format in Format::ALL {
        record::write(&file.records, format);
    }
    let sgf = record::write(&file.records, Format::Sgf).text;
    let again = record::parse(&sgf, ReadOptions::default()).expect(&sgf).records;
    let games = |records: &[Record]| -> Vec<_> {
        let games = records.iter().map(Record::game);
        games.map(|game| (game.position().clone(), game.moves().to_vec())).collect()
    };
    assert_eq!(games(&again), games(&file.records));
});
