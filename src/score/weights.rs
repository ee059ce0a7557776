//! The learned weights of a rule, and their file. docs/training.md gives its layout.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::features::{BEARINGS, COMBINATIONS, SITUATIONS};
use crate::game::{Colour, Rule};

const MAGIC: &[u8; 8] = b"WUZIWGTS";
const VERSION: u16 = 1;

/// Why bytes are not weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadWeights {
    /// They are some other kind of file.
    #[error("not a file of weights")]
    Foreign,
    /// Another release wrote them.
    #[error("format version {0} is unknown to this release, which reads version {VERSION}")]
    Version(u16),
    /// They were cut short or changed.
    #[error("the file is damaged: its checksum is wrong")]
    Checksum,
    /// They are whole, but not of this release's shape.
    #[error("the weights do not have the shape that their rule needs")]
    Shape,
}

/// What each combination of threats is worth, to a position and to a move.
#[derive(Clone, PartialEq, Eq)]
pub struct Weights {
    rule: Rule,
    pub(crate) values: Vec<i16>,
}

impl Weights {
    /// No file of weights is longer.
    pub const MAX_BYTES: u64 = 16 << 20;
    /// How many weights one mover has.
    pub(crate) const PER_MOVER: usize = (1 + SITUATIONS) * 2 * COMBINATIONS + 2 * BEARINGS;

    /// The weights that are built in.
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

    /// The rule that they are for.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn new(rule: Rule, values: Vec<i16>) -> Self {
        Self { rule, values }
    }

    /// How many weights a rule has. Only in renju do the colours differ.
    pub(crate) fn count(rule: Rule) -> usize {
        Self::start(rule, Colour::White) + Self::PER_MOVER
    }

    /// Where a mover's weights begin.
    pub(crate) fn start(rule: Rule, mover: Colour) -> usize {
        usize::from(rule == Rule::Renju && mover == Colour::White) * Self::PER_MOVER
    }

    /// Where, among them, the offence and defence weights for a position's value begin.
    pub(crate) const VALUE: [usize; 2] = [0, COMBINATIONS];

    /// The same for a move's rating.
    pub(crate) fn rating(situation: usize) -> [usize; 2] {
        Self::VALUE.map(|start| start + (1 + situation) * 2 * COMBINATIONS)
    }

    /// The same for its bearings from the last two moves.
    pub(crate) const BEARINGS: [usize; 2] =
        [Self::PER_MOVER - 2 * BEARINGS, Self::PER_MOVER - BEARINGS];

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
        let mut values = body.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let rule =
            values.next().and_then(|code| Rule::from_code(code.into())).ok_or(BadWeights::Shape)?;
        (values.len() == Self::count(rule))
            .then(|| Self::new(rule, values.collect()))
            .ok_or(BadWeights::Shape)
    }

    /// Writes a file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let words = [self.rule.code().into()].into_iter().chain(self.values.iter().copied());
        let body: Vec<u8> = words.flat_map(i16::to_le_bytes).collect();
        [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weights for {}", self.rule)
    }
}
