//! The teacher's training samples, as the network's process reads them.

use super::batch::LaneOutput;
use super::chances::WinChances;
use super::features::{InputFrame, describe};
use crate::game::{Colour, Point};
use crate::lines::Board;

/// A position and its policy target. The value target may be known only later in the game.
pub struct TeacherSample {
    mover: Colour,
    /// A frame of features, then a frame of move shares.
    words: Vec<u32>,
}

impl TeacherSample {
    /// The sample for `board`, with a `policy` over some of its `candidates`.
    pub fn new(
        board: &mut Board,
        frame: InputFrame,
        candidates: &[Point],
        policy: Vec<(Point, f32)>,
    ) -> Self {
        let mut words = vec![0; 2 * frame.area()];
        let (features, shares) = words.split_at_mut(frame.area());
        describe(board, candidates.iter().copied(), frame, features);
        for (point, share) in policy {
            shares[frame.place(point)] = share.to_bits();
        }
        Self { mover: board.to_move(), words }
    }

    /// Adds the sample to `output`, with `value` as its target.
    pub fn hand_in(&self, value: WinChances, output: &mut LaneOutput) {
        let chances = [value.win(self.mover), value.win(!self.mover), value.draw()];
        output.samples.extend(&self.words);
        output.samples.extend(chances.map(f32::to_bits));
        output.positions += 1;
    }
}
