//! How games start: the mix of rules and sizes, and openings that the network finds even.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::batch::Batch;
use super::features::InputFrame;
use super::search::GumbelSearch;
use crate::game::{Point, Position, Rule, Size};
use crate::lines::Verdict;

/// The share of games that start with a few stones in the centre, even or not.
const CENTRAL_SHARE: f32 = 0.06;
/// The chance that a scattered opening is played however uneven it is.
const UNEVEN_CHANCE: f32 = 0.01;
/// A game counts as this many positions more than it gave, so that it counts from its start.
const DEPOSIT: u64 = 8;

struct GameKind {
    rule: Rule,
    sides: RangeInclusive<i64>,
    share: u64,
    positions: u64,
}

/// Deals out rules and sizes so that each gets its share of the positions.
pub struct RuleMix(Vec<GameKind>);

impl RuleMix {
    pub fn new(frame: InputFrame) -> Self {
        let kind = |rule, sides, share| GameKind { rule, sides, share, positions: 0 };
        Self(match frame {
            InputFrame::Small => vec![
                kind(Rule::Freestyle, 15..=15, 32),
                kind(Rule::Standard, 15..=15, 19),
                kind(Rule::Renju, 15..=15, 29),
                kind(Rule::Caro, 15..=15, 12),
                kind(Rule::Caro6, 15..=15, 6),
                kind(Rule::Freestyle, 10..=14, 2),
            ],
            InputFrame::Large => {
                vec![kind(Rule::Freestyle, 20..=20, 88), kind(Rule::Freestyle, 16..=19, 12)]
            }
        })
    }

    fn deal(&mut self, rng: &mut Rng) -> Position {
        let neediest = self.0.iter_mut().min_by_key(|kind| 100 * kind.positions / kind.share);
        let kind = neediest.expect("every frame has kinds");
        kind.positions += DEPOSIT;
        let size = Size::square(rng.i64(kind.sides.clone())).expect("the sides are legal");
        Position::new(kind.rule, size)
    }

    fn credit(&mut self, rule: Rule, size: Size, positions: usize) {
        let side = size.width() as i64;
        for kind in self.0.iter_mut().filter(|k| k.rule == rule && k.sides.contains(&side)) {
            kind.positions += positions as u64;
        }
    }
}

impl<'a> GumbelSearch<'a> {
    /// Starts a game, at a node that has moves.
    pub async fn start(batch: &'a Batch, seat: usize, mut rng: Rng) -> Self {
        let position = batch.mix.borrow_mut().deal(&mut rng);
        let is_central = rng.f32() < CENTRAL_SHARE;
        let mut search = Self::new(batch, seat, &position, rng);
        loop {
            search.undo_to(0);
            search.forget();
            if search.scatter(is_central) {
                search.reach().await;
                if !search.node().is_solved() && (is_central || search.accepts_opening()) {
                    return search;
                }
            }
        }
    }

    /// Ends a game that gave this many positions.
    pub fn finish(self, positions: usize) {
        self.batch.mix.borrow_mut().credit(self.board.rule(), self.board.size(), positions);
        let mut harvest = self.batch.harvest.borrow_mut();
        harvest.game_count += 1;
        harvest.position_count += positions as u32;
    }

    /// Plays random moves in a box, and says whether all were legal and quiet.
    fn scatter(&mut self, is_central: bool) -> bool {
        let (rng, side) = (&mut self.rng, self.board.size().width());
        let mut span = || {
            let length = if is_central { 5 } else { rng.usize(4..=9) };
            let first = if is_central { side / 2 - 2 } else { rng.usize(..=side - length) };
            first..first + length
        };
        let (columns, rows) = (span(), span());
        let stones = if is_central { rng.usize(1..=3) } else { rng.usize(2..=10) };
        while self.board.ply() < stones {
            let point = Point::new(rng.usize(columns.clone()), rng.usize(rows.clone()));
            if !self.board.free().contains(point) {
                continue;
            }
            if self.board.is_forbidden(point, self.board.to_move()) {
                return false;
            }
            self.board.make(point);
            if self.board.verdict() != Verdict::Open {
                return false;
            }
        }
        true
    }

    fn accepts_opening(&mut self) -> bool {
        let value = self.node().value;
        let evenness = (-(value.imbalance() / 0.35).powi(2)).exp();
        self.rng.f32() < UNEVEN_CHANCE + evenness * (1.0 - 0.7 * value.draw())
    }
}
