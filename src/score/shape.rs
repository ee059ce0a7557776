//! Where each part of the network lies among its rows of weights, and what their numbers mean.
//!
//! A position's value:
//! 1. The feature transformer: each free point adds up the rows of its four lines, once as each colour sees them, and clips
//!    the sums. This is its offence and its defence, and where crossing threats are learned.
//! 2. The points are added up by tile. Only these accumulators are carried from move to move.
//! 3. One layer reads each tile, with the mover's half first.
//! 4. The sum and the maximum of that over the tiles, and the whole board's sums, pass two more
//!    layers, to the logit of the mover's expected points and that of a draw.
//!
//! A move's policy logit adds up rows for its four lines, the situation, and its bearings from the last
//! two moves, with what two more layers make of its tile and of the whole position. That is
//! rectified, and weighed by a row for the situation.

use std::ops::Range;

use super::features::{BEARINGS, LineClasses, SITUATIONS};
use crate::game::{Colour, Rule};

/// The numbers in a row, and the outputs of each layer. The kernels take any multiple of 32.
pub const LANES: usize = 32;
/// One vector register of the widest kind, and one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; LANES]);

/// What 1.0 is in a row of a line, a situation or a bearing.
pub const LINE_UNIT: i32 = 256;
/// No row of a line, a situation or a bearing holds more, so that the nine terms of a policy logit add up in 16 bits.
pub const LINE_LIMIT: i16 = i16::MAX / 9;
/// A point's sums are clipped to this, so that a tile's fit in 16 bits.
pub const POINT_LIMIT: i16 = 1023;
/// What 1.0 is in the inputs and the weights of a layer, which are single bytes.
pub const LAYER_UNIT: i32 = 64;
/// The most that an input or a weight of a layer holds. Above it, AVX2 would saturate where VNNI does not.
pub const LAYER_LIMIT: i16 = 127;
/// What 1.0 is in the rows that give the outputs.
pub const OUTPUT_UNIT: i32 = 1024;
/// The bits shifted off a tile's accumulator, to make them inputs.
pub const TILE_SHIFT: u32 = 4;
/// The bits shifted off the sum of the tile layer's outputs.
pub const POOL_SHIFT: u32 = 1;
/// The bits shifted off the sum of the tiles' inputs.
pub const BOARD_SHIFT: u32 = 2;

/// A dense layer: a row of weights for each input, and then a row of biases.
#[derive(Clone, Copy)]
pub struct DenseLayout {
    /// The layer's first row.
    pub start: usize,
    /// How many inputs the layer has.
    pub inputs: usize,
}

impl DenseLayout {
    /// The layer's rows of weights.
    pub const fn weights(self) -> Range<usize> {
        self.start..self.bias()
    }

    /// The layer's row of biases, in which 1.0 is [`LAYER_UNIT`] squared.
    pub const fn bias(self) -> usize {
        self.start + self.inputs
    }
}

/// The rows that belong to one mover, counted from the first of them.
pub mod head {
    use super::{BEARINGS, DenseLayout, LANES, SITUATIONS};

    /// The value's layer that reads a tile. No bias is above zero, so an empty tile gives nothing.
    pub const TILE: DenseLayout = DenseLayout { start: 0, inputs: 2 * LANES };
    /// The value's layer that reads the sum and the maximum over the tiles, and the board's sums.
    pub const POOLED: DenseLayout = DenseLayout { start: TILE.bias() + 1, inputs: 4 * LANES };
    /// The value's last hidden layer, which reads the output of [`POOLED`].
    pub const HIDDEN: DenseLayout = DenseLayout { start: POOLED.bias() + 1, inputs: LANES };
    /// The policy's layer that reads a tile, for the moves in it.
    pub const NEARBY: DenseLayout = DenseLayout { start: HIDDEN.bias() + 1, inputs: TILE.inputs };
    /// The policy's layer that reads the output of [`POOLED`], for all moves.
    pub const OVERALL: DenseLayout = DenseLayout { start: NEARBY.bias() + 1, inputs: LANES };
    /// The weights of the value's two outputs: the expected points and the draw.
    pub const OUTPUTS: usize = OVERALL.bias() + 1;
    /// The biases of the value's outputs, in the first two lanes.
    pub const OUTPUT_BIAS: usize = OUTPUTS + 2;
    /// The weights of a policy logit, by situation.
    pub const POLICY_OUTPUTS: usize = OUTPUT_BIAS + 1;
    /// What each situation adds to a move's sums.
    pub const SITUATION: usize = POLICY_OUTPUTS + SITUATIONS;
    /// What each bearing adds, from the last move and from the one before.
    pub const BEARING: [usize; 2] = [SITUATION + SITUATIONS, SITUATION + SITUATIONS + BEARINGS];
    /// How many rows a head has.
    pub const ROWS: usize = BEARING[1] + BEARINGS;
}

/// The rows of a rule's network: the value's lines, the policy's lines, and the heads.
#[derive(Clone, Copy)]
pub struct Architecture {
    /// The rule that the network plays.
    pub rule: Rule,
    /// The classes of the rule's lines.
    pub classes: &'static LineClasses,
}

impl Architecture {
    /// The architecture of `rule`'s network.
    pub fn of(rule: Rule) -> Self {
        Self { rule, classes: LineClasses::of(rule) }
    }

    /// The first row of the policy's lines.
    pub fn policy_lines(self) -> usize {
        self.classes.rows()
    }

    /// The first row of a mover's head. Only in renju does White have one of its own.
    pub fn head(self, mover: Colour) -> usize {
        2 * self.classes.rows() + usize::from(self.rule.restricts(!mover)) * head::ROWS
    }

    /// How many rows the whole network has.
    pub fn rows(self) -> usize {
        self.head(Colour::White) + head::ROWS
    }
}
