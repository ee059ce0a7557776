//! The referee's account of a game.

use serde_json::{Value, json};

use crate::{ask, game, merged};

fn step(game: &Value, at: usize, choice: Option<&str>, moves: &[&str]) -> Value {
    ask("view", game, json!({ "at": at, "step": { "choice": choice, "moves": moves } }))
}

#[test]
fn a_win_gives_its_row_and_ends_the_game() {
    let won = game(json!({ "moves": "H8 h9 i8 i9 j8 j9 k8 k9 l8" }));
    let view = &ask("view", &won, json!({}))["done"];
    assert_eq!(view["game"]["moves"], "h8h9i8i9j8j9k8k9l8");
    let row = ["h8", "i8", "j8", "k8", "l8"];
    assert_eq!(view["outcome"], json!({ "kind": "five", "winner": "black", "row": row }));
    assert_eq!(step(&won, 9, None, &["a1"])["refused"]["kind"], "over");
}

#[test]
fn a_forbidden_point_is_marked_and_refused_but_may_end_a_record() {
    let renju = game(json!({ "rule": "renju", "moves": "f8a1g8a3h6a5h7a7h8" }));
    assert_eq!(ask("view", &renju, json!({}))["done"]["outcome"]["foul"], "double_three");
    assert_eq!(ask("view", &renju, json!({ "at": 8 }))["done"]["forbidden"], json!(["h8"]));
    let refusal = json!({ "kind": "forbidden", "point": "h8", "foul": "double_three" });
    assert_eq!(step(&renju, 8, None, &["h8"])["refused"], refusal);
}

#[test]
fn later_moves_stay_only_while_they_are_followed() {
    let played = game(json!({ "moves": "h8i9j10" }));
    assert_eq!(step(&played, 1, None, &["i9"])["done"]["game"]["moves"], "h8i9j10");
    assert_eq!(step(&played, 1, None, &["a1"])["done"]["game"]["moves"], "h8a1");
}

#[test]
fn a_set_up_position_may_have_walls_and_white_to_move() {
    let set_up = game(json!({ "black": "a1", "walls": "b1", "first": "white", "moves": "c1" }));
    let view = &ask("view", &set_up, json!({}))["done"];
    let stones = json!([
        { "point": "a1", "colour": "black", "number": null },
        { "point": "b1", "colour": "wall", "number": null },
        { "point": "c1", "colour": "white", "number": 1 },
    ]);
    assert_eq!(
        (&view["stones"], &view["actors"], &view["game"]),
        (&stones, &json!([1, 0]), &set_up)
    );
}

#[test]
fn a_bad_game_is_refused_with_its_cause() {
    for (changes, cause) in [
        (json!({ "rule": "chess" }), "unknown rule"),
        (json!({ "size": "27" }), "bad size"),
        (json!({ "moves": "h8h8" }), "move 2: h8 is taken"),
        (json!({ "moves": "z1" }), "z1 is off the board"),
        (json!({ "swap2": [], "black": "a1" }), "empty board"),
        (json!({ "swap2": [], "moves": "a1a2a3a4" }), "take a colour or place two"),
        (json!({ "swap2": ["black"], "moves": "a1" }), "place three stones"),
        (json!({ "swap2": ["more", "more"], "moves": "a1a2a3a4a5" }), "take a colour"),
        (json!({ "swap2": ["black", "white"], "moves": "a1a2a3a4a5" }), "already settled"),
    ] {
        let answer = ask("view", &game(changes), json!({}));
        assert!(answer["refused"]["message"].to_string().contains(cause), "{answer}");
    }
}

#[test]
fn swap2_gives_each_turn_to_the_right_player() {
    for (picks, actors, colours) in [
        (json!(["black"]), [0, 0, 0, 1, 1, 0, 1], ["white", "black"]),
        (json!(["white"]), [0, 0, 0, 1, 0, 1, 0], ["black", "white"]),
        (json!(["more", "black"]), [0, 0, 0, 1, 1, 0, 0], ["black", "white"]),
        (json!(["more", "white"]), [0, 0, 0, 1, 1, 0, 1], ["white", "black"]),
    ] {
        let opened = game(json!({ "swap2": picks, "moves": "a1b2c3d4e5f6" }));
        let view = &ask("view", &opened, json!({}))["done"];
        assert_eq!((&view["actors"], &view["colours"]), (&json!(actors), &json!(colours)));
    }
}

#[test]
fn going_back_to_a_swap2_choice_offers_it_again() {
    let opened = game(json!({ "swap2": ["black"], "moves": "a1b2c3d4" }));
    assert_eq!(ask("view", &opened, json!({ "at": 3 }))["done"]["duty"]["kind"], "choose");
    assert!(step(&opened, 3, None, &["d4"])["refused"].is_object());
    let view = &step(&opened, 3, Some("more"), &[])["done"];
    assert_eq!(view["game"], game(json!({ "swap2": ["more"], "moves": "a1b2c3" })));
    assert_eq!(view["duty"], json!({ "kind": "place", "stones": 2 }));
}

#[test]
fn what_a_user_can_cause_is_refused_by_a_code() {
    for (changes, expected) in [
        (
            json!({ "moves": "h8i9h8" }),
            json!({ "kind": "illegal_move", "number": 3, "fault": "taken" }),
        ),
        (json!({ "moves": "z1" }), json!({ "kind": "illegal_move", "fault": "off_board" })),
        (json!({ "moves": "hello" }), json!({ "kind": "field", "name": "moves" })),
        (json!({ "size": "27" }), json!({ "kind": "field", "name": "size" })),
        (json!({ "walls": "z1" }), json!({ "kind": "field", "name": "walls" })),
        (json!({ "swap2": ["black"] }), json!({ "kind": "field", "name": "swap2" })),
    ] {
        let refusal = ask("view", &game(changes), json!({}))["refused"].take();
        assert_eq!(merged(refusal.clone(), expected), refusal);
    }
}

#[test]
fn swap2_says_where_its_choices_fall() {
    let opened = game(json!({ "swap2": ["more", "white"], "moves": "a1b2c3d4e5f6" }));
    assert_eq!(ask("view", &opened, json!({}))["done"]["choices_after"], json!([3, 5]));
}

#[test]
fn a_five_that_was_set_up_is_shown_and_not_searched() {
    let five = game(json!({ "white": "a1b1c1d1e1" }));
    let row = json!(["a1", "b1", "c1", "d1", "e1"]);
    assert_eq!(ask("view", &five, json!({}))["done"]["standing_five"], row);
    for action in ["play", "analyze", "solve", "defend", "review"] {
        assert_eq!(ask(action, &five, json!({}))["refused"]["kind"], "standing_five", "{action}");
    }
}
