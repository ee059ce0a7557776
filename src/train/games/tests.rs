use std::path::Path;

use fastrand::Rng;

use super::file::BadGamesFile;
use super::*;
use crate::game::parse_pos;
use crate::train::recipe::Recipe;

/// Samples of each format version, which every later release must open.
const VERSION_1: &[u8] = include_bytes!("version1.games");
const VERSION_2: &[u8] = include_bytes!("version2.games");

fn points(pos: &str) -> Vec<Point> {
    parse_pos(pos).unwrap()
}

fn turn(back: u16, moves: &str, score: i32, good: &str) -> LabelledTurn {
    let (mut via, good) = (points(moves), points(good));
    let moves = good.iter().map(|&point| (point, 1.0 / good.len() as f32)).collect();
    let (point, label) =
        (via.pop().unwrap(), PositionLabel { score: Score(score), draw: 0.2, moves });
    LabelledTurn { back, via, point, label }
}

/// The games of the version 1 sample, and one more with detours.
fn sample_games() -> [LabelledGame; 3] {
    let first = LabelledGame {
        number: 4_000_000_000,
        rule: Rule::Renju,
        size: Size::new(26, 15).unwrap(),
        opening: points("h8z15"),
        turns: vec![
            turn(0, "i9", -35, "j10g7"),
            turn(0, "j10", 2047, ""),
            turn(1, "g7", -2047, "j10"),
        ],
        result: Some(PlayedResult { winner: Some(Colour::White), from_turn: 1 }),
    };
    let second = LabelledGame { number: 1, rule: Rule::Caro6, result: None, ..first.clone() };
    let turns = vec![turn(0, "a1b1c1d1e1f1g1h1i1", 7, "j1"), turn(9, "b1", -7, "")];
    let third = LabelledGame { number: 2, turns, ..second.clone() };
    [first, second, third]
}

fn recipe(nodes: u64) -> Recipe {
    Recipe::default().with("--nodes", nodes)
}

fn parse(bytes: &[u8]) -> Result<Vec<LabelledGame>, BadGamesFile> {
    let mut games = Vec::new();
    GameFile::scan(bytes, |_, game| games.push(game)).map(|_| games)
}

fn write(path: &Path, games: &[LabelledGame]) -> GameWriter {
    let mut writer = GameWriter::open(path, &recipe(300), drop).unwrap();
    games.iter().for_each(|game| writer.write(game).unwrap());
    writer
}

#[test]
fn the_stored_samples_open_and_the_latest_is_what_we_write() {
    assert_eq!(parse(VERSION_1).unwrap(), sample_games()[..2]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let writer = write(&path, &sample_games());
    assert!(GameWriter::open(&path, &recipe(300), drop).is_err(), "a second writer is refused");
    drop(writer);
    assert_eq!(std::fs::read(path).unwrap(), VERSION_2);
    assert_eq!(parse(VERSION_2).unwrap(), sample_games());
}

#[test]
fn a_file_of_version_1_is_added_to_and_then_keeps_to_its_recipe() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    std::fs::write(&path, VERSION_1).unwrap();
    assert!(!write(&path, &[]).has_recipe);
    assert_eq!(std::fs::read(&path).unwrap(), VERSION_1);
    write(&path, &sample_games()[2..]);
    let bytes = std::fs::read(&path).unwrap();
    assert_eq!(parse(&bytes).unwrap(), sample_games());

    let refusal = GameWriter::open(&path, &recipe(301), drop).err().unwrap().to_string();
    assert!(refusal.contains("--nodes was 300 and is now 301"), "{refusal}");
    assert_eq!(std::fs::read(&path).unwrap(), bytes);
}

#[test]
fn lines_of_any_length_come_back_as_they_were_written() {
    let (mut rng, size) = (Rng::with_seed(1), Size::new(26, 26).unwrap());
    let (mut lines, mut turns) = (vec![Vec::new()], Vec::new());
    for _ in 0..50 {
        let last = lines.last().unwrap();
        let mut line: Vec<Point> = last[..rng.usize(..=last.len())].to_vec();
        let mut free: Vec<_> = size.points().filter(|point| !line.contains(point)).collect();
        rng.shuffle(&mut free);
        line.extend(&free[..rng.usize(1..150)]);
        turns.push(LabelledTurn::between(last, &line, PositionLabel::default()));
        lines.push(line);
    }
    let game = LabelledGame { size, opening: Vec::new(), turns, ..sample_games()[1].clone() };
    let read = codec::decode_game(&codec::encode_game(&game)).unwrap();
    assert_eq!(read, game);
    read.visit(|number, line, _| assert_eq!(line, lines[number + 1]));
}

#[test]
fn a_torn_end_costs_only_the_torn_game() {
    let counts: Vec<_> =
        (0..=VERSION_2.len()).map(|length| parse(&VERSION_2[..length]).unwrap().len()).collect();
    assert!(counts.is_sorted());
    assert_eq!(counts[VERSION_2.len() - 1..], [2, 3]);
}

/// Windows lets nobody else write to a locked file.
#[cfg(unix)]
#[test]
fn a_game_takes_the_place_of_one_that_a_failed_write_has_torn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let mut writer = write(&path, &sample_games()[..2]);
    let torn = [std::fs::read(&path).unwrap(), vec![7; 200]].concat();
    std::fs::write(&path, torn).unwrap();
    writer.write(&sample_games()[2]).unwrap();
    assert_eq!(std::fs::read(path).unwrap(), VERSION_2);
}

#[test]
fn any_changed_byte_is_noticed() {
    for at in 0..VERSION_2.len() {
        let mut bytes = VERSION_2.to_vec();
        bytes[at] ^= 0x10;
        let fault = parse(&bytes).unwrap_err();
        assert!(
            matches!(
                (at, &fault),
                (..8, BadGamesFile::Foreign)
                    | (8..10, BadGamesFile::Version(_))
                    | (10.., BadGamesFile::Damaged(_))
            ),
            "{at}: {fault}"
        );
    }
}
