//! A game file is refused, or gives games that every format can write and that SGF gives back. A
//! library comes back node for node, through SGF and as itself.
//!
//! With `FUZZ_FORMAT` set to the name of a seed, only inputs in that seed's format are kept, so that
//! all the time goes to one reader.

#![no_main]

use std::sync::LazyLock;
use std::{env, fs, slice};

use libfuzzer_sys::Corpus;
use wuzi::game::{GameTree, NodeId};
use wuzi::record::{
    self, Format, OpeningBook, OpeningOptions, ReadOptions, Record, RecordFile, SourceFormat,
};

static FORMAT: LazyLock<Option<SourceFormat>> = LazyLock::new(|| {
    let name = env::var("FUZZ_FORMAT").ok().filter(|name| !name.is_empty())?;
    let seed = fs::read(format!("seeds/game_file/{name}")).expect("FUZZ_FORMAT names a seed");
    Some(RecordFile::new(seed, ReadOptions::default()).expect("a seed is good").format())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    let Ok(file) = RecordFile::new(bytes, ReadOptions::default()) else {
        return if FORMAT.is_some() { Corpus::Reject } else { Corpus::Keep };
    };
    if FORMAT.is_some_and(|wanted| wanted != file.format()) {
        return Corpus::Reject;
    }
    _ = OpeningBook::parse(bytes, OpeningOptions::default());
    let mut records = Vec::new();
    _ = file.for_each_game(|_, record| records.push(record), |warning| _ = warning.to_string());
    // Pictures are slow, and owe nothing to a reader but the title, which the text has too.
    for format in Format::ALL.into_iter().filter(|&format| format != Format::Svg) {
        record::write(&records[..records.len().min(2)], format);
    }
    for record in &records {
        record.opening_notes();
        let again = written_and_read(record, Format::Sgf);
        let (game, game_again) = (record.game(), again.game());
        assert_eq!((game_again.position(), game_again.moves()), (game.position(), game.moves()));
        if file.format() == SourceFormat::Lib {
            assert!(again.tree == record.tree);
            assert_eq!(nodes(&written_and_read(&again, Format::Lib).tree), nodes(&record.tree));
        }
    }
    Corpus::Keep
});

fn written_and_read(record: &Record, format: Format) -> Record {
    let file = record::write(slice::from_ref(record), format);
    let read = record::parse(&file.bytes, ReadOptions::default());
    read.unwrap_or_else(|fault| panic!("{fault}: {}", file.text())).records.swap_remove(0)
}

/// All of a tree but the properties of its root, which name the encoding.
fn nodes(tree: &GameTree) -> Vec<impl PartialEq + std::fmt::Debug + use<>> {
    let node = |node| {
        let mut said = tree.annotation(node).clone();
        said.properties.retain(|_, _| node != NodeId::ROOT);
        (tree.parent(node), tree.move_at(node), said)
    };
    tree.nodes().map(node).collect()
}
