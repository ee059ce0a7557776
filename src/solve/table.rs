//! The transposition table of the df-pn search, in bounded memory.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::proof_numbers::ProofEdge;
use crate::game::Point;

/// An expanded position. Its proof and disproof numbers follow from those of its edges.
#[derive(Clone, Copy)]
pub(super) struct ProofNode {
    first_edge: u32,
    edge_count: u16,
    /// At the defender's turn, the moves that have no edge lose within this many plies.
    pub plies: u16,
    /// The moves made on the board below this node, which is what forgetting it would waste.
    pub work: u32,
    /// Whether every move that widening could add has an edge.
    pub is_fully_widened: bool,
}

impl ProofNode {
    pub fn new(plies: usize, is_fully_widened: bool) -> Self {
        Self { first_edge: 0, edge_count: 0, plies: plies as u16, work: 0, is_fully_widened }
    }

    pub fn edges(self) -> Range<usize> {
        self.first_edge as usize..self.first_edge as usize + usize::from(self.edge_count)
    }
}

/// The expanded positions, by hash key. It grows as needed, so a small search stays in the cache.
pub(super) struct ProofTable {
    nodes: FxHashMap<u64, ProofNode>,
    pub edges: Vec<ProofEdge>,
    /// Killer moves: attacks that have won, by keys that similar positions share.
    pub killers: FxHashMap<u64, Point>,
    bytes: usize,
}

impl ProofTable {
    /// What an entry of `nodes` or `killers` takes, with its share of empty slots.
    const ENTRY_BYTES: usize = 48;

    pub fn new(bytes: usize) -> Self {
        Self {
            nodes: FxHashMap::default(),
            edges: Vec::new(),
            killers: FxHashMap::default(),
            bytes,
        }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.bytes);
    }

    pub fn get(&self, key: u64) -> Option<ProofNode> {
        self.nodes.get(&key).copied()
    }

    /// Gives `node` the edges from `first_edge` to the last, and stores it.
    pub fn insert(&mut self, key: u64, node: ProofNode, first_edge: usize) -> ProofNode {
        let edge_count = (self.edges.len() - first_edge) as u16;
        let node = ProofNode { first_edge: first_edge as u32, edge_count, ..node };
        self.nodes.insert(key, node);
        node
    }

    pub fn add_work(&mut self, key: u64, work: u64) {
        let work = u32::try_from(work).unwrap_or(u32::MAX);
        self.nodes.entry(key).and_modify(|node| node.work = node.work.saturating_add(work));
    }

    pub fn is_full(&self) -> bool {
        let entries = self.nodes.len() + self.killers.len();
        entries * Self::ENTRY_BYTES + size_of_val(&self.edges[..]) > self.bytes
    }

    /// Small-tree garbage collection: forgets the half of the nodes that took the least work. Their
    /// parents' edges still have their proof and disproof numbers.
    ///
    /// This moves edges, so no search may be under way.
    pub fn collect_garbage(&mut self) {
        let mut kept: Vec<_> = self.nodes.drain().collect();
        kept.sort_unstable_by_key(|(_, node)| std::cmp::Reverse(node.work));
        kept.truncate(kept.len() / 2);
        kept.sort_unstable_by_key(|(_, node)| node.first_edge);
        let mut end = 0;
        for (key, node) in kept {
            self.edges.copy_within(node.edges(), end);
            self.nodes.insert(key, ProofNode { first_edge: end as u32, ..node });
            end += usize::from(node.edge_count);
        }
        self.edges.truncate(end);
        self.killers.clear();
    }
}
