//! The positions that a search by proof numbers has opened, in bounded memory.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::numbers::Edge;
use crate::game::Point;

/// An opened position. Its numbers follow from those of its edges.
#[derive(Clone, Copy)]
pub(super) struct Node {
    first_edge: u32,
    edge_count: u16,
    /// At the defender's turn, the moves that have no edge lose within this many plies.
    pub plies: u16,
    /// The moves made on the board below it, which is what forgetting it would waste.
    pub work: u32,
    /// Whether no move is left to add.
    pub is_whole: bool,
}

impl Node {
    pub fn new(plies: usize, is_whole: bool) -> Self {
        Self { first_edge: 0, edge_count: 0, plies: plies as u16, work: 0, is_whole }
    }

    pub fn edges(self) -> Range<usize> {
        self.first_edge as usize..self.first_edge as usize + usize::from(self.edge_count)
    }
}

/// A hash table of nodes. It grows as needed, so that a small search stays in the cache.
pub(super) struct Graph {
    nodes: FxHashMap<u64, Node>,
    pub edges: Vec<Edge>,
    /// The moves that have won, by keys that like positions share.
    pub hints: FxHashMap<u64, Point>,
    bytes: usize,
}

impl Graph {
    /// What an entry of either map takes, with its share of empty slots.
    const ENTRY_BYTES: usize = 48;

    pub fn new(bytes: usize) -> Self {
        Self { nodes: FxHashMap::default(), edges: Vec::new(), hints: FxHashMap::default(), bytes }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.bytes);
    }

    pub fn get(&self, key: u64) -> Option<Node> {
        self.nodes.get(&key).copied()
    }

    /// Gives `node` the edges from `first_edge` to the last, and stores it.
    pub fn insert(&mut self, key: u64, node: Node, first_edge: usize) -> Node {
        let edge_count = (self.edges.len() - first_edge) as u16;
        let node = Node { first_edge: first_edge as u32, edge_count, ..node };
        self.nodes.insert(key, node);
        node
    }

    pub fn add_work(&mut self, key: u64, work: u64) {
        let work = u32::try_from(work).unwrap_or(u32::MAX);
        self.nodes.entry(key).and_modify(|node| node.work = node.work.saturating_add(work));
    }

    pub fn is_full(&self) -> bool {
        let entries = self.nodes.len() + self.hints.len();
        entries * Self::ENTRY_BYTES + size_of_val(&self.edges[..]) > self.bytes
    }

    /// Forgets the cheaper half of the nodes. Their parents' edges still have their numbers.
    ///
    /// This moves edges, so no search may be under way.
    pub fn sweep(&mut self) {
        let mut kept: Vec<_> = self.nodes.drain().collect();
        kept.sort_unstable_by_key(|(_, node)| std::cmp::Reverse(node.work));
        kept.truncate(kept.len() / 2);
        kept.sort_unstable_by_key(|(_, node)| node.first_edge);
        let mut end = 0;
        for (key, node) in kept {
            self.edges.copy_within(node.edges(), end);
            self.nodes.insert(key, Node { first_edge: end as u32, ..node });
            end += usize::from(node.edge_count);
        }
        self.edges.truncate(end);
        self.hints.clear();
    }
}
