//! The learned weights of a rule, and their file. docs/training.md gives its layout.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::layers::Layers;
use super::shape::{Architecture, LANES, Row};
use crate::game::{Colour, Rule};

const MAGIC: &[u8; 8] = b"WUZIWGTS";
const VERSION: u16 = 2;

/// Why bytes are not weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadWeights {
    /// The bytes are some other kind of file.
    #[error("not a file of weights")]
    Foreign,
    /// Another release wrote the file.
    #[error("format version {0} is unknown to this release, which reads version {VERSION}")]
    Version(u16),
    /// The file was cut short or changed.
    #[error("the file is damaged: its checksum is wrong")]
    Checksum,
    /// The file is whole, but not of this release's shape.
    #[error("the weights do not have the shape that their rule needs")]
    Shape,
}

/// The network of one rule, which serves every size of board.
pub struct Weights {
    pub(super) shape: Architecture,
    pub(super) rows: Vec<Row>,
    /// Each mover's dense layers again, in the order that the vector instructions want. Movers
    /// with one head share them, which halves what the processor must keep in its cache.
    pub(super) layers: [Arc<Layers>; 2],
}

impl Weights {
    /// No file of weights is longer.
    pub const MAX_BYTES: u64 = 16 << 20;

    /// A build with the feature `external-weights` has none built in.
    ///
    /// # Panics
    /// Always: such a build must give the engine the weights of each rule before it is played.
    #[cfg(feature = "external-weights")]
    pub fn embedded(rule: Rule) -> Arc<Self> {
        panic!("this build has no weights of its own, and was given none for {rule}")
    }

    /// The weights that are built in.
    #[cfg(not(feature = "external-weights"))]
    pub fn embedded(rule: Rule) -> Arc<Self> {
        static LOADED: [OnceLock<Arc<Weights>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        let bytes: &[u8] = match rule {
            Rule::Freestyle => include_bytes!("weights/freestyle.wuzi"),
            Rule::Standard => include_bytes!("weights/standard.wuzi"),
            Rule::Renju => include_bytes!("weights/renju.wuzi"),
            Rule::Caro => include_bytes!("weights/caro.wuzi"),
            Rule::Caro6 => include_bytes!("weights/caro6.wuzi"),
        };
        let load = || Arc::new(Self::from_bytes(bytes).expect("the built-in weights are sound"));
        Arc::clone(LOADED[rule as usize].get_or_init(load))
    }

    /// The rule that the weights are for.
    pub fn rule(&self) -> Rule {
        self.shape.rule
    }

    /// Takes the numbers of a rule's network, in the order of its [`Architecture`].
    pub(crate) fn from_numbers(rule: Rule, numbers: &[i16]) -> Result<Self, BadWeights> {
        let shape = Architecture::of(rule);
        if numbers.len() != shape.rows() * LANES {
            return Err(BadWeights::Shape);
        }
        let rows: Vec<Row> = numbers.as_chunks().0.iter().copied().map(Row).collect();
        let [first, second] = Colour::ALL.map(|mover| shape.head(mover));
        let layers_from = |head: usize| Arc::new(Layers::new(&rows[head..]));
        let black = layers_from(first);
        let white = if second == first { Arc::clone(&black) } else { layers_from(second) };
        Ok(Self { shape, rows, layers: [black, white] })
    }

    /// The numbers of the network, in the order of its [`Architecture`].
    pub(crate) fn numbers(&self) -> impl Iterator<Item = i16> {
        self.rows.iter().flat_map(|row| row.0)
    }

    /// Reads a file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BadWeights> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(BadWeights::Foreign)?;
        let (version, rest) = rest.split_first_chunk().ok_or(BadWeights::Checksum)?;
        if u16::from_le_bytes(*version) != VERSION {
            return Err(BadWeights::Version(u16::from_le_bytes(*version)));
        }
        let (checksum, body) = rest.split_first_chunk().ok_or(BadWeights::Checksum)?;
        if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err(BadWeights::Checksum);
        }
        let numbers: Vec<i16> =
            body.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        let (&code, numbers) = numbers.split_first().ok_or(BadWeights::Shape)?;
        Self::from_numbers(Rule::from_code(code.into()).ok_or(BadWeights::Shape)?, numbers)
    }

    /// Writes a file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let words = [self.rule().code().into()].into_iter().chain(self.numbers());
        let body: Vec<u8> = words.flat_map(i16::to_le_bytes).collect();
        [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weights for {}", self.rule())
    }
}
