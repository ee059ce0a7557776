use Colour::{Black, White};
use OpeningAction::{Declare, Defer, Offer, Pick, Place, Take};

use super::*;
use crate::game::parse_pos;

/// A rule with every kind of task, after the pattern of Soosyrv-8.
const WITH_OFFERS: OpeningRule = OpeningRule {
    name: "The rule",
    steps: &[
        OpeningStep(Black, OpeningTask::Place(&[0..=0, 1..=1, 0..=2])),
        OpeningStep(White, OpeningTask::Swap(&[])),
        OpeningStep(White, OpeningTask::Place(&[ANYWHERE])),
        OpeningStep(White, OpeningTask::Declare),
        OpeningStep(Black, OpeningTask::Swap(&[])),
        OpeningStep(Black, OpeningTask::Offer),
        OpeningStep(White, OpeningTask::Pick),
    ],
    offers: 8,
};

fn at(pos: &str) -> Point {
    pos.parse().unwrap()
}

fn swap2_after(turns: &[&str]) -> Opening {
    let mut opening = Opening::new(OpeningRule::SWAP2, Rule::Standard, Size::default());
    turns.iter().for_each(|pos| opening.place_all(&parse_pos(pos).unwrap()).unwrap());
    opening
}

#[test]
fn each_way_through_swap2_settles_the_colours() {
    for (turns, colour, black) in [
        (&["h8i8j10"][..], Black, Seat::Second),
        (&["h8i8j10"], White, Seat::First),
        (&["h8i8j10", "a1b2"], Black, Seat::First),
        (&["h8i8j10", "a1b2"], White, Seat::Second),
    ] {
        let mut opening = swap2_after(turns);
        opening.act(Take(colour)).unwrap();
        assert_eq!((opening.seat_of(Black), opening.task()), (black, None));
        assert_eq!(opening.game().position().to_move(), White);
        assert_eq!(opening.act(Take(colour)), Err(IllegalOpening::Settled));
    }
}

#[test]
fn a_refused_turn_changes_nothing() {
    let mut opening = swap2_after(&["h8i8j10"]);
    let mut refusal = |pos| opening.place_all(&parse_pos(pos).unwrap()).unwrap_err().to_string();
    assert_eq!(refusal("a1"), "Swap2 calls on the player to take a colour or place two stones");
    assert_eq!(refusal("a1h8"), "h8 is taken");
    assert_eq!(opening, swap2_after(&["h8i8j10"]));
}

#[test]
fn an_opening_is_taken_up_from_its_stones() {
    for turns in [&[][..], &["h8i8j10"], &["h8i8j10", "a1b2"]] {
        let played = swap2_after(turns);
        let resumed = Opening::resume(OpeningRule::SWAP2, played.game().position()).unwrap();
        assert_eq!((resumed.task(), resumed.actor()), (played.task(), played.actor()));
    }
    let game = Game::from_pos(Rule::Standard, Size::default(), "h8").unwrap();
    let refusal = Opening::resume(OpeningRule::SWAP2, game.position()).unwrap_err();
    assert_eq!(refusal.to_string(), "Swap2 has a choice at 0, 3 or 5 stones, not at 1");
}

#[test]
fn each_task_goes_to_the_right_player_and_refuses_with_its_cause() {
    use Seat::{First, Second};
    let mut opening = Opening::new(WITH_OFFERS, Rule::Renju, Size::default());
    for (actor, wrong, cause, right) in [
        (First, Take(Black), "to place three stones", Place(at("h8"))),
        (First, Place(at("h10")), "h10 must be from 1 to 1 points", Place(at("h9"))),
        (First, Place(at("h9")), "h9 is taken", Place(at("h7"))),
        (Second, Defer, "to take a colour", Take(Black)),
        (First, Declare(2), "to place a stone", Place(at("h6"))),
        (First, Declare(9), "from 1 to 8 moves", Declare(2)),
        (Second, Offer(at("g7")), "to take a colour", Take(Black)),
        (Second, Offer(at("h6")), "h6 is taken", Offer(at("g7"))),
        (Second, Offer(at("i7")), "i7 is the same move as the offer g7", Offer(at("i8"))),
        (First, Pick(at("g8")), "g8 was not offered", Pick(at("i8"))),
    ] {
        let before = opening.clone();
        let refusal = opening.act(wrong).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!((&opening, opening.actor()), (&before, Some(actor)));
        opening.act(right).unwrap();
    }
    assert_eq!((opening.task(), opening.seat_of(Black)), (None, Second));
    assert_eq!(opening.game().stones(), parse_pos("h8h9h7h6i8").unwrap());
}
