//! How games start: the mix of rules and sizes, and openings that the network finds even.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::batch::InferenceBatch;
use super::features::InputFrame;
use super::search::GumbelSearch;
use crate::game::{Point, Position, Rule, Size};
use crate::lines::Verdict;

/// The share of games that start with a few stones in the centre, even or not.
const CENTRAL_SHARE: f32 = 0.06;
/// The chance that a scattered opening is played however uneven it is.
const UNEVEN_CHANCE: f32 = 0.01;

/// A rule, the sides of its boards, and its percentage of a frame's games in play.
type GameKind = (Rule, RangeInclusive<i64>, u8);

const SMALL_FRAME_MIX: &[GameKind] = &[
    (Rule::Freestyle, 15..=15, 24),
    (Rule::Freestyle, 10..=14, 2),
    (Rule::Standard, 15..=15, 20),
    (Rule::Renju, 15..=15, 23),
    (Rule::Caro, 15..=15, 21),
    (Rule::Caro6, 15..=15, 10),
];
const LARGE_FRAME_MIX: &[GameKind] =
    &[(Rule::Freestyle, 20..=20, 92), (Rule::Freestyle, 16..=19, 8)];

/// The rule and the size that lie at `quantile`, from 0 to 1, of the mix that `frame` plays.
pub fn rule_and_size(frame: InputFrame, quantile: f32, rng: &mut Rng) -> (Rule, Size) {
    let mix = match frame {
        InputFrame::Small => SMALL_FRAME_MIX,
        InputFrame::Large => LARGE_FRAME_MIX,
    };
    let mut percent = 0;
    let kind = mix.iter().find(|(.., share)| {
        percent += share;
        100.0 * quantile <= f32::from(percent)
    });
    let (rule, sides, _) = kind.expect("the percentages add up to 100");
    (*rule, Size::square(rng.i64(sides.clone())).expect("the sides are legal"))
}

impl<'a> GumbelSearch<'a> {
    /// Starts a game, at a node that has moves.
    pub async fn start(batch: &'a InferenceBatch, seat: usize, mut rng: Rng) -> Self {
        // The seat decides, so that each rule gets its share of the evaluations however long its
        // games are.
        let quantile = (seat as f32 + rng.f32()) / batch.seats as f32;
        let (rule, size) = rule_and_size(batch.frame, quantile, &mut rng);
        let is_central = rng.f32() < CENTRAL_SHARE;
        let mut search = Self::new(batch, seat, &Position::new(rule, size), rng);
        loop {
            search.undo_to(0);
            search.clear_nodes();
            if search.scatter(is_central) {
                search.reach().await;
                if !search.node().is_solved() && (is_central || search.accepts_opening()) {
                    return search;
                }
            }
        }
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
