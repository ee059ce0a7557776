//! What wins and what is forbidden, by example.

use crate::game::{
    Cell, Colour, Foul, Game, IllegalMove, Move, Outcome, Point, Position, Rule, Size, format_pos,
    parse_pos,
};
use crate::lines::{Board, Verdict};

fn game(rule: Rule, pos: &str) -> Game {
    Game::from_pos(rule, Size::default(), pos).unwrap()
}

fn winners(pos: &str) -> [Option<Colour>; 5] {
    Rule::ALL.map(|rule| game(rule, pos).outcome().and_then(Outcome::winner))
}

const BLACK: Option<Colour> = Some(Colour::Black);
const WHITE: Option<Colour> = Some(Colour::White);

#[test]
fn six_in_a_row() {
    assert_eq!(winners("c8a1d8c1e8e1g8g1h8i1f8"), [BLACK, None, WHITE, None, BLACK]);
    assert_eq!(winners("o15c8a1d8c1e8e1g8g1h8i1f8"), [WHITE, None, WHITE, None, WHITE]);
}

#[test]
fn five_between_two_stones() {
    assert_eq!(winners("d8c8e8i8f8a1g8c1h8"), [BLACK, BLACK, BLACK, None, None]);
}

#[test]
fn the_edge_does_not_block_in_caro() {
    assert_eq!(winners("a8f8b8a1c8c1d8e1e8"), [BLACK; 5]);
}

#[test]
fn fouls() {
    let foul = |pos, point: &str| {
        game(Rule::Renju, pos).position().foul(point.parse().unwrap(), Colour::Black)
    };
    assert_eq!(foul("h8h9i7i9h10i6i11i12", "g9"), Some(Foul::DoubleThree));
    assert_eq!(foul("d8a1f8c1h8e1j8g1", "g8"), Some(Foul::DoubleFour));
    assert_eq!(foul("c8a1d8c1e8e1g8g1h8i1", "f8"), Some(Foul::Overline));
    // One three would become a straight four only by making a five elsewhere.
    assert_eq!(foul("e10a1f9c1h9e1f8g1i8i1g7k1h7m1g6o1g5a15g4c15", "h8"), None);
    // A five outranks the overline made with it.
    assert_eq!(foul("d8a1e8c1f8e1g8g1h5i1h6k1h7m1h9o1h10a15", "h8"), None);
}

#[test]
fn an_illegal_move_leaves_the_game_as_it_was() {
    let mut game = game(Rule::Renju, "h8h9i7i9h10i6i11i12");
    let before = game.clone();
    let [taken, outside, forbidden] = ["h8", "p1", "g9"].map(|text| text.parse::<Point>().unwrap());
    assert_eq!(game.play(taken), Err(IllegalMove::Taken(taken)));
    assert_eq!(game.play(outside), Err(IllegalMove::OffBoard(outside)));
    assert_eq!(game.play(forbidden), Err(IllegalMove::Forbidden(forbidden, Foul::DoubleThree)));
    assert_eq!(game, before);
}

#[test]
fn a_pass_gives_up_the_turn_and_two_in_a_row_draw() {
    let mut game = game(Rule::Renju, "h8 pass i9 Pass");
    let before = game.clone();
    assert_eq!((game.position().to_move(), game.outcome()), (Colour::Black, None));
    assert_eq!(game.position().stones().map(|stones| format_pos(&stones)), ["h8i9", ""]);
    game.play_move(Move::Pass).unwrap();
    assert_eq!(game.outcome(), Some(&Outcome::Draw));
    assert_eq!(game.play_move(Move::Pass), Err(IllegalMove::GameOver(Move::Pass)));
    assert_eq!(game.undo(), Some(Move::Pass));
    assert_eq!(game, before);
}

#[test]
fn pos_notation_as_people_type_it() {
    assert_eq!(format_pos(&parse_pos(" H8, i9_j10 z26\n").unwrap()), "h8i9j10z26");
    for bad in ["h0", "h27", "8h", "h", "h8é", "h99999999999999999999"] {
        assert!(parse_pos(bad).is_err(), "{bad}");
    }
}

#[test]
fn black_with_only_forbidden_points_left_draws_even_against_a_four() {
    let mut position = Position::new(Rule::Renju, Size::new(6, 5).unwrap());
    let [black, white] = ["a1b1d1e1f1", "c2c3c4c5"].map(|pos| parse_pos(pos).unwrap());
    for point in position.size().points().filter(|&point| point != Point::new(2, 0)) {
        let colour =
            Colour::ALL.into_iter().find(|&colour| [&black, &white][colour].contains(&point));
        position.put(point, colour.map_or(Cell::Wall, Cell::Stone)).unwrap();
    }
    assert_eq!(Board::new(&position).verdict(), Verdict::Open);
    assert_eq!(Game::from_position(position).outcome(), Some(&Outcome::Draw));
}
