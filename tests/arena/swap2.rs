//! Refereeing Swap2.

use wuzi::arena::Termination;
use wuzi::game::format_pos;

use crate::{SavedGame, Scratch, json, output};

/// The game that A opens with a1, d4 and g1, when both answer by this script.
fn opened_by_a(script: &str) -> SavedGame {
    let scratch = Scratch::new();
    output(scratch.versus(&[script; 2], "--swap2 --size 7 --games 2 --turn 20s --out out"));
    let mut games = scratch.games("out");
    assert_eq!(games[1].opener.as_deref(), Some("B"));
    games.remove(0)
}

#[test]
fn every_choice_seats_the_players_rightly() {
    for (script, black, opening) in [
        ("three=SWAP", "B", "a1d4g1"),
        ("three=1,1", "A", "a1d4g1b2"),
        ("three=1,1_2,2 five=SWAP", "A", "a1d4g1b2c3"),
        ("three=1,1_2,2 five=5,5", "B", "a1d4g1b2c3f6"),
    ] {
        let game = opened_by_a(script);
        assert!(!game.ending.is_fault(), "{game:?}");
        assert_eq!(game.black, black, "{script}");
        assert_eq!(format_pos(&game.moves[..game.opening]), opening);
    }
}

#[test]
fn a_bad_choice_loses() {
    for (script, winner) in [
        ("three=3,3", "A"),
        ("three=1,1_9,9", "A"),
        ("three=1,1_2,2_4,4", "A"),
        ("three=1,1_2,2 five=4,4_5,5", "B"),
        ("three=1,1_2,2 five=2,2", "B"),
    ] {
        let game = opened_by_a(script);
        assert_eq!((game.winner.as_deref(), game.ending), (Some(winner), Termination::Illegal));
    }
}

#[test]
fn our_own_engine_plays_it() {
    let result = json(Scratch::new().wuzi("match --swap2 --size 9 --games 2 --nodes 500"));
    assert_eq!(result["games"], 2);
    assert_eq!(result["engines"][0]["faults"], serde_json::json!({}));
    assert_eq!(result["engines"][1]["faults"], serde_json::json!({}));
}
