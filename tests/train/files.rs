//! The file of games.

use wuzi::game::{Colour, Rule, Size, parse_pos};
use wuzi::score::Score;
use wuzi::train::games::{self, Ending, Fault, Label, LabelledGame, Turn, Writer};

/// Two games in format version 1, which every later release must open.
const SAMPLE: &[u8] = include_bytes!("version1.games");

fn sample_games() -> [LabelledGame; 2] {
    let turn = |back, point: &str, score, moves: &str| {
        let moves = parse_pos(moves).unwrap();
        let moves = moves.iter().map(|&point| (point, 1.0 / moves.len() as f32)).collect();
        Turn {
            back,
            point: point.parse().unwrap(),
            label: Label { score: Score(score), draw: 0.2, moves },
        }
    };
    let first = LabelledGame {
        number: 4_000_000_000,
        rule: Rule::Renju,
        size: Size::new(26, 15).unwrap(),
        opening: parse_pos("h8z15").unwrap(),
        turns: vec![
            turn(0, "i9", -35, "j10g7"),
            turn(0, "j10", 2047, ""),
            turn(1, "g7", -2047, "j10"),
        ],
        ending: Some(Ending { winner: Some(Colour::White), from_turn: 1 }),
    };
    let second = LabelledGame { number: 1, rule: Rule::Caro6, ending: None, ..first.clone() };
    [first, second]
}

#[test]
fn the_stored_sample_opens_and_is_what_we_write() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let (mut writer, _) = Writer::open(&path).unwrap();
    sample_games().iter().for_each(|game| writer.write(game).unwrap());
    assert!(Writer::open(&path).is_err(), "a second writer is refused");
    drop(writer);
    assert_eq!(std::fs::read(path).unwrap(), SAMPLE);
    assert_eq!(games::parse(SAMPLE).unwrap().0, sample_games());
}

#[test]
fn a_torn_end_costs_only_the_torn_game() {
    let counts: Vec<_> =
        (0..=SAMPLE.len()).map(|length| games::parse(&SAMPLE[..length]).unwrap().0.len()).collect();
    assert!(counts.is_sorted());
    assert_eq!(counts[SAMPLE.len() - 1..], [1, 2]);
}

/// Windows lets nobody else write to a locked file.
#[cfg(unix)]
#[test]
fn a_game_takes_the_place_of_one_that_a_failed_write_has_torn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let ([first, second], (mut writer, _)) = (sample_games(), Writer::open(&path).unwrap());
    writer.write(&first).unwrap();
    let torn = [std::fs::read(&path).unwrap(), vec![7; 200]].concat();
    std::fs::write(&path, torn).unwrap();
    writer.write(&second).unwrap();
    assert_eq!(std::fs::read(path).unwrap(), SAMPLE);
}

#[test]
fn any_changed_byte_is_noticed() {
    for at in 0..SAMPLE.len() {
        let mut bytes = SAMPLE.to_vec();
        bytes[at] ^= 0x10;
        let fault = games::parse(&bytes).unwrap_err();
        assert!(
            matches!(
                (at, &fault),
                (..8, Fault::Foreign) | (8..10, Fault::Version(_)) | (10.., Fault::Damaged(_))
            ),
            "{at}: {fault}"
        );
    }
}
