//! Random games and random damage.

use std::time::Duration;

use fastrand::Rng;
use wuzi::game::{BoardMark, Game, GameTree, Move, NodeId, Rule, Size};
use wuzi::record::{self, Format, ReadOptions, Record};

use crate::pos;

const READABLE: [Format; 4] = [Format::Sgf, Format::Psq, Format::Pos, Format::Offset];

/// Adds a line after `node`, with times, comments, labels and variations, and passes if `passes`.
fn grow(rng: &mut Rng, tree: &mut GameTree, mut node: NodeId, length: usize, passes: bool) {
    let mut game = tree.game_at(node).unwrap();
    for _ in 0..length {
        if game.outcome().is_some() {
            return;
        }
        let point = rng.choice(game.position().legal_moves().collect::<Vec<_>>()).unwrap();
        let played = if passes && rng.u8(..10) == 0 { Move::Pass } else { point.into() };
        game.play_move(played).unwrap();
        let parent = node;
        node = tree.add_move(parent, played);
        tree.set_time(node, Duration::from_millis(rng.u64(..3)));
        if rng.u8(..8) == 0 {
            let text: String =
                (0..5).map(|_| rng.choice(['[', ']', '\\', '\n', '五', ')']).unwrap()).collect();
            let said = tree.annotation_mut(node);
            said.add_comment(&text);
            said.labels.push((point, text));
            said.marks.push((point, BoardMark::Triangle));
            grow(rng, tree, parent, length / 3, true);
        }
    }
}

fn random_record(rng: &mut Rng) -> Record {
    let size = Size::new(rng.i64(5..=26), rng.i64(5..=26)).unwrap();
    let mut record = Record::from(&Game::new(rng.choice(Rule::ALL).unwrap(), size));
    grow(rng, &mut record.tree, NodeId::ROOT, 40, false);
    record.result = record.game().outcome().map(Into::into);
    record
}

#[test]
fn what_is_written_reads_back() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let record = random_record(&mut rng);
        let (usual_rule, usual_size) = (record.tree.rule(), record.tree.size());
        let given = ReadOptions { usual_rule, usual_size, ..ReadOptions::default() };
        for format in READABLE {
            let text = record::write(std::slice::from_ref(&record), format).text().into_owned();
            let mut back = record::parse(&text, given).unwrap().records.remove(0);
            assert_eq!((pos(&back), back.result), (pos(&record), record.result));
            if format == Format::Sgf {
                back.tree.annotation_mut(NodeId::ROOT).properties.remove("RE");
                assert_eq!(back, record, "{text}");
            }
        }
    }
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_legal_game() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..60 {
        let records = [random_record(&mut rng)];
        for format in READABLE.into_iter().cycle().take(40) {
            let mut bytes = record::write(&records, format).bytes;
            for _ in 0..rng.u8(1..4) {
                let at = rng.usize(..bytes.len());
                bytes[at] = *rng.choice(b"()[];,\\\n-09azBW\xff").unwrap();
            }
            for record in record::parse(bytes, ReadOptions::default()).unwrap_or_default().records {
                assert_eq!(record.game().moves().len(), record.moves().len());
                let records = [record];
                assert!(Format::ALL.iter().all(|&f| !record::write(&records, f).bytes.is_empty()));
            }
        }
    }
}
