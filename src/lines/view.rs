//! One colour's view along one line from a free point, and the threats that follow from the rule.

use super::LineThreat;
use crate::game::{Cell, Colour, Direction, Point, Rule};

/// How far along a line a stone can matter: four points to share a window, five to flank one.
pub(super) const REACH: i32 = 5;

/// The steps at which a point's neighbours lie.
pub(super) const STEPS: [i32; 10] = [-1, 1, -2, 2, -3, 3, -4, 4, -5, 5];

/// A set of places on a line, from five steps before a point to five after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Offsets(u16);

impl Offsets {
    const fn bit(steps: i32) -> u16 {
        1 << (steps + REACH)
    }

    /// The points at these places, seen from `centre`.
    pub fn points(self, centre: Point, direction: Direction) -> impl Iterator<Item = Point> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let steps = (left != 0).then(|| left.trailing_zeros() as i32 - REACH)?;
            left &= left - 1;
            Some(centre.step(direction, steps))
        })
    }
}

impl FromIterator<i32> for Offsets {
    fn from_iter<T: IntoIterator<Item = i32>>(steps: T) -> Self {
        Self(steps.into_iter().fold(0, |bits, steps| bits | Self::bit(steps)))
    }
}

/// The windows of five over a free point that one colour can still win with, and what lies in them.
/// All else is forgotten, which is what keeps the number of views small.
///
/// The masks have a bit for each place, as in [`Offsets`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LineView {
    /// The first place of each window that can still win.
    windows: u16,
    /// The colour's stones in those windows.
    stones: u16,
    /// In caro, the opponent's stones on the windows' flanks.
    closed: u16,
    /// In caro, the flanks that the opponent can never take.
    safe: u16,
}

impl LineView {
    /// The view of an empty line.
    pub(super) const OPEN: Self = Self { windows: 0b11111 << 1, stones: 0, closed: 0, safe: 0 };

    /// Whether the colour has a stone here that could be part of a five.
    pub fn has_stones(self) -> bool {
        self.stones != 0
    }

    /// This view, read from its other end.
    pub fn mirrored(self) -> Self {
        let flip = |mask: u16| mask.reverse_bits() >> (15 - 2 * REACH);
        let Self { windows, stones, closed, safe } = self;
        Self {
            windows: flip(windows << 4),
            stones: flip(stones),
            closed: flip(closed),
            safe: flip(safe),
        }
    }

    /// Forgets which flanks are safe, a detail too rare to learn weights for.
    pub fn simplified(self) -> Self {
        Self { safe: 0, ..self }
    }

    fn windows(self) -> impl Iterator<Item = FiveWindow> {
        (1..=5).filter(move |first| self.windows & 1 << first != 0).map(FiveWindow)
    }
}

/// Five places in a row, by the bit of the first.
#[derive(Clone, Copy)]
struct FiveWindow(u32);

impl FiveWindow {
    fn inside(self) -> u16 {
        0b11111 << self.0
    }

    fn flanks(self) -> u16 {
        0b1000001 << (self.0 - 1)
    }
}

/// A colour under a rule: all that it takes to follow and judge a [`LineView`].
#[derive(Clone, Copy)]
pub(super) struct Viewer {
    pub rule: Rule,
    pub colour: Colour,
}

impl Viewer {
    /// The view once `cell` stands `steps` away.
    pub fn place(self, view: LineView, steps: i32, cell: Cell) -> LineView {
        let place = Offsets::bit(steps);
        if (view.stones | view.closed | view.safe) & place != 0 {
            return view;
        }
        let (own, enemy) = (cell == Cell::Stone(self.colour), cell == Cell::Stone(!self.colour));
        let stones = view.stones | if own { place } else { 0 };
        let closed = view.closed | if enemy { place } else { 0 };
        let safe = view.safe | if enemy { 0 } else { place };

        let mut after = LineView::default();
        for window in view.windows() {
            let length = 5 + usize::from(stones & window.flanks() != 0);
            let enclosed = closed & window.flanks() == window.flanks();
            if (own || window.inside() & place == 0)
                && self.rule.wins(self.colour, length, enclosed)
            {
                after.windows |= 1 << window.0;
                after.stones |= stones & window.inside();
                if self.rule.is_caro() {
                    after.closed |= closed & window.flanks();
                    after.safe |= (safe | stones) & window.flanks();
                }
            }
        }
        after
    }

    /// What a stone on the viewing point makes. `known` answers for any view with one more stone.
    pub fn threat(
        self,
        view: LineView,
        known: &mut dyn FnMut(LineView) -> LineThreat,
    ) -> LineThreat {
        if view.windows().any(|window| (view.stones & window.inside()).count_ones() == 4) {
            return LineThreat::Five;
        }
        let next = self.extensions(view).map(|(_, after)| known(after));
        match next.filter(|&threat| threat != LineThreat::DoubleFour).max() {
            Some(LineThreat::Five) => self.kind_of_four(view),
            Some(LineThreat::OpenFour) => LineThreat::OpenThree,
            Some(LineThreat::Four) => LineThreat::Three,
            Some(LineThreat::OpenThree) => LineThreat::OpenTwo,
            Some(LineThreat::Three) => LineThreat::Two,
            _ => LineThreat::None,
        }
    }

    /// Each free place of a window, and the view with the colour's stone on it.
    pub fn extensions(self, view: LineView) -> impl Iterator<Item = (i32, LineView)> {
        let free = view.windows().fold(0, |free, window| free | window.inside()) & !view.stones;
        let steps = STEPS.into_iter().filter(move |&steps| free & Offsets::bit(steps) != 0);
        steps.map(move |steps| (steps, self.place(view, steps, Cell::Stone(self.colour))))
    }

    fn kind_of_four(self, view: LineView) -> LineThreat {
        let fours = |view: LineView| {
            view.windows().filter(move |window| (view.stones & window.inside()).count_ones() == 3)
        };
        let stops = |steps| fours(self.place(view, steps, Cell::Stone(!self.colour))).count() == 0;
        // The two windows of a straight four are neighbours.
        let straight = fours(view).any(|a| fours(view).any(|b| b.0 == a.0 + 1));
        if STEPS.into_iter().any(stops) {
            LineThreat::Four
        } else if self.rule.restricts(self.colour) && !straight {
            LineThreat::DoubleFour
        } else {
            LineThreat::OpenFour
        }
    }
}
