//! Random games and random damage.

use std::time::Duration;

use fastrand::Rng;
use wuzi::game::{Game, Rule, Size};
use wuzi::record::{self, Format, Given, Move, Record};

use crate::pos;

const READABLE: [Format; 4] = [Format::Sgf, Format::Psq, Format::Pos, Format::Offset];

fn random_line(rng: &mut Rng, mut game: Game, length: usize) -> Vec<Move> {
    let mut moves = Vec::new();
    while moves.len() < length && game.outcome().is_none() {
        let point = rng.choice(game.position().legal_moves().collect::<Vec<_>>()).unwrap();
        game.play(point).unwrap();
        let mut step = Move { time: Duration::from_millis(rng.u64(..3)), ..point.into() };
        if rng.u8(..8) == 0 {
            step.notes.comment =
                (0..5).map(|_| rng.choice(['[', ']', '\\', '\n', '五', ')']).unwrap()).collect();
            let variation = random_line(rng, game.clone(), length / 3);
            step.notes.variations.extend(Some(variation).filter(|line| !line.is_empty()));
        }
        moves.push(step);
    }
    moves
}

fn random_record(rng: &mut Rng) -> Record {
    let size = Size::new(rng.i64(5..=26), rng.i64(5..=26)).unwrap();
    let game = Game::new(rng.choice(Rule::ALL).unwrap(), size);
    let mut record = Record { moves: random_line(rng, game.clone(), 40), ..Record::from(&game) };
    record.result = record.game().outcome().map(Into::into);
    record
}

#[test]
fn what_is_written_reads_back() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let record = random_record(&mut rng);
        let (usual_rule, usual_size) = (record.start.rule(), record.start.size());
        let given = Given { usual_rule, usual_size, ..Given::default() };
        for format in READABLE {
            let text = record::write(std::slice::from_ref(&record), format).text;
            let mut back = record::parse(&text, given).unwrap().records.remove(0);
            assert_eq!((pos(&back.moves), back.result), (pos(&record.moves), record.result));
            if format == Format::Sgf {
                back.notes.properties.remove("RE");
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
            let mut bytes = record::write(&records, format).text.into_bytes();
            for _ in 0..rng.u8(1..4) {
                let at = rng.usize(..bytes.len());
                bytes[at] = *rng.choice(b"()[];,\\\n-09azBW\xff").unwrap();
            }
            for record in record::parse(bytes, Given::default()).unwrap_or_default().records {
                assert_eq!(record.game().moves().len(), record.moves.len());
                let records = [record];
                assert!(Format::ALL.iter().all(|&f| !record::write(&records, f).text.is_empty()));
            }
        }
    }
}
