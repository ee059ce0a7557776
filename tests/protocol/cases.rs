//! Faults that other engines have had. Those about the clock are tested in `brain::config`.

use wuzi::game::{Colour, Point, Rule, Size};

use crate::support::*;

/// The answer to a position, and the message before it.
fn search(args: &[&str], rule: u8, pos: &str) -> (Point, String) {
    let mut brain = Brain::started(args);
    brain.send(&format!("INFO rule {rule} | {}", board(pos)));
    let (mut messages, reply) = brain.messages_and_reply();
    brain.end();
    (point(&reply), messages.pop().unwrap())
}

/// The answers of the search and of the classic scorer.
fn answers(rule: u8, pos: &str) -> [Point; 2] {
    [SHORT, &["--level", "classic"]].map(|args| search(args, rule, pos).0)
}

#[track_caller]
fn assert_among(found: Point, right: &str) {
    assert!(points(right).contains(&found), "{found} is not among {right}");
}

#[test]
fn black_plays_elsewhere_when_the_only_block_is_forbidden() {
    let pos = "h8g6f6g5f7g4h7g3g2a1";
    let position = game(Rule::Renju, pos).position().clone();
    assert!(position.check(points("g7")[0]).is_err());
    assert_eq!(position.check(search(ENDLESS, 4, pos).0), Ok(()));
}

#[test]
fn a_three_whose_straight_four_also_makes_five_is_not_counted() {
    let pos = "e10a1f9c1h9e1f8g1i8i1g7k1h7m1g6o1g5a15g4c15";
    let replies = replies(SHORT, &format!("START 15 | INFO rule 4 | {} | PLAY 7,7", yxboard(pos)));
    assert_eq!(replies, ["OK", "7,7"]);
}

#[test]
fn six_in_a_row_wins_only_in_freestyle() {
    let (pos, six) = ("c8a1d8c1e8e1g8g1h8i1", points("f8")[0]);
    assert_eq!(answers(0, pos), [six; 2]);
    assert_eq!(field(&search(SHORT, 0, pos).1, "ev"), "+M1");
    assert_ne!(field(&search(SHORT, 1, pos).1, "ev"), "+M1");
    assert!(!answers(1, pos).contains(&six) && !answers(4, pos).contains(&six));
}

#[test]
fn a_five_blocked_at_both_ends_is_no_win_in_caro() {
    for rule in [8, 9] {
        assert_among(search(SHORT, rule, "h8f8g8f9i8f7j8l8").0, "f5f6f10f11");
    }
}

#[test]
fn an_open_four_can_be_answered_in_caro() {
    assert_among(search(SHORT, 9, "g8e8h8a1i8c1j8").0, "k8");
}

#[test]
fn an_overline_is_no_threat_under_the_standard_rule() {
    assert_among(search(SHORT, 1, "h8h9i8h10g8h11j13h12g14h14i15").0, "f8j8");
}

#[test]
fn every_rule_plays_on_both_tournament_sizes() {
    let mut brain = Brain::new(SHORT);
    for (side, rule) in [15, 20].into_iter().flat_map(|side| Rule::ALL.map(|rule| (side, rule))) {
        assert_eq!(brain.ask(&format!("START {side} | INFO rule {}", rule.code())), "OK");
        let answer = brain.ask_move("TURN 7,7");
        assert!(Size::square(side).unwrap().contains(answer) && xy(answer) != "7,7");
    }
    brain.end();
}

#[test]
fn a_rule_sent_before_start_holds() {
    let pos = "h8h9i7i9h10i6i11i12";
    let script =
        format!("INFO rule 4 | START 15 | {} | YXSHOWFORBID | {}", yxboard(pos), board(pos));
    let replies = replies(SHORT, &script);
    assert_eq!(replies[1], "FORBID 0608.");
    assert_ne!(point(&replies[2]), points("g9")[0]);
}

#[test]
fn a_folder_is_never_read_as_commands() {
    for folder in [&b"C:\\My Games\\AI's\\AI"[..], b"C:\\\xce\xe5\xd7\xd3\xc6\xe5 END"] {
        let mut brain = Brain::new(SHORT);
        brain.write(&[b"START 20\nINFO folder ", folder, b"\nBEGIN\n"].concat());
        assert_eq!(brain.reply(), "OK");
        point(&brain.reply());
        brain.end();
    }
}

#[test]
fn an_overdrawn_clock_gets_a_move_at_once() {
    let clock = "INFO timeout_turn 3600000 | INFO timeout_match 100000000 | INFO time_left -200";
    let answer = Brain::started(&[]).ask_move(&format!("{clock} | {}", board(QUIET)));
    assert_eq!(game(Rule::Freestyle, QUIET).play(answer), Ok(()));
}

#[test]
fn no_time_is_spent_on_a_forced_move() {
    for rule in Rule::ALL {
        assert_among(search(ENDLESS, rule.code(), "h8h9i8i9j8j9k8k9").0, "g8l8");
    }
    assert_among(search(ENDLESS, 0, "h8g8i8a1j8c1k8").0, "l8");
}

#[test]
fn a_game_is_opened_sensibly() {
    let centre = Size::default().centre();
    for request in ["BEGIN", "BOARD | DONE"] {
        assert_eq!(Brain::started(SHORT).ask_move(request), centre);
    }
    let answer = Brain::started(SHORT).ask_move("TURN 0,0");
    assert!(answer.x() > 0 && answer.y() > 0 && answer.distance(centre) < 7, "{answer}");
}

#[test]
fn uneven_counts_get_a_move() {
    let set_up = "BOARD | 7,7,1 | 8,7,1 | 9,7,1 | 10,7,1 | 0,0,2 | DONE";
    assert_among(Brain::started(SHORT).ask_move(set_up), "g8l8");
}

#[test]
fn blocking_the_wins_leaves_a_real_search_of_the_rest() {
    let mut brain = Brain::started(SHORT);
    let pos = "h8a1i8c1j8e1k8g1";
    brain.send(&format!("YXBLOCK | 6,7 | 11,7 | DONE | {}", board(pos)));
    let (messages, reply) = brain.messages_and_reply();
    assert!(!points("g8l8").contains(&point(&reply)));
    assert!(field(&messages[0], "ev").starts_with("+M"), "{messages:?}");

    let best = Brain::started(SHORT).ask_move(&board("h8h9i8i9"));
    brain.send(&format!("YXBLOCK | {} | DONE | {}", xy(best), board("h8h9i8i9")));
    let (messages, reply) = brain.messages_and_reply();
    assert!(point(&reply) != best && point(&reply).distance(Size::default().centre()) < 5);
    assert!(count(&messages[0], "depth") > 1, "{messages:?}");
}

#[test]
fn an_announced_win_survives_being_played_out() {
    let mut game = game(Rule::Freestyle, "h8a1i8o1h9a15i9o15");
    let mut brain = Brain::started(&["--nodes", "10000"]);
    brain.send(&block("BOARD", &game.stones()));
    let (messages, _) = brain.messages_and_reply();
    let plies: usize = field(&messages[0], "ev").strip_prefix("+M").unwrap().parse().unwrap();
    let limit = game.moves().len() + plies;
    while game.outcome().is_none() {
        let request = format!("INFO max_node 50000 | {}", block("BOARD", &game.stones()));
        game.play(brain.ask_move(&request)).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner(), Some(Colour::Black));
    assert!(game.moves().len() <= limit);
}

/// Black's first five stones, on row 0, are dead. Black has c8 d8 e8 g8 h8, where f8 would make an
/// overline, and so has had as many moves as White.
fn after_a_dead_five(command: &str) -> String {
    let black = points("a1b1c1d1e1c8d8e8g8h8");
    let white = points("a15c15e15g15i15k15m15o15o13o11");
    let pair = |(index, (&black, &white))| {
        format!("{},{} | {},2 | ", xy(black), if index < 5 { 3 } else { 1 }, xy(white))
    };
    let stones: String = black.iter().zip(&white).enumerate().map(pair).collect();
    format!("INFO rule 6 | {command} | {stones}DONE")
}

#[test]
fn dead_stones_count_towards_whose_turn_it_is() {
    let overline = points("f8")[0];
    let mut brain = Brain::started(SHORT);
    let reply = brain.ask_move(&after_a_dead_five("BOARD"));
    assert_ne!(reply, overline);
    let forbidden = format!("ERROR {} is forbidden", xy(overline));
    let play_overline = format!("PLAY {}", xy(overline));
    assert_eq!(brain.ask(&format!("TAKEBACK {}", xy(reply))), "OK");
    assert!(brain.ask(&play_overline).starts_with(&forbidden));

    // One stone of each side less, one of them dead, leaves the turn with Black.
    assert_eq!([brain.ask("TAKEBACK 14,10"), brain.ask("TAKEBACK 4,0")], ["OK", "OK"]);
    assert!(brain.ask(&play_overline).starts_with(&forbidden));

    let look = after_a_dead_five("YXBOARD");
    assert!(brain.ask(&format!("{look} | {play_overline}")).starts_with(&forbidden));
}

#[test]
fn the_best_lines_are_distinct_moves_whose_mirror_images_are_named() {
    let mut brain = Brain::started(SHORT);
    brain.send(&format!("{} | YXNBEST 3", yxboard("h8")));
    let (messages, _) = brain.messages_and_reply();
    let (twins, lines) = messages.split_at(3);
    let mut seen = Vec::new();
    for (twins, line) in twins.iter().zip(lines) {
        let (first, others) = twins.split_once(" is the same by symmetry as ").unwrap();
        assert_eq!(first, format!("MESSAGE {}", field(line, "pv")));
        let moves = points(&format!("{} {others}", field(line, "pv")));
        assert!([4, 8].contains(&moves.len()) && !moves.iter().any(|point| seen.contains(point)));
        seen.extend(moves);
    }
}
