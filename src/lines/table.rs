//! The pattern table. It is the line automaton of a rule: every state that a line can be in, and how stones change it.

use std::collections::HashMap;
use std::sync::OnceLock;

use bytemuck::Zeroable;
use rustc_hash::FxBuildHasher;

use super::threat::ThreatCounts;
use super::view::{STEPS, Viewer};
use super::{LineThreat, LineView, Offsets};
use crate::game::{Cell, Colour, Direction, Point, Rule, Size};

/// The state of one line as seen from one point: a [`LineView`] for each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Code(u16);

impl Code {
    /// An empty line. Code 0 is a line that nobody can win on.
    const OPEN: Self = Self(1);
    /// The length of an array that every [`Code::index`] fits. Such arrays need no bounds checks,
    /// and the system never backs their unused pages with memory.
    pub const LIMIT: usize = 1 << 16;

    /// The code's number.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) const fn after(self, transition: Transition) -> Self {
        Self(self.0 ^ (transition.0 & !Transition::LOUD))
    }
}

/// The codes of a point's four lines, in one word so that they load and store together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Codes(u64);

impl Codes {
    /// The codes of a point that is not free.
    pub const DEAD: Self = Self(0);
    const OPEN: Self = Self(Code::OPEN.0 as u64 * 0x0001_0001_0001_0001);

    /// The code of one line.
    pub const fn get(self, direction: Direction) -> Code {
        Code((self.0 >> (16 * direction as u32)) as u16)
    }

    /// The codes in their cyclic order, with that of `direction` in the first place.
    pub const fn starting_with(self, direction: Direction) -> Self {
        Self(self.0.rotate_right(16 * direction as u32))
    }

    pub(super) const fn after(self, direction: Direction, transition: Transition) -> Self {
        Self(self.0 ^ ((transition.0 & !Transition::LOUD) as u64) << (16 * direction as u32))
    }
}

/// The bits that a stone flips in a neighbour's code.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Transition(u16);

impl Transition {
    pub const NONE: Self = Self(0);
    const LOUD: u16 = 1 << 15;

    pub fn changes_code(self) -> bool {
        self.0 != 0
    }

    /// Whether a threat of an open three or more comes or goes.
    pub fn changes_threat(self) -> bool {
        self.0 >= Self::LOUD
    }
}

/// What one colour can do on a line.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    pub threat: LineThreat,
    /// Where a second stone takes the threat its next step: the five points of a four, the open
    /// four points of an open three, the four points of a three.
    pub raisers: Offsets,
    /// Where the opponent's stone lessens the threat.
    pub spoilers: Offsets,
}

/// What can be put on a free point, in the order of a table's transitions.
const PIECES: [Cell; 3] = [Cell::Stone(Colour::Black), Cell::Stone(Colour::White), Cell::Wall];

/// The number of the piece that is not a stone.
pub(super) const WALL: usize = 2;

/// One piece's transitions, by place in [`STEPS`] and by code. Common codes have low numbers, and
/// so share cache lines. The padding keeps the places from competing for the same ones.
type Transitions = [[Transition; Code::LIMIT + 96]; STEPS.len()];

/// Everything about the codes of one rule.
pub struct LineTable {
    views: Vec<[LineView; 2]>,
    transitions: Box<[Transitions; PIECES.len()]>,
    tallies: Box<[[ThreatCounts; 2]; Code::LIMIT]>,
    prospects: Vec<[Prospect; 2]>,
}

impl LineTable {
    /// The table of `rule`, which is built when it is first needed.
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<LineTable>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Self::build(rule))
    }

    /// Each colour's view, for every code in order.
    pub fn views(&self) -> &[[LineView; 2]] {
        &self.views
    }

    /// What each colour makes on the line whose code has this number.
    pub fn threats(&self, code: usize) -> [LineThreat; 2] {
        self.prospects[code].map(|prospect| prospect.threat)
    }

    pub(super) fn prospect(&self, code: Code, colour: Colour) -> &Prospect {
        &self.prospects[code.index()][colour]
    }

    /// The effects of piece number `piece`: a colour, or [`WALL`].
    pub(super) fn transitions(&self, piece: usize) -> &Transitions {
        &self.transitions[piece]
    }

    /// The codes of a point that sees nothing but the edges.
    pub(super) fn codes_on_empty_board(&self, size: Size, point: Point) -> Codes {
        let mut codes = Codes::OPEN;
        for direction in Direction::ALL {
            for (place, steps) in STEPS.into_iter().enumerate() {
                if !size.contains(point.step(direction, steps)) {
                    let transition = self.transitions[WALL][place][codes.get(direction).index()];
                    codes = codes.after(direction, transition);
                }
            }
        }
        codes
    }

    #[inline(always)]
    pub(super) fn tallies(&self, codes: Codes) -> [ThreatCounts; 2] {
        Direction::ALL.into_iter().fold(
            [ThreatCounts::default(); 2],
            |[black, white], direction| {
                let line = self.tallies[codes.get(direction).index()];
                [black.plus(line[0]), white.plus(line[1])]
            },
        )
    }

    /// Runs the two colours' automata side by side, from the open line.
    fn build(rule: Rule) -> Self {
        let sides = Colour::ALL.map(|colour| ColourAutomaton::build(Viewer { rule, colour }));
        let threats = |pair: [usize; 2]| Colour::ALL.map(|c| sides[c].prospects[pair[c]].threat);
        let loud = |pair| threats(pair).map(|threat| threat.max(LineThreat::Three));

        let mut pairs = Numbering::of([[0, 0], [1, 1]]);
        let mut transitions: Box<[Transitions; PIECES.len()]> = bytemuck::zeroed_box();
        let mut tallies: Box<[[ThreatCounts; 2]; Code::LIMIT]> = bytemuck::zeroed_box();
        let mut code = 0;
        while let Some(&pair) = pairs.items.get(code) {
            tallies[code] = threats(pair).map(ThreatCounts::of);
            for (piece, transitions) in transitions.iter_mut().enumerate() {
                for (place, transitions) in transitions.iter_mut().enumerate() {
                    let next = Colour::ALL.map(|c| sides[c].next[pair[c]][piece][place]);
                    if next != pair {
                        let flag = if loud(next) == loud(pair) { 0 } else { Transition::LOUD };
                        transitions[code] = Transition((pairs.number(next) ^ code) as u16 | flag);
                    }
                }
            }
            code += 1;
        }
        assert!(code <= Transition::LOUD.into());

        let pairs = || pairs.items.iter();
        Self {
            views: pairs().map(|pair| Colour::ALL.map(|c| sides[c].views[pair[c]])).collect(),
            tallies,
            prospects: pairs()
                .map(|pair| Colour::ALL.map(|c| sides[c].prospects[pair[c]]))
                .collect(),
            transitions,
        }
    }
}

fn grid<T>(mut entry: impl FnMut(usize, usize) -> T) -> [[T; STEPS.len()]; PIECES.len()] {
    std::array::from_fn(|piece| std::array::from_fn(|place| entry(piece, place)))
}

/// One colour's automaton. View 0 is dead and view 1 is open.
struct ColourAutomaton {
    views: Vec<LineView>,
    next: Vec<[[usize; STEPS.len()]; PIECES.len()]>,
    prospects: Vec<Prospect>,
}

impl ColourAutomaton {
    fn build(viewer: Viewer) -> Self {
        let mut views = Numbering::of([LineView::default(), LineView::OPEN]);
        let mut next = Vec::new();
        while let Some(&view) = views.items.get(next.len()) {
            let number = next.len();
            next.push(grid(|piece, place| match viewer.place(view, STEPS[place], PIECES[piece]) {
                after if after == view => number,
                after => views.number(after),
            }));
        }

        let mut judge = ThreatCache { viewer, threats: vec![None; next.len()], views: &views };
        let threats: Vec<_> = views.items.iter().map(|&view| judge.threat(view)).collect();
        let prospect = |(&threat, next): (&LineThreat, &[[usize; STEPS.len()]; PIECES.len()])| {
            let after =
                |colour: Colour| STEPS.into_iter().zip(next[colour as usize].map(|n| threats[n]));
            let places = |colour, keep: &dyn Fn(LineThreat) -> bool| {
                after(colour).filter(|&(_, after)| keep(after)).map(|(steps, _)| steps).collect()
            };
            let goal = match threat {
                _ if threat >= LineThreat::Four => LineThreat::Five,
                LineThreat::OpenThree => LineThreat::OpenFour,
                LineThreat::Three => LineThreat::Four,
                _ => LineThreat::Three,
            };
            Prospect {
                threat,
                raisers: places(viewer.colour, &|after| after >= goal),
                spoilers: places(!viewer.colour, &|after| after < threat),
            }
        };
        let prospects = threats.iter().zip(&next).map(prospect).collect();
        Self { views: views.items, next, prospects }
    }
}

/// Works out each view's threat once.
struct ThreatCache<'a> {
    viewer: Viewer,
    views: &'a Numbering<LineView>,
    threats: Vec<Option<LineThreat>>,
}

impl ThreatCache<'_> {
    fn threat(&mut self, view: LineView) -> LineThreat {
        let number = self.views.numbers[&view];
        self.threats[number].unwrap_or_else(|| {
            let threat = self.viewer.threat(view, &mut |after| self.threat(after));
            *self.threats[number].insert(threat)
        })
    }
}

/// Gives each distinct item the next free number.
struct Numbering<T> {
    items: Vec<T>,
    numbers: HashMap<T, usize, FxBuildHasher>,
}

impl<T: Copy + Eq + std::hash::Hash> Numbering<T> {
    fn of(first: [T; 2]) -> Self {
        Self { items: first.to_vec(), numbers: first.into_iter().zip(0..).collect() }
    }

    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with(|| {
            self.items.push(item);
            self.items.len() - 1
        })
    }
}
