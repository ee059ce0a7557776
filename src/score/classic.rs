//! The plain offence and defence scorer, which looks no move ahead.

use std::cmp::Reverse;

use crate::game::{Cell, Colour, Direction, Point, Position};

/// What a window of five points adds to each of its free points, by its stones: 1, 2, 3 or 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassicWeights {
    /// The weights of the mover's stones.
    pub offence: [u32; 4],
    /// The weights of the opponent's stones.
    pub defence: [u32; 4],
}

impl Default for ClassicWeights {
    fn default() -> Self {
        Self { offence: [2, 220, 22_000, 2_200_000], defence: [1, 100, 10_000, 1_000_000] }
    }
}

/// The offence and defence of every point, by [`Point::index`].
pub fn weigh(position: &Position, weights: &ClassicWeights) -> [Vec<u64>; 2] {
    let mover = position.to_move();
    [(mover, weights.offence), (!mover, weights.defence)].map(|(colour, weights)| {
        let mut sums = vec![0; Point::COUNT];
        for stone in position.points_with(Cell::Stone(colour)) {
            for (direction, first) in windows_led_by(position, stone, colour) {
                let window = (0..5).map(|steps| first.step(direction, steps));
                let free = window.filter(|&point| position.cell(point) == Cell::Empty);
                if let Some(&weight) = weights.get(4 - free.clone().count()) {
                    free.for_each(|point| sums[point.index()] += u64::from(weight));
                }
            }
        }
        sums
    })
}

/// The windows that can still win and whose first stone is `stone`, so that each is met once.
fn windows_led_by(
    position: &Position,
    stone: Point,
    colour: Colour,
) -> impl Iterator<Item = (Direction, Point)> {
    Direction::ALL.into_iter().flat_map(move |direction| {
        (0..5)
            .map(move |steps| stone.step(direction, -steps))
            .take_while(move |&first| first == stone || position.cell(first) == Cell::Empty)
            .filter(move |&first| can_win(position, first, direction, colour))
            .map(move |first| (direction, first))
    })
}

/// Whether filling the window that starts at `first` would win for `colour`.
fn can_win(position: &Position, first: Point, direction: Direction, colour: Colour) -> bool {
    let cell = |steps| position.cell(first.step(direction, steps));
    let ends = [cell(-1), cell(5)];
    let length = 5 + usize::from(ends.contains(&Cell::Stone(colour)));
    (0..5).all(|steps| cell(steps) == Cell::Empty || cell(steps) == Cell::Stone(colour))
        && position.rule().wins(colour, length, ends == [Cell::Stone(!colour); 2])
}

/// Sorts `moves`, best first: a win, then by the larger of offence and defence, then by the other,
/// then nearest the centre. Moves that are still equal keep their order.
pub fn rank(position: &Position, weights: &ClassicWeights, moves: &mut [Point]) {
    let [offence, defence] = weigh(position, weights);
    moves.sort_by_cached_key(|&point| {
        let (offence, defence) = (offence[point.index()], defence[point.index()]);
        let wins = position.winning_row(point, position.to_move()).is_some();
        let worth = (wins, offence.max(defence), offence.min(defence));
        (Reverse(worth), point.distance(position.size().centre()))
    });
}
