//! One position's pass through the floating-point network, forward and back. It mirrors the
//! engine's whole-number network, which the tests hold it to.

mod moves;

use fearless_simd::Simd;

use super::lanes::{Floats, Lanes};
use super::loss::Loss;
use super::model::FloatRows;
use super::samples::Sample;
use crate::game::Colour;
use crate::score::features::Tiles;
use crate::score::shape::{
    Architecture, BOARD_SHIFT, DenseLayout, LANES, LAYER_LIMIT, LAYER_UNIT, LINE_UNIT, POINT_LIMIT,
    POOL_SHIFT, TILE_SHIFT, head,
};

const POINT_CAP: f32 = POINT_LIMIT as f32 / LINE_UNIT as f32;
const LAYER_CAP: f32 = LAYER_LIMIT as f32 / LAYER_UNIT as f32;
const TILE_SCALE: f32 = LINE_UNIT as f32 / (LAYER_UNIT << TILE_SHIFT) as f32;
/// How much each of the pooled layer's rows of inputs is scaled by.
const POOL_SCALES: [f32; 4] = [1.0 / (1 << POOL_SHIFT) as f32, 1.0, BOARD_SCALE, BOARD_SCALE];
const BOARD_SCALE: f32 = 1.0 / (1 << BOARD_SHIFT) as f32;

/// Reads the network's rows, and adds to their gradient.
pub struct Backprop<'a, S: Simd> {
    simd: S,
    shape: Architecture,
    rows: &'a FloatRows,
    gradient: &'a mut [Floats],
    pub loss: Loss,
    /// The first row of the mover's head.
    head: usize,
    turned: &'a [Floats],
    // The rest is working space, kept to spare allocations.
    /// Each point's tile, and the rows of its lines as the mover and the opponent see them.
    points: Vec<(usize, [[usize; 2]; 4])>,
    /// The sums of each point, before clipping.
    sums: Vec<[Floats; 2]>,
    /// The inputs of each tile, and later their slopes.
    tiles: Vec<[Floats; 2]>,
    outputs: Vec<Floats>,
    moves: moves::Workspace,
}

impl<'a, S: Simd> Backprop<'a, S> {
    pub fn new(
        simd: S,
        shape: Architecture,
        rows: &'a FloatRows,
        gradient: &'a mut [Floats],
    ) -> Self {
        let (loss, points, sums, tiles, outputs, moves) = Default::default();
        Self {
            simd,
            shape,
            rows,
            gradient,
            loss,
            head: 0,
            turned: &[],
            points,
            sums,
            tiles,
            outputs,
            moves,
        }
    }

    /// Counts a sample's loss, adds its slopes to the gradient, and returns the value's logit.
    #[inline(always)]
    pub fn learn(&mut self, sample: &Sample) -> f32 {
        (self.head, self.turned) = (self.shape.head(sample.mover), &self.rows.turned[sample.mover]);
        let tiles = Tiles::new(sample.size);
        self.points.clear();
        for seen in &sample.points {
            let mut lines = self.shape.classes.rows_of(seen.codes);
            if sample.mover == Colour::White {
                lines.iter_mut().for_each(|line| line.swap(0, 1));
            }
            self.points.push((tiles.of(seen.point), lines));
        }
        self.sums.resize(self.sums.len().max(self.points.len()), [Floats::ZERO; 2]);

        self.sum_tiles(tiles.count());
        let pooled = self.pool();
        let hidden = self.forward(head::POOLED, &pooled);
        self.learn_moves(sample, hidden.floats());
        let last = self.forward(head::HIDDEN, &[hidden.floats()]);
        let (weights, bias) = (self.head + head::OUTPUTS, self.head + head::OUTPUT_BIAS);
        let [value, draw, ..] = self.rows.all[bias].0;
        let logits = [value + last.dot(self.row(weights)), draw + last.dot(self.row(weights + 1))];

        let mut slope = Floats::ZERO.load(self.simd);
        for (index, error) in self.loss.add_value(logits, sample).into_iter().enumerate() {
            self.gradient[weights + index] += last * error;
            self.gradient[bias].0[index] += error;
            slope += self.row(weights + index) * error;
        }
        let [slope] = self.backward(head::HIDDEN, &[hidden.floats()], last, slope);
        let slopes = self.backward(head::POOLED, &pooled, hidden, slope);
        self.unpool(&pooled, slopes);
        self.teach_lines();
        logits[0]
    }

    #[inline(always)]
    fn row(&self, row: usize) -> Lanes<S> {
        self.rows.all[row].load(self.simd)
    }

    #[inline(always)]
    fn sum_tiles(&mut self, count: usize) {
        self.tiles.clear();
        self.tiles.resize(count, [Floats::ZERO; _]);
        for (index, &(tile, lines)) in self.points.iter().enumerate() {
            for part in 0..2 {
                let [a, b, c, d] = lines;
                let sum = (self.row(a[part]) + self.row(b[part]))
                    + (self.row(c[part]) + self.row(d[part]));
                self.sums[index][part] = sum.floats();
                self.tiles[tile][part] += sum.clamp(0.0, POINT_CAP);
            }
        }
        for row in self.tiles.as_flattened_mut() {
            *row = (row.load(self.simd) * TILE_SCALE).clamp(0.0, LAYER_CAP).floats();
        }
    }

    /// Takes the slopes of the tiles to the rows of the lines.
    #[inline(always)]
    fn teach_lines(&mut self) {
        for (&(tile, lines), sums) in self.points.iter().zip(&self.sums) {
            for (part, sum) in sums.iter().enumerate() {
                let slope = self.tiles[tile][part]
                    .load(self.simd)
                    .unless_clipped(sum.load(self.simd), POINT_CAP);
                for line in lines {
                    self.gradient[line[part]] += slope;
                }
            }
        }
    }

    /// Runs the tile layer, and gathers the inputs of the next.
    #[inline(always)]
    fn pool(&mut self) -> [Floats; 4] {
        let mut pooled = [Floats::ZERO; _];
        self.outputs.clear();
        self.outputs.resize(self.tiles.len(), Floats::ZERO);
        for (index, tile) in self.tiles.iter().enumerate().filter(|(_, tile)| !is_empty(tile)) {
            let output = self.forward(head::TILE, tile);
            pooled[0] += output;
            pooled[1] = pooled[1].load(self.simd).max(output).floats();
            for (sum, row) in pooled[2..].iter_mut().zip(tile) {
                *sum += row.load(self.simd);
            }
            self.outputs[index] = output.floats();
        }
        for (row, scale) in pooled.iter_mut().zip(POOL_SCALES) {
            *row = (row.load(self.simd) * scale).clamp(0.0, LAYER_CAP).floats();
        }
        pooled
    }

    /// Takes the slopes of the pooled inputs back to the tiles.
    #[inline(always)]
    fn unpool(&mut self, pooled: &[Floats; 4], mut slopes: [Lanes<S>; 4]) {
        for (index, slope) in slopes.iter_mut().enumerate() {
            *slope =
                slope.unless_clipped(pooled[index].load(self.simd), LAYER_CAP) * POOL_SCALES[index];
        }
        for index in 0..self.tiles.len() {
            let (tile, output) = (self.tiles[index], self.outputs[index].load(self.simd));
            if is_empty(&tile) {
                continue;
            }
            let slope = slopes[0] + slopes[1].where_equal(output, pooled[1].load(self.simd));
            for (part, slope) in
                self.backward(head::TILE, &tile, output, slope).into_iter().enumerate()
            {
                let slope = (slope + slopes[2 + part])
                    .unless_clipped(tile[part].load(self.simd), LAYER_CAP);
                self.tiles[index][part] = (slope * TILE_SCALE).floats();
            }
        }
    }

    #[inline(always)]
    fn weighted_sums(&self, dense: DenseLayout, inputs: &[Floats]) -> Lanes<S> {
        let rows = &self.rows.all[self.head..];
        let mut sums = rows[dense.bias()].load(self.simd);
        for (inputs, weights) in inputs.iter().zip(rows[dense.weights()].as_chunks().0) {
            sums += self.weigh(inputs, weights);
        }
        sums
    }

    #[inline(always)]
    fn forward(&self, dense: DenseLayout, inputs: &[Floats]) -> Lanes<S> {
        self.weighted_sums(dense, inputs).clamp(0.0, LAYER_CAP)
    }

    /// Takes the slopes of a layer's weighted sums to its weights.
    #[inline(always)]
    fn teach_layer(&mut self, dense: DenseLayout, inputs: &[Floats], slope: Lanes<S>) {
        let gradient = &mut self.gradient[self.head..];
        gradient[dense.bias()] += slope;
        for (row, &input) in
            gradient[dense.weights()].iter_mut().zip(bytemuck::cast_slice::<_, f32>(inputs))
        {
            *row += slope * input;
        }
    }

    /// Takes the slopes of a layer's outputs to its weights, and returns those of its inputs.
    #[inline(always)]
    fn backward<const ROWS: usize>(
        &mut self,
        dense: DenseLayout,
        inputs: &[Floats; ROWS],
        output: Lanes<S>,
        slope: Lanes<S>,
    ) -> [Lanes<S>; ROWS] {
        let slope = slope.unless_clipped(output, LAYER_CAP);
        self.teach_layer(dense, inputs, slope);
        let mut slopes = [slope; ROWS];
        for (slopes, weights) in slopes.iter_mut().zip(self.turned[dense.weights()].as_chunks().0) {
            *slopes = self.weigh(std::hint::black_box(&slope.floats()), weights);
        }
        slopes
    }

    /// The sum of the rows of `weights`, each times its lane of `inputs`.
    #[inline(always)]
    fn weigh(&self, inputs: &Floats, weights: &[Floats; LANES]) -> Lanes<S> {
        // Two sums, so that one addition need not wait for the last.
        let [mut even, mut odd] = [Floats::ZERO.load(self.simd); 2];
        for (inputs, weights) in inputs.0.as_chunks::<2>().0.iter().zip(weights.as_chunks::<2>().0)
        {
            even += weights[0].load(self.simd) * inputs[0];
            odd += weights[1].load(self.simd) * inputs[1];
        }
        even + odd
    }
}

#[inline(always)]
fn is_empty(tile: &[Floats; 2]) -> bool {
    bytemuck::cast_slice::<_, u32>(tile).iter().fold(0, |any, bits| any | bits) << 1 == 0
}

#[cfg(test)]
mod tests;
