//! The codes of every point, and the threats that follow from them. This is the hottest code of all.

use std::cell::RefCell;

use super::step::{self, Delta};
use super::view::{REACH, STEPS};
use super::{Codes, LineTable, PointSet, Threat};
use crate::game::{Colour, Direction, Point, Rule, Size};

/// Dead points before and after the board, so that a neighbour is at a fixed distance in memory.
const MARGIN: usize = REACH as usize * (Point::STRIDE + 1);

#[derive(Clone)]
pub struct Grid {
    pub table: &'static LineTable,
    rule: Rule,
    codes: [Codes; Point::COUNT + 2 * MARGIN],
    pub threats: [[Threat; 2]; Point::COUNT],
    /// The points by colour and threat. Those of [`Threat::None`] mean nothing.
    pub sets: [[PointSet; Threat::COUNT]; 2],
}

impl Grid {
    /// An empty board. Each thread keeps its last, since a short analysis sets up several boards,
    /// and working out their edges would take a tenth of its time.
    pub fn new(rule: Rule, size: Size) -> Self {
        thread_local!(static LAST: RefCell<Option<(Size, Box<Grid>)>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|(last_size, grid)| (grid.rule, *last_size) != (rule, size));
            Self::clone(&last.get_or_insert_with(|| (size, Self::work_out(rule, size).into())).1)
        })
    }

    fn work_out(rule: Rule, size: Size) -> Self {
        let (table, mut codes) = (LineTable::of(rule), [Codes::DEAD; _]);
        for point in size.points() {
            codes[MARGIN + point.index()] = table.codes_on_empty_board(size, point);
        }
        Self { table, rule, codes, threats: [[Threat::None; 2]; _], sets: Default::default() }
    }

    pub fn codes(&self, point: Point) -> Codes {
        self.codes[MARGIN + point.index()]
    }

    /// Puts piece number `piece` on a free point.
    pub fn occupy(&mut self, point: Point, piece: usize, step: &mut Delta) {
        step.codes = std::mem::take(&mut self.codes[MARGIN + point.index()]);
        (step.changed, step.loud) = (0, 1 << step::SLOTS);
        // Only where flanks matter does a stone reach five steps.
        if self.rule == Rule::Freestyle {
            self.tell_lines::<{ STEPS.len() - 2 }>(point, piece, step);
        } else {
            self.tell_lines::<{ STEPS.len() }>(point, piece, step);
        }
        let renju = self.rule.restricts(Colour::Black);
        for (slot, _, point) in step::slots(point, step.loud) {
            let [black, white] = self.table.tallies(self.codes(point));
            step.threats[slot] =
                self.set_threats(point, [black.threat(renju), white.threat(false)]);
        }
    }

    /// Spelled out so that it unrolls: then it has no branch, and every address is a constant.
    #[inline(always)]
    fn tell_lines<const PLACES: usize>(&mut self, point: Point, piece: usize, step: &mut Delta) {
        self.tell_line::<0, PLACES>(point, piece, step);
        self.tell_line::<1, PLACES>(point, piece, step);
        self.tell_line::<2, PLACES>(point, piece, step);
        self.tell_line::<3, PLACES>(point, piece, step);
    }

    #[inline(always)]
    fn tell_line<const LINE: usize, const PLACES: usize>(
        &mut self,
        point: Point,
        piece: usize,
        step: &mut Delta,
    ) {
        let (direction, first) = (Direction::ALL[LINE], LINE * STEPS.len());
        let transitions = self.table.transitions(piece);
        let (mut changed, mut loud) = (0, 0);
        for place in (0..PLACES).rev() {
            let codes = self.neighbour(point, first + place);
            let transition = transitions[place][codes.get(direction).index()];
            (step.before[first + place], step.transitions[first + place]) = (*codes, transition);
            *codes = codes.after(direction, transition);
            changed = 2 * changed + u64::from(transition.changes_code());
            loud = 2 * loud + u64::from(transition.changes_threat());
        }
        step.changed |= changed << first;
        step.loud |= loud << first;
    }

    #[inline(always)]
    fn neighbour(&mut self, point: Point, slot: usize) -> &mut Codes {
        &mut self.codes[point.index() + MARGIN.wrapping_add_signed(step::slot(slot).1)]
    }

    /// Takes back the last [`Grid::occupy`].
    pub fn vacate(&mut self, point: Point, step: &Delta) {
        self.codes[MARGIN + point.index()] = step.codes;
        let places = if self.rule == Rule::Freestyle { STEPS.len() - 2 } else { STEPS.len() };
        for place in 0..STEPS.len() {
            for slot in [0, 1, 2, 3].map(|line| line * STEPS.len() + place) {
                if place < places {
                    *self.neighbour(point, slot) = step.before[slot];
                }
            }
        }
        for (slot, _, point) in step::slots(point, step.loud) {
            self.set_threats(point, step.threats[slot]);
        }
    }

    #[inline(always)]
    fn set_threats(&mut self, point: Point, threats: [Threat; 2]) -> [Threat; 2] {
        let before = std::mem::replace(&mut self.threats[point.index()], threats);
        for colour in Colour::ALL {
            self.sets[colour][before[colour] as usize].remove(point);
            self.sets[colour][threats[colour] as usize].insert(point);
        }
        before
    }
}
