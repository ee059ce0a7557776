//! `convert`, run as people run it.

use serde_json::Value;
use wuzi::game::Rule;
use wuzi::record::{self, ReadOptions};

use crate::folder::Folder;
use crate::{first, pos};

#[test]
fn a_warning_goes_to_standard_error_and_the_game_is_still_written() {
    let folder = Folder::with("a.sgf", "(;B[hh](;W[ii])(;W[jj]))");
    let (succeeded, out, err) = folder.run("convert a.sgf --to pos");
    assert_eq!((succeeded, out.as_str()), (true, "h8i9\n"));
    assert!(err.starts_with("warning: pos cannot hold variations"), "{err}");
}

#[test]
fn the_outputs_extension_gives_the_format() {
    let folder = Folder::with("b.psq", "old");
    assert!(folder.run("convert H8_i9 --size 20 -o b.psq").0);
    assert_eq!(folder.read("b.psq"), "Piskvorky 20x20, 11:11, 0\n8,8,0\n9,9,0\n-1\n");
}

#[test]
fn a_game_and_a_move_can_be_picked() {
    let folder = Folder::with("a.txt", "h8\na1b2c3\n");
    assert_eq!(folder.run("convert a.txt --game 2 --move 2 --to pos").1, "a1b2\n");
    assert_eq!(folder.run("convert a.txt --game 3").2, "error: no game 3: the last is 2\n");
    assert_eq!(folder.run("convert a.txt --move 4").2, "error: no move 4: the last is 3\n");
}

#[test]
fn a_move_limit_cuts_every_line_from_its_last_set_up() {
    let tree = "(;RE[B+R];B[aa](;W[bb](;B[cc])(;B[dd];W[ee]))(;W[ff];B[gg];W[hh];B[ii])\
                (;W[jj];B[kk];AB[ll]PL[W];W[mm];B[nn];W[oo]))";
    let folder = Folder::with("a.sgf", tree);
    let cut = folder.run("convert a.sgf --move 2 --to sgf").1;
    let kept = "(;B[aa](;W[bb])(;W[ff])(;W[jj];B[kk];AB[ll]PL[W];W[mm];B[nn]))";
    assert_eq!(first(&cut), first(kept), "{cut}");
    assert!(folder.run("convert a.sgf --move 5 --to sgf").1.contains("RE[B+R]"));
    assert_eq!(
        folder.run("convert a.sgf --move 6 --to sgf").2,
        "error: no move 6: the last is 5\n"
    );
}

#[test]
fn studying_one_branch_of_a_library_says_so() {
    let folder = Folder::with("a.sgf", "(;RL[library];B[hh](;W[hg])(;W[ig]))");
    assert!(folder.run("solve a.sgf --nodes 20").2.contains("the library's first branch"));
    assert_eq!(folder.run("solve a.sgf --move 1 i7 --nodes 20").2, "");
}

#[test]
fn a_slip_on_the_command_line_is_named_for_what_it_is() {
    let folder = Folder::with("unused", "");
    for (words, message) in [
        ("c3c3", "error: c3c3: move 2: c3 is taken"),
        ("games", "error: games is neither a file nor a game"),
        ("c3 --game 0", "games are numbered from 1"),
        ("c3 --to rif", "no format \"rif\" can be written"),
    ] {
        let err = folder.run(&format!("convert {words}")).2;
        assert!(err.contains(message), "{err}");
    }
}

#[test]
fn the_games_that_one_player_lost_can_be_picked() {
    let games = "(;PB[a]PW[b]RE[B+1];B[aa])(;PB[b]PW[a]RE[B+1];B[bb])(;PB[a]PW[b]RE[0];B[cc])";
    let folder = Folder::with("a.sgf", games);
    assert_eq!(folder.run("convert a.sgf --lost-by a --to pos").1, "b2\n");
    assert!(folder.run("convert a.sgf --lost-by c").2.contains("no game was lost by"));
}

#[test]
fn a_failure_names_file_line_and_cause_and_touches_nothing() {
    let folder = Folder::with("a.txt", "# book\nh8h8\n");
    let (succeeded, _, err) = folder.run("convert a.txt -o b.sgf");
    assert!(!succeeded && !folder.has("b.sgf"));
    assert_eq!(err, "error: a.txt: line 2: move 2: h8 is taken (rule freestyle)\n");
    assert!(folder.run("convert missing.sgf").2.starts_with("error: missing.sgf: "));
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = Folder::with("a.sgf", "(;B[hh]C[kept])");
    assert!(!folder.run("convert a.sgf --to pos -o ./a.sgf").0);
    assert_eq!(folder.read("a.sgf"), "(;B[hh]C[kept])");
}

#[test]
fn text_that_only_quotes_a_game_is_replaced_by_sgf_only_under_that_name() {
    for (name, text, is_replaced) in [
        ("a.py", "game = '(;B[hh])'", false),
        ("notes", "(draft) openings to learn", false),
        ("a.sgf", "From a forum: (;B[hh])", true),
        ("game", "\u{feff}(\r\n;B[hh])", true),
    ] {
        let folder = Folder::with(name, text);
        assert_eq!(folder.run(&format!("convert c3 --to sgf -o {name}")).0, is_replaced, "{text}");
        assert_eq!(folder.read(name) != text, is_replaced, "{text}");
    }
}

#[test]
fn a_match_folder_gives_its_games() {
    let folder = Folder::with("book.txt", "h8i9j8");
    let (succeeded, _, err) =
        folder.run("match --nodes 200 --games 2 --rule renju --openings book.txt --out results");
    assert!(succeeded, "{err}");
    let lines = folder.read("results/games.jsonl");
    let mut played: Vec<Value> = lines.lines().map(|l| serde_json::from_str(l).unwrap()).collect();
    played.sort_by_key(|game| game["game"].as_u64());

    let sgf = folder.run("convert results --to sgf").1;
    let records = record::parse(&sgf, ReadOptions::default()).unwrap().records;
    assert_eq!(records.len(), 2);
    for (record, game) in records.iter().zip(&played) {
        assert_eq!(game["moves"], pos(record));
        assert_eq!(game["black"], record.players[0]);
        assert_eq!(game["ending"], record.ending);
        assert_eq!((record.tree.rule(), record.opening_length()), (Rule::Renju, 3));
    }
    assert_eq!(folder.run("convert results/games.jsonl --to sgf").1, sgf);
    assert!(!folder.run("convert results --to pos -o results/games.jsonl").0);
    assert_eq!(folder.read("results/games.jsonl"), lines);
}

#[test]
fn an_assumption_never_becomes_a_fact_in_silence() {
    let folder = Folder::with("a.sgf", "(;SZ[9]RE[B+R];B[ee])");
    let (_, sgf, err) = folder.run("convert a.sgf --to sgf");
    assert!(!sgf.contains("RU[") && err.is_empty(), "{sgf}{err}");
    assert!(folder.run("convert a.sgf --to sgf --rule freestyle").1.contains("RU[0]"));
    for format in ["text", "svg"] {
        assert!(folder.run(&format!("convert a.sgf --to {format}")).1.contains("(rule assumed)"));
    }
    for format in ["psq", "script"] {
        let err = folder.run(&format!("convert a.sgf --to {format}")).2;
        assert!(err.contains("the rule freestyle, which was only assumed"), "{err}");
        assert_eq!(folder.run(&format!("convert a.sgf --to {format} --rule renju")).2, "");
    }
    assert!(folder.run("convert h8 --to sgf").2.contains("the size 15, which was only assumed"));
}
