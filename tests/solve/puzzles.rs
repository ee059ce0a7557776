//! Reading files of puzzles.

use wuzi::game::{Cell, Colour, Point, Rule};
use wuzi::solve::{MAX_PUZZLES, WinKind, parse_puzzles};

#[test]
fn a_line_gives_a_position_its_kind_and_its_source() {
    let text = "# a comment\n\n  Caro 20x15 WHITE|19,0\t7,7 |  3,14| VCF | book #3 | page 2\n\
                0 5 black|||vct";
    let [first, second] = &parse_puzzles(text).unwrap()[..] else { panic!("two puzzles") };
    let stones = |colour| first.position.points_with(Cell::Stone(colour)).collect::<Vec<_>>();
    assert_eq!(stones(Colour::Black), [Point::new(19, 0), Point::new(7, 7)]);
    assert_eq!(stones(Colour::White), [Point::new(3, 14)]);
    assert_eq!((first.position.rule(), first.position.to_move()), (Rule::Caro, Colour::White));
    assert_eq!((first.kind, first.source.as_str()), (WinKind::Vcf, "book #3 | page 2"));
    assert_eq!((second.kind, second.source.as_str()), (WinKind::Vct, ""));
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (line, message) in [
        ("h8h9", "line 2: expected rule size side | black stones"),
        ("renju 15 | | | vcf", "line 2: expected a rule, a size and a side"),
        ("go 15 black | | | vcf", "line 2: unknown rule \"go\""),
        ("renju 27 black | | | vcf", "line 2: bad size 27x27"),
        ("renju 15 red | | | vcf", "line 2: expected black or white, found \"red\""),
        ("renju 15 black | 7;7 | | vcf", "line 2: expected a point such as 7,7, found \"7;7\""),
        ("renju 15 black | 15,0 | | vcf", "line 2: 15,0 is off the board of size 15"),
        ("renju 15 black | 1,2 | 1,2 | vcf", "line 2: 1,2 has two stones"),
        ("renju 15 black | | 0,0 1,0 2,0 3,0 4,0 | vcf", "line 2: the game is over: White"),
        ("renju 15 black | | | mate", "line 2: expected vcf or vct, found \"mate\""),
        ("", "no puzzle found"),
        (&"x\n".repeat(MAX_PUZZLES + 1), "more puzzles than the limit of 100000"),
    ] {
        let fault = parse_puzzles(&format!("#\n{line}")).unwrap_err().to_string();
        assert!(fault.starts_with(message), "{fault}");
    }
}
