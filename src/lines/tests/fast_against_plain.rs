//! Seeded random positions under every rule, on odd sizes and with walls.

use crate::game::{Cell, Colour, Direction, Point, Position, Rule, Size};
use crate::lines::{Board, LineThreat, Threat, Verdict};
use fastrand::Rng;

/// Stones crowded into one region, so that threats cross, with no five standing.
fn crowded(rng: &mut Rng, rule: Rule, size: Size, stones: usize) -> Position {
    let mut position = Position::new(rule, size);
    let (left, top) = (rng.i64(-2..size.width() as i64 - 4), rng.i64(-2..size.height() as i64 - 4));
    for _ in 0..stones {
        let Some(point) = size.point(left + rng.i64(0..9), top + rng.i64(0..9)) else { continue };
        let colour = Colour::ALL[rng.usize(0..2)];
        if position.winning_row(point, colour).is_none() {
            let _ = position
                .put(point, if rng.u8(0..40) == 0 { Cell::Wall } else { Cell::Stone(colour) });
        }
    }
    position.set_to_move(Colour::ALL[rng.usize(0..2)]);
    position
}

fn positions(count: u64, sizes: &[&str]) -> impl Iterator<Item = Position> {
    (0..count).map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let size = sizes[rng.usize(..sizes.len())].parse().unwrap();
        let stones = rng.usize(8..70);
        crowded(&mut rng, Rule::ALL[seed as usize % 5], size, stones)
    })
}

fn with(position: &Position, point: Point, colour: Colour) -> Position {
    let mut after = position.clone();
    after.put(point, Cell::Stone(colour)).unwrap();
    after.set_to_move(!colour);
    after
}

/// Plain definitions of the threats through `point`, which holds a stone of `colour`.
struct PlainLine {
    point: Point,
    direction: Direction,
    colour: Colour,
}

impl PlainLine {
    fn free(&self, position: &Position) -> Vec<Point> {
        let near = (-5..=5).map(|steps| self.point.step(self.direction, steps));
        near.filter(|&point| position.cell(point) == Cell::Empty).collect()
    }

    fn is_five(&self, position: &Position) -> bool {
        position.wins_along(self.point, self.direction, self.colour)
    }

    fn is_four(&self, position: &Position) -> bool {
        self.free(position).into_iter().any(|next| self.is_five(&with(position, next, self.colour)))
    }

    fn is_unstoppable(&self, position: &Position) -> bool {
        self.is_four(position)
            && self
                .free(position)
                .into_iter()
                .all(|block| self.is_four(&with(position, block, !self.colour)))
    }

    fn threat(&self, position: &Position) -> LineThreat {
        let next = || self.free(position).into_iter().map(|next| with(position, next, self.colour));
        if self.is_five(position) {
            LineThreat::Five
        } else if self.is_unstoppable(position) {
            LineThreat::OpenFour
        } else if self.is_four(position) {
            LineThreat::Four
        } else if next().any(|after| self.is_unstoppable(&after)) {
            LineThreat::OpenThree
        } else if next().any(|after| self.is_four(&after)) {
            LineThreat::Three
        } else {
            LineThreat::None
        }
    }
}

#[test]
fn line_threats_follow_their_definitions() {
    for position in positions(100, &["5", "7x12", "9", "26x6"]) {
        let board = Board::new(&position);
        for point in position.points_with(Cell::Empty) {
            for (direction, colour) in
                Direction::ALL.into_iter().flat_map(|d| Colour::ALL.map(|c| (d, c)))
            {
                let plain =
                    PlainLine { point, direction, colour }.threat(&with(&position, point, colour));
                let fast = match board.line_threat(point, direction, colour) {
                    LineThreat::Two | LineThreat::OpenTwo => LineThreat::None,
                    LineThreat::DoubleFour => LineThreat::OpenFour,
                    threat => threat,
                };
                // A three whose only unstoppable four is a foul is not open.
                let false_three =
                    position.rule().restricts(colour) && plain == LineThreat::OpenThree;
                assert!(
                    fast == plain || (false_three && fast < plain),
                    "{fast:?}, not {plain:?}, for {colour} at {point} {direction:?} in {position:?}"
                );
            }
        }
    }
}

#[test]
fn forbidden_points_agree() {
    let mut fouls = 0;
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let size = Size::new(rng.i64(7..12), rng.i64(7..12)).unwrap();
        let mut position = crowded(&mut rng, Rule::Renju, size, 60);
        let whites: Vec<_> = position.points_with(Cell::Stone(Colour::White)).collect();
        for point in whites.into_iter().filter(|_| rng.u8(0..4) > 0) {
            position.remove(point);
        }
        let mut board = Board::new(&position);
        let free = position.points_with(Cell::Empty);
        let fast: Vec<_> = free.filter(|&point| board.is_forbidden(point, Colour::Black)).collect();
        assert_eq!(fast, position.forbidden_points().collect::<Vec<_>>(), "seed {seed}");
        fouls += fast.len();
    }
    assert!(fouls > 1000);
}

fn assert_same(board: &Board, position: &Position) {
    let fresh = Board::new(position);
    assert_eq!((board.key(), board.to_move()), (fresh.key(), position.to_move()));
    assert_eq!((board.free(), board.stones()), (fresh.free(), fresh.stones()));
    for point in position.size().points() {
        assert_eq!(board.cell(point), position.cell(point));
        for colour in Colour::ALL {
            let threat = board.threat(point, colour);
            assert_eq!(threat, fresh.threat(point, colour));
            assert!(threat == Threat::None || board.points(colour, threat).contains(point));
        }
        assert_eq!(board.codes(point), fresh.codes(point), "{point} in {position:?}");
    }
    for colour in Colour::ALL {
        assert!(board.fours(colour).eq(fresh.fours(colour)));
    }
}

#[test]
fn making_and_undoing_match_a_fresh_board() {
    let mut rng = Rng::with_seed(1);
    for start in positions(60, &["5", "6x11", "15", "26"]) {
        let mut board = Board::new(&start);
        let mut history = vec![start];
        for _ in 0..60 {
            let position = history.last().unwrap();
            let free: Vec<_> = board.stones().surroundings::<1, 2>(board.free()).iter().collect();
            match rng.choice(free).filter(|_| history.len() == 1 || rng.u8(0..3) > 0) {
                Some(point) => {
                    let key = board.key_after(point);
                    history.push(with(position, point, position.to_move()));
                    board.make(point);
                    assert_eq!(board.key(), key);
                }
                None if history.len() == 1 => break,
                None => {
                    history.pop();
                    board.undo();
                }
            }
            assert_same(&board, history.last().unwrap());
        }
    }
}

fn five_point(position: &Position, colour: Colour) -> Option<Point> {
    position.points_with(Cell::Empty).find(|&point| position.winning_row(point, colour).is_some())
}

/// Whether `point` makes five within `plies`, against every defence. The fast board only suggests
/// the attacker's moves: the referee confirms each.
fn wins_within(position: &Position, point: Point, plies: usize) -> bool {
    let attacker = position.to_move();
    if position.check(point).is_err() || position.winning_row(point, attacker).is_some() {
        return position.check(point).is_ok();
    }
    let after = with(position, point, attacker);
    plies > 1
        && five_point(&after, !attacker).is_none()
        && after.legal_moves().all(|reply| loses_within(&after, reply, plies - 2))
}

fn loses_within(position: &Position, reply: Point, plies: usize) -> bool {
    let after = with(position, reply, position.to_move());
    five_point(&after, after.to_move()).is_some()
        || plies > 1
            && Board::new(&after)
                .fours(after.to_move())
                .any(|next| wins_within(&after, next, plies))
}

#[test]
fn verdicts_and_replies_survive_brute_force() {
    let (mut slow_wins, mut forced, mut restricted) = (0, 0, 0);
    for position in positions(1500, &["7", "8x7", "9"]) {
        let mover = position.to_move();
        let mut board = Board::new(&position);
        let stops_five =
            |&point: &Point| five_point(&with(&position, point, mover), !mover).is_none();
        match board.verdict() {
            Verdict::Win { point, plies } => {
                assert!(wins_within(&position, point, plies), "{point} in {position:?}");
                slow_wins += usize::from(plies == 5);
            }
            Verdict::Loss => assert_eq!(position.legal_moves().find(stops_five), None),
            Verdict::Forced(mut blocks) => {
                blocks.sort();
                assert_eq!(
                    blocks.to_vec(),
                    position.legal_moves().filter(stops_five).collect::<Vec<_>>()
                );
                forced += 1;
            }
            Verdict::Open if position.legal_moves().next().is_none() => {}
            Verdict::Open => {
                assert_eq!(Colour::ALL.map(|colour| five_point(&position, colour)), [None; 2]);
                let Some(replies) = board.replies() else { continue };
                assert!(replies.iter().all(|point| position.cell(point) == Cell::Empty));
                for other in position.legal_moves().filter(|&point| !replies.contains(point)) {
                    assert!(loses_within(&position, other, 5), "{other} defends {position:?}");
                }
                restricted += 1;
            }
        }
    }
    assert!(slow_wins > 20 && forced > 50 && restricted > 50, "{slow_wins} {forced} {restricted}");
}
