//! What each manager really sends. Yixin-Board has a module of its own.

use std::thread::sleep;
use std::time::Duration;

use wuzi::game::{Game, Rule, Size};

use crate::support::*;

#[test]
fn piskvork() {
    let mut brain = Brain::new(SHORT).with_crlf();
    let mut game = Game::new(Rule::Freestyle, Size::square(20).unwrap());
    assert_eq!(brain.ask("START 20"), "OK");
    brain.send(
        "INFO max_memory 83886080 | INFO timeout_match 0 | INFO timeout_turn 5000 | \
         INFO game_type 0 | INFO rule 0 | INFO time_left 2147483647 | INFO folder C:\\Piskvork\\AI",
    );
    game.play(brain.ask_move("BEGIN")).unwrap();
    play_on(&mut brain, &mut game, "INFO evaluate 3,4 | INFO time_left 2147483647", 3);

    let before = game.clone();
    for _ in 0..4 {
        assert_eq!(
            brain.ask(&format!("TAKEBACK {}", xy(game.undo().unwrap().point().unwrap()))),
            "OK"
        );
    }
    play_on(&mut brain, &mut game, "INFO time_left 2147483647", 2);
    assert_eq!(game, before);

    assert_eq!(brain.ask("RESTART"), "OK");
    assert_eq!(brain.ask("BEGIN"), "10,10");
    assert_eq!(brain.ask("RECTSTART 26,5"), "OK");
    assert!(Size::new(26, 5).unwrap().contains(brain.ask_move("TURN 25,4")));
    brain.end();
}

#[test]
fn piskvork_says_move_now() {
    let mut brain = Brain::started(&[]).with_crlf();
    let mut game = game(Rule::Freestyle, QUIET);
    brain.send(&format!("INFO timeout_turn 3600000 | ABOUT | {}", board(QUIET)));
    brain.reply();
    sleep(Duration::from_millis(500));
    game.play(brain.ask_move("INFO timeout_turn 0")).unwrap();
    play_on(&mut brain, &mut game, "INFO timeout_turn 20", 1);
    brain.end();
}

#[test]
fn the_gomocup_judge() {
    for rule in Rule::ALL {
        let mut brain = Brain::new(SHORT).with_crlf();
        let mut game = game(rule, "");
        brain.send(&format!(
            "START 15 | INFO timeout_turn 30000 | INFO timeout_match 180000 | \
             INFO max_memory 367001600 | INFO game_type 3 | INFO rule {} | INFO folder C:/ai | \
             INFO time_left 180000 | BOARD | DONE",
            rule.code()
        ));
        assert_eq!(brain.line(), "OK");
        game.play(point(&brain.reply())).unwrap();
        play_on(&mut brain, &mut game, "INFO time_left 170000", 100);
        assert!(game.outcome().is_some());
        brain.end();
    }
}

#[test]
fn c_gomoku_cli() {
    let mut brain = Brain::new(&[]);
    brain.send("ABOUT");
    assert_eq!(brain.line(), format!("name=\"Wuzi\", version=\"{}\"", env!("CARGO_PKG_VERSION")));
    let games = [(); 2].map(|()| {
        brain.send("START 15");
        assert_eq!(brain.line(), "OK");
        brain.send(
            "INFO rule 4 | INFO timeout_match 0 | INFO max_depth 20 | INFO max_node 2000 | \
             INFO max_memory 367001600 | INFO thread_num 1 | INFO time_left 2147483647",
        );
        let mut game = game(Rule::Renju, QUIET);
        // As with -sendbyboard.
        for _ in 0..3 {
            game.play(brain.ask_move(&block("BOARD", &game.stones()))).unwrap();
        }
        play_on(&mut brain, &mut game, "INFO time_left 2147483647", 4);
        game
    });
    assert_eq!(games[0], games[1]);
    brain.end();
}

#[test]
fn qpiskvork() {
    // Its rule boxes combine freely.
    for code in 0..16 {
        let mut brain = Brain::new(SHORT).with_crlf();
        brain.send(&format!(
            "START 15 | ABOUT | INFO timeout_match 900000 | INFO timeout_turn 30000 | \
             INFO max_memory 1073741824 | INFO game_type 0 | INFO rule {code} | \
             INFO time_left 900000 | BOARD\n7,7,2\nDONE | END"
        ));
        let [ok, about, message, answer] = &brain.finish()[..] else { panic!("rule {code}") };
        assert!(ok == "OK" && about.starts_with("name="));
        // A message with a name in it would rename the player.
        assert!(message.starts_with("MESSAGE ") && !message.contains('='));
        assert_ne!(point(answer), Size::default().centre());
    }
}

/// It shows only the messages that come while it still waits for the move, and only in this form.
#[test]
fn pygomo_lib() {
    let mut brain = Brain::started(ENDLESS);
    brain.send(&board(QUIET));
    let message = brain.line();
    let words: Vec<&str> = message.split(' ').collect();
    let [
        "MESSAGE",
        "depth",
        depths,
        "ev",
        score,
        "n",
        nodes,
        "n/ms",
        speed,
        "tm",
        time,
        "pv",
        ref pv @ ..,
    ] = words[..]
    else {
        panic!("{message}")
    };
    let (depth, reach) = depths.split_once('-').unwrap();
    assert!(
        [depth, reach, score, nodes, speed, time].iter().all(|word| word.parse::<i64>().is_ok())
    );
    assert!(points(&pv.concat()).len() > 1, "{message}");

    point(&brain.ask("STOP"));
    assert_eq!(brain.ask("STOP | RESTART"), "OK");
    brain.end();
}
