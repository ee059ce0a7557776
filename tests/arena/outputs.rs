//! An output that cannot be written is refused before the work, and destroys no other kind of file.

use std::fs;

use crate::{Scratch, assert_refused, output};

const WEIGHTS: &[u8] = b"WUZIWGTS\x02\0\0\0";
const USUAL: &str = "--size 7 --openings book.txt --turn 20s --games 2";

#[test]
fn openings_refuse_a_bad_output_before_they_search() {
    let scratch = Scratch::new();
    scratch.write("net", WEIGHTS);
    for (path, cause) in [("net", "it holds weights"), ("no/book.txt", "cannot write no/book.txt")]
    {
        assert_refused(scratch.wuzi(&format!("openings --count 1000000 -o {path}")), cause);
    }
    assert_eq!(fs::read(scratch.path("net")).unwrap(), WEIGHTS);
    output(scratch.wuzi("openings --count 1 --nodes 10 -o book.txt"));
    assert_eq!(scratch.read("book.txt").lines().count(), 1);
}

#[test]
fn a_report_replaces_only_a_page() {
    let scratch = Scratch::new();
    for dir in ["one", "two"] {
        output(scratch.versus(&["", ""], &format!("{USUAL} --out {dir}")));
    }
    assert_refused(scratch.wuzi("report one --html two/games.jsonl"), "part of a match");
    assert_refused(scratch.wuzi("report one --html book.txt"), "a list of games or openings");
    assert_refused(scratch.wuzi("report one --html no/page.html"), "cannot write");
    assert_eq!(scratch.games("two").len(), 2);
    for dirs in ["one", "two"] {
        output(scratch.wuzi(&format!("report {dirs} --html page")));
    }
}

#[test]
fn a_match_refuses_bad_folders_before_its_first_move() {
    let scratch = Scratch::new();
    let files = ["net", "taken/match.json", "taken/engine-1.log"];
    fs::create_dir(scratch.path("taken")).unwrap();
    files.into_iter().for_each(|file| scratch.write(file, WEIGHTS));
    for option in ["--out", "--log"] {
        for path in ["net", "net/below", "taken"] {
            let options = format!("{USUAL} {option} {path}");
            assert_refused(scratch.versus(&["diary=moved", ""], &options), path);
        }
    }
    assert!(!scratch.path("moved").exists());
    assert!(files.iter().all(|file| fs::read(scratch.path(file)).unwrap() == WEIGHTS));
}
