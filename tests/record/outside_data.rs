//! Real tournament games, editors' files and opening books.

use std::fs;
use std::path::{Path, PathBuf};

use wuzi::game::{Colour, GameTree, Outcome, Rule, Size};
use wuzi::record::{self, Format, GameResult, ReadOptions, Record};

use crate::{pos, saved_forms};

fn data(part: &str) -> PathBuf {
    Path::new(&std::env::var_os("WUZI_DATA").expect("WUZI_DATA is set")).join(part)
}

/// The tree without the wording of the result, which writing adds where the board shows one.
fn lines(record: &Record) -> GameTree {
    let mut record = record.clone();
    record.set_result(None, "");
    record.tree
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "reads the data folder named by WUZI_DATA"]
fn psq_games_replay_to_what_the_index_says() {
    let index = record::read_text(&data("games/INDEX.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = index.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() >= 26);
    for row in rows {
        let [file, rule, size, winner, how, moves, opening] = row[..] else { panic!("{row:?}") };
        let record =
            &record::read(&data("games").join(file), ReadOptions::default()).unwrap().records[0];
        let winner = if winner == "black" { Colour::Black } else { Colour::White };
        assert_eq!(record.tree.rule().name(), rule, "{file}");
        assert_eq!(record.tree.size().to_string(), size, "{file}");
        assert_eq!(record.result, Some(GameResult::Win(winner)), "{file}");
        assert_eq!(matches!(record.game().outcome(), Some(Outcome::Five(..))), how == "five");
        assert_eq!(record.game().moves().len().to_string(), moves, "{file}");
        assert_eq!(record.opening_length().to_string(), opening, "{file}");
    }
}

#[test]
#[ignore = "reads the data folder named by WUZI_DATA"]
fn every_game_reads_however_it_is_saved_and_survives_sgf() {
    let files = [files_under(&data("games/psq")), files_under(&data("games/sgf"))].concat();
    assert!(files.len() >= 33);
    for file in files {
        let records = record::read(&file, ReadOptions::default()).unwrap().records;
        assert!(records.iter().all(|record| !record.moves().is_empty()), "{file:?}");
        for bytes in saved_forms(&record::read_text(&file).unwrap()) {
            assert!(
                record::parse(bytes, ReadOptions::default()).unwrap().records == records,
                "{file:?}"
            );
        }
        let sgf = record::write(&records, Format::Sgf).text().into_owned();
        let back = record::parse(sgf, ReadOptions::default()).unwrap().records;
        assert_eq!(back.len(), records.len());
        for (back, record) in back.iter().zip(&records) {
            assert!(lines(back) == lines(record), "{file:?}: {}", pos(back));
            assert_eq!(back.title(), record.title());
        }
    }
}

#[test]
#[ignore = "reads the data folder named by WUZI_DATA"]
fn every_opening_list_loads_however_it_is_saved_or_typed() {
    let files = files_under(&data("openings"));
    assert!(files.len() >= 11);
    for file in files {
        let name = file.file_name().unwrap().to_str().unwrap();
        let (rule, rest) = name.split_at(name.find(char::is_numeric).unwrap());
        let (rule, size): (Rule, Size) = (rule.parse().unwrap(), rest[..2].parse().unwrap());
        let games = record::read_openings(&file, rule, size).unwrap();
        let text = record::read_text(&file).unwrap();
        assert_eq!(games.len(), text.lines().count(), "{name}");
        let retyped = [text.to_uppercase(), text.replace(' ', ""), text.replace('h', " _h")];
        for bytes in saved_forms(&text).into_iter().chain(retyped.map(String::into_bytes)) {
            let text = record::decode(&bytes).unwrap();
            assert!(record::parse_openings(&text, rule, size).unwrap() == games, "{name}");
        }
    }
}
