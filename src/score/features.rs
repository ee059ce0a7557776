//! The network's input features. Playing and training both read them from here.

use std::mem::replace;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use crate::game::{Colour, Direction, Point, Rule, Size};
use crate::lines::{Board, Code, Codes, LineTable, LineView, PointSet, Threat};

/// The classes of a rule's lines. A class is what one colour and its opponent can still do on a
/// line, from either end. Only in renju does it matter which colour that is.
pub struct LineClasses {
    /// The row of each class as a straight line, by code and colour. The diagonal's is the next.
    straight_rows: Box<[[u16; 2]; Code::LIMIT]>,
    /// A code and a colour of each class.
    examples: Vec<(usize, Colour)>,
}

impl LineClasses {
    /// The classes of `rule`, which are numbered in the order of their views, which is what the file of
    /// weights relies on.
    pub fn of(rule: Rule) -> &'static Self {
        static CLASSES: [OnceLock<LineClasses>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        CLASSES[rule as usize].get_or_init(|| {
            let views = LineTable::of(rule).views();
            let key = |code: usize, colour: Colour| {
                let pair = [colour, !colour].map(|side| views[code][side].simplified());
                (rule.restricts(!colour), pair.min(pair.map(LineView::mirrored)))
            };
            let keys: Vec<_> =
                (0..views.len()).map(|code| Colour::ALL.map(|colour| key(code, colour))).collect();
            let mut examples = FxHashMap::default();
            for (code, colour) in
                (0..views.len()).flat_map(|code| Colour::ALL.map(|colour| (code, colour)))
            {
                examples.entry(keys[code][colour]).or_insert((code, colour));
            }
            let mut examples: Vec<_> = examples.into_iter().collect();
            examples.sort_unstable();
            let numbers: FxHashMap<_, _> = examples.iter().map(|(key, _)| key).zip(0..).collect();
            let mut straight_rows: Box<[_; Code::LIMIT]> = bytemuck::zeroed_box();
            for (rows, keys) in straight_rows.iter_mut().zip(&keys) {
                *rows = keys.map(|key| 2 * numbers[&key]);
            }
            Self { straight_rows, examples: examples.iter().map(|&(_, example)| example).collect() }
        })
    }

    /// How many rows a table with one for each class needs: straight and diagonal lines differ.
    pub fn rows(&self) -> usize {
        2 * self.examples.len()
    }

    /// The row of a line as each colour sees it.
    #[inline(always)]
    pub fn row(&self, code: Code, direction: Direction) -> [usize; 2] {
        let [black, white] = self.straight_rows[code.index()];
        let diagonal = direction as usize / 2;
        [usize::from(black) + diagonal, usize::from(white) + diagonal]
    }

    /// The rows of a point's four lines.
    #[inline(always)]
    pub fn rows_of(&self, codes: Codes) -> [[usize; 2]; 4] {
        let [a, b, c, d] = Direction::ALL;
        [
            self.row(codes.get(a), a),
            self.row(codes.get(b), b),
            self.row(codes.get(c), c),
            self.row(codes.get(d), d),
        ]
    }

    /// The rows of the three lines of a point that cross its line along `direction`.
    #[inline(always)]
    pub fn rows_across(&self, codes: Codes, direction: Direction) -> [[usize; 2]; 3] {
        let (codes, [_, a, b, c]) = (codes.starting_with(direction), Direction::ALL);
        let turned = |by: Direction| Direction::ALL[(direction as usize + by as usize) % 4];
        [
            self.row(codes.get(a), turned(a)),
            self.row(codes.get(b), turned(b)),
            self.row(codes.get(c), turned(c)),
        ]
    }

    /// The number of a code that has `row`, and the colour that sees it so.
    pub fn example(&self, row: usize) -> (usize, Colour) {
        self.examples[row / 2]
    }
}

/// The regions, of up to five by five points, over which the network adds up what it sees.
#[derive(Clone)]
pub struct Tiles {
    size: Size,
    count: usize,
    of_column: [u8; Point::STRIDE],
    of_row: [u8; Point::STRIDE],
    /// The rows of the board in each row of tiles.
    bands: ArrayVec<Range<usize>, { Self::MAX_ACROSS }>,
    /// A bit for each column of the board, in each column of tiles.
    stacks: ArrayVec<u32, { Self::MAX_ACROSS }>,
}

impl Tiles {
    const SIDE: usize = 5;
    const MAX_ACROSS: usize = Size::MAX.div_ceil(Self::SIDE);
    /// The most tiles that any board has.
    pub const MAX: usize = Self::MAX_ACROSS.pow(2);

    /// Cuts a board as evenly as it goes.
    pub fn new(size: Size) -> Self {
        let [across, down] = [size.width(), size.height()].map(|side| side.div_ceil(Self::SIDE));
        let (mut of_column, mut of_row) = ([0; Point::STRIDE], [0; Point::STRIDE]);
        for (tiles, side, count, stride) in
            [(&mut of_column, size.width(), across, 1), (&mut of_row, size.height(), down, across)]
        {
            for (place, tile) in tiles.iter_mut().enumerate().take(side) {
                *tile = ((2 * place + 1) * count / (2 * side) * stride) as u8;
            }
        }
        let runs = |tiles: &[u8]| {
            let lengths = tiles.chunk_by(u8::eq).map(<[u8]>::len);
            lengths.scan(0, |end, length| Some(replace(end, *end + length)..*end)).collect()
        };
        let [columns, bands]: [ArrayVec<_, { Self::MAX_ACROSS }>; 2] =
            [&of_column[..size.width()], &of_row[..size.height()]].map(runs);
        let stacks = columns.iter().map(|run| (1 << run.end) - (1 << run.start)).collect();
        Self { size, count: across * down, of_column, of_row, bands, stacks }
    }

    /// The board that the tiles cover.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many tiles there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The tile that holds `point`.
    #[inline(always)]
    pub fn of(&self, point: Point) -> usize {
        usize::from(self.of_column[point.x()] + self.of_row[point.y()])
    }

    /// A bit for each tile that holds any of `points`.
    #[inline(always)]
    pub fn holding(&self, points: &PointSet) -> u64 {
        let mut tiles = 0;
        for band in self.bands.iter().rev() {
            let columns = points.columns_in(band.clone());
            for stack in self.stacks.iter().rev() {
                tiles = 2 * tiles + u64::from(columns & stack != 0);
            }
        }
        tiles
    }
}

/// How many kinds of [`situation`] there are.
pub const SITUATIONS: usize = 4;

/// The worst that the opponent threatens, which changes what a good move looks like.
pub fn situation(board: &Board) -> usize {
    let threats = [Threat::OpenFour, Threat::FourThree, Threat::DoubleThree];
    threats
        .into_iter()
        .position(|threat| board.has(!board.to_move(), threat))
        .unwrap_or(threats.len())
}

/// How many kinds of [`Bearings::of`] there are.
pub const BEARINGS: usize = 22;

/// Where points lie from an earlier move, up to symmetry.
#[derive(Clone, Copy)]
pub struct Bearings {
    from: Point,
    kinds: &'static [u8; Point::COUNT],
}

impl Bearings {
    /// Bearings from the last move and the one before, as far as the board knows them.
    pub fn from_recent_moves(board: &Board) -> [Self; 2] {
        static KINDS: LazyLock<[u8; Point::COUNT]> = LazyLock::new(|| {
            let mut kinds = [BEARINGS as u8 - 1; Point::COUNT];
            for (across, down) in
                (-5_i32..=5).flat_map(|across| (-5_i32..=5).map(move |down| (across, down)))
            {
                let (near, far) = (across.abs().min(down.abs()), across.abs().max(down.abs()));
                let offset =
                    Point::default().step(Direction::Row, across).step(Direction::Column, down);
                kinds[offset.index()] = (far * (far + 1) / 2 + near) as u8;
            }
            kinds
        });
        [0, 1].map(|ago| {
            board.recent_move(ago).map_or(Self::UNKNOWN, |from| Self { from, kinds: &KINDS })
        })
    }

    /// Bearings from no known move.
    pub const UNKNOWN: Self = Self { from: Point::new(0, 0), kinds: &[0; Point::COUNT] };

    /// The kind of `point`'s place: 0 for an unknown move, and the last for a distant one.
    #[inline(always)]
    pub fn of(self, point: Point) -> usize {
        self.kinds[point.index().wrapping_sub(self.from.index()) % Point::COUNT].into()
    }
}
