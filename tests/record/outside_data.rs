//! Real tournament games, editors' files and opening books.

use std::fs;
use std::path::{Path, PathBuf};

use wuzi::game::{Colour, GameTree, NodeId, Outcome, Rule, Size};
use wuzi::record::{self, Format, GameResult, ReadOptions, Record, RecordFile};

use crate::{pos, saved_forms, through};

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

fn games_of(file: &str) -> Vec<Record> {
    record::read(&data("files").join(file), ReadOptions::default()).unwrap().records
}

/// The nodes without the root, the comments, the labels and the depth.
fn counts(tree: &GameTree) -> [usize; 4] {
    let said = || tree.nodes().map(|node| tree.annotation(node));
    let leaves = tree.nodes().filter(|&node| tree.first_child(node).is_none());
    [
        tree.nodes().count() - 1,
        said().filter(|said| !said.comment.is_empty()).count(),
        said().map(|said| said.labels.len()).sum(),
        leaves.map(|leaf| tree.path_to(leaf).len() - 1).max().unwrap(),
    ]
}

#[test]
#[ignore = "reads the data folder named by WUZI_DATA"]
fn libraries_have_their_counts_and_survive_sgf_node_for_node() {
    for (name, expected, first_branch) in [
        ("one_move", [1, 0, 0, 1], "h8"),
        ("lib_comment", [2, 2, 0, 2], "h8g9"),
        ("lib_3_is_pass", [4, 1, 0, 4], "h8i7passk8"),
        ("pos_4th_is_a_pass", [5, 1, 0, 5], "h8i8g8passj8"),
        ("lib_documented", [13, 2, 0, 7], "h8f7h6h7g7i9"),
        ("two_first_moves", [14, 8, 0, 6], "h8i8o8k9j8"),
        ("lib_4_in_corner", [17, 0, 0, 16], "a1b1c1d1"),
        ("nocomments", [21, 0, 0, 11], "h8h7f7i5h6i8"),
        ("111127", [1_793, 0, 1_666, 37], "h8i7h9h7g7i9"),
        ("I7", [2_076, 93, 0, 37], "h8i7i9g6g7"),
        ("Allrenjuopenings", [39_884, 953, 0, 74], "h8h7h6h5i6"),
        ("110219", [409_379, 0, 409_236, 46], "h8h7h9i7i9g7"),
        ("D4-2", [1_371_455, 0, 0, 53], "h8h7i7i8g9j6"),
    ] {
        let file = record::read(&data(&format!("files/lib/{name}.lib")), ReadOptions::default());
        let (library, warnings) = file.map(|mut it| (it.records.remove(0), it.warnings)).unwrap();
        assert_eq!((counts(&library.tree), warnings), (expected, Vec::new()), "{name}");
        assert!(pos(&library).starts_with(first_branch), "{name}");
        assert!(through(Format::Lib, &through(Format::Sgf, &library)) == library, "{name}");
    }
}

#[test]
#[ignore = "reads the data folder named by WUZI_DATA"]
fn collections_have_their_counts() {
    assert_eq!(
        RecordFile::open(&data("files/sgf/iwzq_5581_games.sgf"), <_>::default()).unwrap().count(),
        5_581
    );
    assert!(games_of("sgf/iwzq_5581_games.sgf").len() >= 5_570);
    let lengths = |file| games_of(file).iter().map(|game| game.moves().len()).collect::<Vec<_>>();
    assert_eq!(lengths("rif/invented.rif"), [7, 3, 0]);
    assert_eq!(lengths("bdt/nocomments.bdt"), [10, 9, 1, 8]);
    assert_eq!(pos(&games_of("pos/test.pos")[0]), "h8h7h9h10i8g8f9i9g10f11");
    assert_eq!(pos(&games_of("pos/4th_is_a_pass.pos")[0]), "h8i8g8passj8");
    let standard = ReadOptions { rule: Some(Rule::Standard), ..ReadOptions::default() };
    let list = record::read(&data("files/list/standard_games.txt"), standard).unwrap();
    assert_eq!(list.records.len(), 91);
}

#[test]
#[ignore = "reads the data folder named by WUZI_DATA"]
fn playoks_results_go_to_whoever_made_the_five() {
    let games = games_of("playok/266_games.txt");
    assert_eq!(games.len(), 266);
    let fives: Vec<_> = games.iter().filter(|game| game.game().outcome().is_some()).collect();
    assert!(fives.len() > 240);
    assert!(fives.iter().all(|game| game.result == game.game().outcome().map(GameResult::from)));
}

#[test]
#[ignore = "reads the data folder named by WUZI_DATA"]
fn gbk_is_read_whatever_it_is_said_to_be() {
    let tree = games_of("sgf/gbk_said_to_be_utf8.sgf").remove(0).tree;
    let labels = tree.nodes().flat_map(|node| &tree.annotation(node).labels);
    assert_eq!(labels.map(|(_, text)| &**text).collect::<Vec<_>>(), ["天元", "直", "丘"]);
    for (file, words) in
        [("sgf/gbk_declared.sgf", "5手标记"), ("lib/Allrenjuopenings.lib", "欢迎使用")]
    {
        let tree = games_of(file).remove(0).tree;
        let first_move = tree.first_child(NodeId::ROOT).unwrap();
        assert!(tree.annotation(first_move).comment.contains(words), "{file}");
    }
}
