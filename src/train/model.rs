//! The network in floating point: the parameters that are learned, and the rows that they make.

use fastrand::Rng;
use fearless_simd::Simd;

use super::lanes::Floats;
use crate::game::{Colour, Rule};
use crate::lines::{LineTable, LineThreat};
use crate::score::Weights;
use crate::score::shape::{
    Architecture, DenseLayout, LANES, LAYER_LIMIT, LAYER_UNIT, LINE_LIMIT, LINE_UNIT, OUTPUT_UNIT,
    head,
};

const KINDS: usize = LineThreat::Five as usize + 1;
/// A family of lines has the same threats for both colours, and the same colour where that matters.
const FAMILIES: usize = 2 * KINDS * KINDS;
const DENSE: [DenseLayout; 5] =
    [head::TILE, head::POOLED, head::HIDDEN, head::NEARBY, head::OVERALL];

/// How one row is learned and stored.
#[derive(Clone, Copy)]
struct RowRole {
    /// What 1.0 is in the file.
    unit: f32,
    min: f32,
    max: f32,
    /// The mean and the spread of its first values.
    initial: (f32, f32),
    /// The factoriser: a further row of parameters that is added to this one. Rare lines thus learn from their
    /// family, and their own rows decay to nothing.
    family: Option<usize>,
}

impl RowRole {
    fn new(unit: i32, limit: i16, initial: (f32, f32)) -> Self {
        let max = f32::from(limit) / unit as f32;
        Self { unit: unit as f32, min: -max, max, initial, family: None }
    }

    fn line(spread: f32) -> Self {
        Self::new(LINE_UNIT, LINE_LIMIT, (0.0, spread))
    }
}

/// The shape of a rule's parameters: a row for each of the network's, and then the families'.
pub struct FloatModel {
    pub shape: Architecture,
    roles: Vec<RowRole>,
}

impl FloatModel {
    pub fn new(rule: Rule) -> Self {
        let (shape, table) = (Architecture::of(rule), LineTable::of(rule));
        let line = |row: usize, for_moves: bool| {
            let (code, colour) = shape.classes.example(row);
            let [own, other] = [colour, !colour].map(|side| table.threats(code)[side] as usize);
            let family = (usize::from(rule.restricts(!colour)) * KINDS + own) * KINDS + other;
            if for_moves || table.views()[code].iter().any(|view| view.has_stones()) {
                RowRole {
                    family: Some(shape.rows() + usize::from(for_moves) * FAMILIES + family),
                    ..RowRole::line(0.02)
                }
            } else {
                // So a point that sees no stone adds nothing, on a board of any size.
                RowRole { max: 0.0, ..RowRole::line(0.0) }
            }
        };
        let mut roles: Vec<RowRole> =
            (0..shape.classes.rows()).map(|row| line(row, false)).collect();
        roles.extend((0..shape.classes.rows()).map(|row| line(row, true)));
        while roles.len() < shape.rows() {
            roles.extend(Self::head_roles());
        }
        Self { shape, roles }
    }

    fn head_roles() -> [RowRole; head::ROWS] {
        let mut roles = [RowRole::line(0.05); head::ROWS];
        for dense in DENSE {
            roles[dense.weights()].fill(RowRole::new(
                LAYER_UNIT,
                LAYER_LIMIT,
                (0.0, (dense.inputs as f32).sqrt().recip()),
            ));
            roles[dense.bias()] = RowRole::new(LAYER_UNIT * LAYER_UNIT, i16::MAX, (0.2, 0.0));
        }
        roles[head::TILE.bias()].max = 0.0;
        roles[head::OUTPUTS..head::SITUATION].fill(RowRole::new(OUTPUT_UNIT, i16::MAX, (0.0, 0.3)));
        roles
    }

    fn parameter_rows(&self) -> usize {
        self.shape.rows() + 2 * FAMILIES
    }

    pub fn initial(&self, rng: &mut Rng) -> Vec<Floats> {
        let initial = |row: usize| self.roles.get(row).map_or((0.0, 0.15), |role| role.initial);
        let mut draw = |(mean, spread): (f32, f32)| {
            Floats::of(|_| mean + spread * 12_f32.sqrt() * (rng.f32() - 0.5))
        };
        (0..self.parameter_rows()).map(|row| draw(initial(row))).collect()
    }

    pub fn import(&self, weights: &Weights) -> Vec<Floats> {
        let numbers: Vec<i16> = weights.numbers().collect();
        let row =
            |(row, role): (&[i16], &RowRole)| Floats::of(|lane| f32::from(row[lane]) / role.unit);
        let mut parameters: Vec<_> = numbers.chunks(LANES).zip(&self.roles).map(row).collect();
        parameters.resize(self.parameter_rows(), Floats::ZERO);
        parameters
    }

    pub fn export(&self, rows: &FloatRows) -> Weights {
        let numbers = rows
            .all
            .iter()
            .zip(&self.roles)
            .flat_map(|(row, role)| row.0.map(|value| (value * role.unit).round() as i16));
        Weights::from_numbers(self.shape.rule, &numbers.collect::<Vec<_>>())
            .expect("the shape is the model's")
    }

    /// Brings the parameters back within their limits, and makes the network's rows from them.
    /// Rows are rounded as in the file, which makes the training quantisation-aware.
    #[inline(always)]
    pub fn build<S: Simd>(&self, simd: S, parameters: &mut [Floats], rows: &mut FloatRows) {
        rows.all.clear();
        for (row, role) in self.roles.iter().enumerate() {
            let mut sum = parameters[row].load(simd).clamp(role.min, role.max);
            parameters[row] = sum.floats();
            if let Some(family) = role.family {
                sum = (sum + parameters[family].load(simd)).clamp(role.min, role.max);
            }
            rows.all.push(((sum * role.unit).round() * role.unit.recip()).floats());
        }
        for mover in Colour::ALL {
            let (head, turned) = (&rows.all[self.shape.head(mover)..], &mut rows.turned[mover]);
            turned.resize(head::ROWS, Floats::ZERO);
            for first in DENSE.into_iter().flat_map(|dense| dense.weights().step_by(LANES)) {
                for output in 0..LANES {
                    turned[first + output] = Floats::of(|input| head[first + input].0[output]);
                }
            }
        }
    }

    /// Turns a gradient of the network's rows into one of the parameters.
    #[inline(always)]
    pub fn pass_to_families<S: Simd>(&self, simd: S, gradient: &mut [Floats]) {
        for (row, role) in self.roles.iter().enumerate() {
            if let Some(family) = role.family {
                let slope = gradient[row].load(simd);
                gradient[family] += slope;
            }
        }
    }
}

/// The network's rows, as floats.
#[derive(Clone, Default)]
pub struct FloatRows {
    pub all: Vec<Floats>,
    /// Each mover's dense layers with every square of weights transposed, for the backward pass.
    pub turned: [Vec<Floats>; 2],
}
