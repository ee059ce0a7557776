//! `pbrain-wuzi play`, with scripts.

#[cfg(unix)]
#[path = "../support/examples.rs"]
mod examples;

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::{TempDir, tempdir};
use wuzi::game::Colour;
use wuzi::record::{self, GameResult, ReadOptions, Record};

struct PlayedScript {
    out: String,
    errors: String,
    succeeded: bool,
}

impl PlayedScript {
    fn moves(&self) -> Vec<&str> {
        let line = self.out.lines().rev().find_map(|line| line.strip_prefix("Moves: "));
        line.unwrap_or_default().split_whitespace().collect()
    }

    fn result(&self) -> &str {
        self.out.lines().last().unwrap()
    }
}

fn command(folder: &TempDir, options: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-wuzi"));
    command.args("play --seed 1 --nodes 1000".split(' ')).args(options.split_whitespace());
    command.current_dir(folder).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

fn run(command: &mut Command, script: &str) -> PlayedScript {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let done = child.wait_with_output().unwrap();
    let [out, errors] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    PlayedScript { out, errors, succeeded: done.status.success() }
}

fn play(options: &str, script: &str) -> PlayedScript {
    run(&mut command(&tempdir().unwrap(), options), script)
}

fn saved(folder: &TempDir, name: &str) -> Record {
    record::read(&folder.path().join(name), ReadOptions::default()).unwrap().records.remove(0)
}

#[test]
fn a_script_is_played_and_the_winner_named() {
    let game = play("--level max", "a1\no1\na15\no15\nc1\nm1\nc15\nm15\na3\no3\na13\no13\n");
    assert_eq!(game.result(), "White wins");
    assert!(game.succeeded && !game.out.contains('\x1b'));
    assert!(game.errors.contains("the game is over before o13"));
}

#[test]
fn every_side_can_be_a_person_or_the_engine() {
    let both = play("--colour both", "h8 a1 i8 a2 j8 a3 k8 a4\nl8");
    assert_eq!((both.moves().len(), both.result()), (9, "Black wins"));
    assert_eq!(play("--colour white --size 9", "").moves(), ["e5"]);
    let neither = play("--colour neither --size 7x5 --rule caro", "");
    assert!(neither.moves().len() >= 9 && !neither.result().starts_with("Unfinished"));
    assert_eq!(play("", "go").result(), "Unfinished: White to move");
    assert_eq!(play("--colour both", "pass\npass").result(), "Draw");
}

#[test]
fn undo_goes_back_to_the_players_own_turn() {
    assert_eq!(play("", "h8\na1\nundo").moves(), play("", "h8").moves());
    let nothing = play("--colour white", "undo");
    assert_eq!(nothing.moves(), ["h8"]);
    assert!(nothing.errors.contains("no move to take back"));
    let after_win = play("h8a1i8a3j8a5k8a7", "l8\nundo");
    assert_eq!((after_win.moves().len(), after_win.result()), (8, "Unfinished: Black to move"));
    assert_eq!(play("", "h8\nresign\nundo").moves().len(), 2);
    assert!(play("", "h8\nnew").result().ends_with("Black to move"));
}

#[test]
fn a_hint_is_at_full_strength_and_plays_nothing() {
    let game = play("h8g8i8a3j8a5k8a7 --level 1", "hint");
    assert!(game.out.contains("Hint 1: l8 (100% for Black, makes a five)"), "{}", game.out);
    assert_eq!(game.moves().len(), 8);
}

#[test]
fn an_illegal_move_is_passed_over_and_a_bad_line_fails_the_script() {
    let game = play("h8a1i8a3j9a5j10a7 --rule renju --colour both", "j8\nh8\nz20\n# note\nb2");
    for cause in ["j8 is forbidden: double three", "h8 is taken", "z20 is off the board"] {
        assert!(game.errors.contains(cause), "{}", game.errors);
    }
    assert!(game.succeeded && game.moves().ends_with(&["a7", "b2"]));
    let game = play("", "dance\nlevel 12\nh8\nquit\na1");
    assert!(game.errors.contains("\"dance\"") && game.errors.contains("unknown level"));
    assert!(!game.succeeded && game.moves().len() == 2);
}

#[test]
fn a_saved_game_has_its_rule_players_and_result() {
    let folder = tempdir().unwrap();
    let script = "h8\nresign\nsave my game.sgf\nsave game.psq";
    let game = run(&mut command(&folder, "--rule renju --size 19 --level 2"), script);
    assert_eq!(game.result(), "White wins by resignation");
    let record = saved(&folder, "my game.sgf");
    assert_eq!(record.players, ["Player", "Wuzi level 2"]);
    assert_eq!(record.result, Some(GameResult::Win(Colour::White)));
    assert_eq!(record.setting(), "renju 19x19");
    assert_eq!(saved(&folder, "game.psq").moves(), record.moves());
}

#[test]
fn a_file_is_played_on_and_nothing_of_it_is_lost() {
    let folder = tempdir().unwrap();
    let original = "(;SZ[15];B[hh]C[mine](;W[ih])(;W[ig]))(;B[aa])";
    fs::write(folder.path().join("old.sgf"), original).unwrap();
    let script = "undo\na1\nsave old.sgf\nsave! old.sgf\nsave new.sgf";
    let game = run(&mut command(&folder, "old.sgf --colour both"), script);
    assert!(!game.succeeded && game.errors.contains("is the input"));
    assert_eq!(fs::read_to_string(folder.path().join("old.sgf")).unwrap(), original);
    let record = saved(&folder, "new.sgf");
    let h8 = record.game_nodes()[1];
    assert_eq!(record.tree.annotation(h8).comment, "mine");
    assert_eq!(record.tree.children(h8).count(), 3);
    assert_eq!(record.moves()[1].to_string(), "a1");
}

#[test]
fn another_game_is_replaced_only_on_request() {
    let folder = tempdir().unwrap();
    let play = |script| run(&mut command(&folder, "--colour both"), script);
    assert!(play("a1\nsave game.sgf\nb1\nsave ./game.sgf").succeeded);
    let later = play("c1\nsave game.sgf");
    assert!(!later.succeeded && later.errors.contains("save! game.sgf"));
    assert_eq!(saved(&folder, "game.sgf").moves().len(), 2);
    assert!(!play("c1\nsave! game.sgf\nnew\nsave game.sgf").succeeded);
    assert_eq!(saved(&folder, "game.sgf").moves(), ["c1".parse().unwrap()]);
}

#[test]
fn a_game_is_taken_up_and_saved_under_its_own_name() {
    let folder = tempdir().unwrap();
    let play = |options, script| run(&mut command(&folder, options), script);
    assert!(play("--rule renju", "a1\nsave game.sgf").succeeded);
    assert!(play("game.sgf", "o15\nresign\nsave game.sgf").succeeded);
    let ended = play("game.sgf", "undo\nsave game.sgf");
    assert!(ended.out.contains("had ended") && ended.out.contains("(resignation)"));
    assert!(ended.errors.contains("is the input"));
    assert_eq!(saved(&folder, "game.sgf").moves().len(), 4);
    assert!(play("a1b1c1d1", "save long.sgf").succeeded);
    assert!(play("long.sgf --move 2", "save long.sgf").errors.contains("is the input"));
}

#[test]
fn a_format_that_cannot_hold_the_game_says_so() {
    let folder = tempdir().unwrap();
    let game = run(&mut command(&folder, "--rule caro --size 9"), "e5\nsave a.pos\nsave a.lib");
    for cause in ["pos cannot hold the rule", "pos cannot hold the size", "error: lib cannot"] {
        assert!(game.errors.contains(cause), "{}", game.errors);
    }
    assert!(!folder.path().join("a.lib").exists());
}

#[test]
fn a_script_may_have_comments_and_undo_several_turns() {
    let folder = tempdir().unwrap();
    let script = "h8 #centre\na1 b1\nmoves\nundo 2 # both\nsave game #2.sgf # keep";
    let game = run(&mut command(&folder, "--colour both"), script);
    assert!(game.succeeded && game.out.contains("Moves: h8 a1 b1\n"), "{}", game.errors);
    assert_eq!(saved(&folder, "game #2.sgf").moves().len(), 1);
    assert!(play("", "help").out.lines().all(|line| line.len() < 80));
}

#[test]
fn rows_from_the_bottom_change_only_the_names() {
    let (top, bottom) = (play("", "c2\nhint"), play("--rows bottom", "c14\nc14\nhint"));
    let mirror = |name: &str| format!("{}{}", &name[..1], 16 - name[1..].parse::<u8>().unwrap());
    assert_eq!(bottom.moves(), ["c14", &mirror(top.moves()[1])]);
    let hint = top.out.split("Hint 1: ").nth(1).unwrap().split(' ').next().unwrap();
    assert!(bottom.out.contains(&format!("Hint 1: {} ", mirror(hint))));
    assert!(bottom.errors.contains("c14 is taken") && bottom.out.contains("\n14  .  .  X"));
}

#[test]
fn the_board_is_coloured_where_colour_is_wanted() {
    let mut command = command(&tempdir().unwrap(), "--size 5 --colour both");
    let game = run(command.current_dir(".").env("CLICOLOR_FORCE", "1").env("LANG", "C"), "a1 b1");
    let first_row = game.out.lines().find(|line| line.starts_with(" 1 ")).unwrap();
    assert!(first_row.contains("\x1b[38;5;16m") && first_row.contains("\x1b[38;5;231m"));
}

#[cfg(unix)]
#[test]
fn the_examples_of_the_manual_run() {
    for page in ["README.md", "docs/terminal.md"] {
        for (printed, shown) in examples::run_examples(page, "pbrain-wuzi play") {
            match shown {
                Some(shown) => assert_eq!(printed, shown),
                None => assert!(printed.contains(" (Black) - "), "{printed}"),
            }
        }
    }
}
