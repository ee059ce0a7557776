//! Yixin-Board, the original and its fork.

use std::collections::BTreeSet;

use wuzi::game::{Point, Rule};

use crate::support::*;
use crate::swap2::assert_balanced;

const SETTINGS: &str = "INFO max_node 20000 | INFO timeout_match 100000000 | \
    INFO time_left 100000000 | INFO timeout_turn 2000000 | INFO max_depth 225 | \
    INFO time_increment 0 | INFO caution_factor 1 | INFO thread_num 1 | INFO hash_size 16384 | \
    INFO pondering 0 | INFO vcthread 0 | INFO rule 0 | info usedatabase 1";

fn launch(detail: u8, start: &str) -> Brain {
    let mut brain = Brain::new(&[]);
    brain.send(&format!("info show_detail {detail} | yxshowinfo | {start} | {SETTINGS}"));
    let (messages, reply) = brain.messages_and_reply();
    assert_eq!(messages, ["MESSAGE INFO MAX_THREAD_NUM 256", "MESSAGE INFO MAX_HASH_SIZE 24"]);
    assert_eq!(reply, "OK");
    brain
}

fn original() -> Brain {
    launch(1, "START 15 15")
}

fn fork() -> Brain {
    launch(3, "START 15")
}

/// The messages and the reply of a request about `pos`.
fn study(brain: &mut Brain, pos: &str, request: &str) -> (Vec<String>, String) {
    assert_eq!(brain.ask(&format!("start 15 | {}", yxboard(pos))), "OK");
    brain.send(request);
    brain.messages_and_reply()
}

fn after<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

#[test]
fn both_play_a_game_among_database_queries() {
    for mut brain in [original(), fork()] {
        let mut game = game(Rule::Freestyle, "h8");
        assert_eq!(brain.ask("INFO time_left 99999000 | yxhashclear | start 15"), "OK");
        game.play(brain.ask_move(&board("h8").to_lowercase())).unwrap();
        let query = "yxquerydatabaseallt | 7,7 | done | INFO time_left 99990000";
        play_on(&mut brain, &mut game, query, 4);
        brain.end();
    }
}

#[test]
fn the_original_sees_realtime_messages_and_nothing_it_would_take_for_a_move() {
    let (messages, reply) = study(&mut original(), QUIET, "yxnbest 3");
    assert!(messages.iter().all(|line| line.starts_with("MESSAGE ")));
    for kind in ["POS ", "DONE ", "REFRESH", "VAL ", "PV "] {
        assert!(!after(&messages, &format!("MESSAGE REALTIME {kind}")).is_empty(), "{kind}");
    }
    assert_eq!(after(&messages, "MESSAGE REALTIME BEST ").last(), Some(&&*reply));
    assert!(messages.last().unwrap().starts_with("MESSAGE (3) "));
}

#[test]
fn the_fork_sees_each_line() {
    let (messages, reply) = study(&mut fork(), QUIET, "info nbestsym 0 | yxnbest 3");
    let infos = after(&messages, "INFO ");
    let mut firsts = Vec::new();
    for (index, lines) in infos[infos.len() - 21..].chunks(7).enumerate() {
        assert_eq!([lines[0], lines[1], lines[6]], [&format!("PV {index}"), "NUMPV 3", "PV DONE"]);
        assert!(count(lines[2], "DEPTH") > 1 && field(lines[3], "EVAL").parse::<i32>().is_ok());
        assert!((0.0..=1.0).contains(&field(lines[4], "WINRATE").parse::<f64>().unwrap()));
        firsts.push(field(lines[5], "BESTLINE"));
    }
    assert_eq!(firsts[0], reply);
    assert_eq!(BTreeSet::from_iter(firsts).len(), 3);
}

#[test]
fn even_an_instant_move_is_shown_to_the_fork() {
    let (messages, reply) = study(&mut fork(), "h8h9i8i9j8j9k8k9", "begin");
    assert_eq!(after(&messages, "MESSAGE REALTIME BEST ").last(), Some(&&*reply));
    assert_eq!(after(&messages, "INFO EVAL ").last(), Some(&"+M1"));
}

#[test]
fn lines_are_spelt_as_the_board_is_labelled() {
    // Row 0 of 15 is labelled 15, and column 4 is e.
    let four = "board | 0,0,1 | 0,1,1 | 0,2,1 | 0,3,1 | done";
    let (messages, reply) = study(&mut original(), "", four);
    assert_eq!((field(messages.last().unwrap(), "line"), &*reply), ("e15", "0,4"));

    // The original gives columns first in START, and rows first everywhere else.
    let mut brain = launch(1, "START 20 10");
    brain.send("board | 9,16,1 | 9,17,1 | 9,18,1 | 9,19,1 | done");
    let (messages, reply) = brain.messages_and_reply();
    assert_eq!((field(messages.last().unwrap(), "line"), &*reply), ("p1", "9,15"));
}

#[test]
fn rule_two_is_renju_and_the_users_move_follows_the_forbidden_points() {
    let (mut brain, pos) = (fork(), "h8h9i7i9h10i6i11i12");
    assert_eq!(study(&mut brain, pos, "yxshowforbid").1, "FORBID .");
    assert_eq!(study(&mut brain, pos, "INFO rule 2 | yxshowforbid").1, "FORBID 0608.");
    // The user is Black, and was sent as "own". White's four is then the engine's to finish.
    study(&mut brain, "h8a1k8b1h12c1k12d1", "yxshowforbid");
    assert_eq!(brain.ask("turn 14,14"), "4,0");
}

#[test]
fn searchdefend_finds_the_defences_and_marks_the_rest() {
    let (messages, reply) = study(&mut fork(), "h8a1i8o1j8", "yxsearchdefend");
    let defences = points("g8k8");
    assert!(defences.contains(&point(&reply)));
    let lost: Vec<Point> =
        after(&messages, "MESSAGE REALTIME LOSE ").into_iter().map(point).collect();
    assert!(lost.len() > 10 && !lost.iter().any(|point| defences.contains(point)), "{lost:?}");
    let lines = after(&messages, "INFO BESTLINE ");
    assert!(defences.iter().all(|&at| lines.iter().any(|line| line.starts_with(&xy(at)))));
}

#[test]
fn blocked_points_outlast_start_and_board_until_undone_or_reset() {
    let mut brain = original();
    let mut answer = |before: &str| {
        assert_eq!(brain.ask(&format!("{before} | start 15")), "OK");
        brain.ask(&board("h8a1i8c1j8e1k8g1"))
    };
    assert_eq!(answer("yxblock | 6,7 | done"), "11,7");
    assert!(!["6,7", "11,7"].contains(&&*answer("yxblock | 11,7 | done")));
    assert_eq!(answer("yxblockundo | 6,7 | done"), "6,7");
    assert_eq!(answer("yxblockreset | yxblock | 6,7 | done"), "11,7");
}

#[test]
fn one_or_two_stones_balance_a_position() {
    let mut brain = fork();
    for (pos, request, stones) in [("h8i9", "yxbalanceone 0", 1), ("h8", "yxbalancetwo 0", 2)] {
        let added: Vec<Point> = study(&mut brain, pos, request).1.split(' ').map(point).collect();
        assert_eq!(added.len(), stones);
        assert_balanced(&[points(pos), added].concat());
    }
}

#[test]
fn the_original_gets_two_stones_on_two_lines() {
    let mut brain = original();
    let first = study(&mut brain, "h8", "yxbalancetwo 0").1;
    assert_balanced(&[points("h8")[0], point(&first), point(&brain.line())]);
    brain.end();
}

#[test]
fn the_score_to_balance_at_is_the_movers() {
    let mut brain = fork();
    for name in ["yxbalanceone", "yxbalancetwo"] {
        let [low, high] = [-100, 100].map(|target| {
            let (messages, _) = study(&mut brain, "h8i9", &format!("{name} {target}"));
            field(messages.last().unwrap(), "score").parse::<i32>().unwrap()
        });
        assert!(low < -30 && high > 30, "{name}: {low} and {high}");
    }
}

#[test]
fn database_blocks_are_swallowed_in_silence() {
    let script = "yxquerydatabaseall | 7,7 | done | yxdeletedatabaseall nonwl | done | \
        yxedittvddatabase 1 87 0 0 | 7,7 | done | \
        yxedittextdatabase \"two | end | \\\"lines | done | here\"7,7 | done";
    assert_eq!(output(SHORT, &format!("{script} | start 15")), ["OK"]);
}

#[test]
fn each_unsupported_command_gets_one_message() {
    for command in [
        "yxdraw",
        "yxforbid add 7 7 0",
        "yxhashdump | begin",
        "yxblockpath | 7,7 | 8,8 | done",
        "yxsoosorvstep5 3 | 7,7 | done",
    ] {
        let name = command.split(' ').next().unwrap().to_uppercase();
        let output = output(SHORT, &format!("{command} | start 15"));
        assert_eq!(output, [&format!("MESSAGE {name} is not supported"), "OK"]);
    }
}
