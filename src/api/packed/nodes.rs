//! A tree in two bytes a node.
//!
//! The nodes follow each other in pre-order, each as a little-endian `u16`:
//!
//! | Bits | Meaning |
//! |---|---|
//! | 0 to 9 | The move: 32 × row + column, 1023 for a pass, or 1022 for none |
//! | 13 | It has a note |
//! | 14 | The next node is its first child |
//! | 15 | A sibling follows it and all that is below it |

use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::decode;
use super::note::{NodeNote, NotedResult, SetUpPosition};
use crate::api::refusal::Refusal;
use crate::game::{
    Annotation, GameTree, Move, NodeId, Point, Position, Rule, SetUp, Size, TreeVisit,
};

const MOVE_BITS: u16 = (1 << 10) - 1;
const PASS: u16 = 1023;
const NO_MOVE: u16 = 1022;
const HAS_NOTE: u16 = 1 << 13;
const HAS_CHILD: u16 = 1 << 14;
const HAS_SIBLING: u16 = 1 << 15;

/// The most set-ups in one tree. Each is packed as a whole position, replayed from the root.
const MAX_SET_UPS: usize = 20_000;

/// The lines of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackedTree {
    /// In base64, a `u16` for each node in pre-order: its move, and how it is linked.
    pub nodes: String,
    /// In base64, a `u32` for each node that has a note: the index of that in `notes`.
    pub noted: String,
    /// The notes. Nodes that say the same share one.
    pub notes: Vec<NodeNote>,
}

impl PackedTree {
    /// Packs `tree`, and notes `result` on its node.
    pub(super) fn new(
        tree: &GameTree,
        mut result: Option<(NodeId, NotedResult)>,
    ) -> Result<Self, Refusal> {
        if tree.set_ups().count() > MAX_SET_UPS {
            return Err(Refusal::too_large());
        }
        let (mut notes, mut noted) = (Vec::new(), Vec::new());
        let mut shared: FxHashMap<(&Annotation, Duration), usize> = FxHashMap::default();
        let words = words_of(tree, |node| {
            let (said, time) = (tree.annotation(node), tree.time(node));
            let position = tree.set_up_at(node).map(|_| (&tree.position_at(node)).into());
            let result = result.take_if(|(end, _)| *end == node).map(|(_, result)| result);
            let index = if position.is_some() || result.is_some() {
                notes.len()
            } else if said.is_empty() && time.is_zero() {
                return false;
            } else {
                *shared.entry((said, time)).or_insert(notes.len())
            };
            if index == notes.len() {
                notes.push(NodeNote { position, result, ..NodeNote::new(said, time) });
            }
            noted.extend((index as u32).to_le_bytes());
            true
        });
        let nodes: Vec<u8> = words.into_iter().flat_map(u16::to_le_bytes).collect();
        let [nodes, noted] = [nodes, noted].map(|bytes| BASE64_STANDARD.encode(bytes));
        Ok(Self { nodes, noted, notes })
    }

    /// The tree, and the last result that is noted on its main line.
    pub(super) fn unpack(
        &self,
        rule: Rule,
        size: Size,
    ) -> Result<(GameTree, Option<&NotedResult>), Refusal> {
        let (nodes, noted) = (decode(&self.nodes)?, decode(&self.noted)?);
        let mut noted = noted.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it) as usize);
        let annotations = self.notes.iter().map(|note| note.annotation(size).map(Arc::new));
        let annotations: Vec<_> = annotations.collect::<Option<_>>().ok_or_else(damaged)?;
        let mut tree = GameTree::new(&Position::new(rule, size));
        let (mut result, mut is_main) = (None, true);
        // The parents that have a child to come, the next one last. The root has none.
        let mut parents = vec![None];
        for word in nodes.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it)) {
            let parent = parents.pop().ok_or_else(damaged)?;
            let node = add_node(&mut tree, parent, word).ok_or_else(damaged)?;
            if word & HAS_NOTE != 0 {
                let index = noted.next().filter(|&it| it < self.notes.len()).ok_or_else(damaged)?;
                let note = &self.notes[index];
                tree.set_annotation(node, annotations[index].clone());
                tree.set_time(node, Duration::from_millis(note.millis.unwrap_or(0)));
                note.position.iter().try_for_each(|position| set_up(&mut tree, node, position))?;
                result = note.result.as_ref().filter(|_| is_main).or(result);
            }
            parents.extend((word & HAS_SIBLING != 0).then_some(parent));
            parents.extend((word & HAS_CHILD != 0).then_some(Some(node)));
            is_main &= word & HAS_CHILD != 0;
        }
        if parents.is_empty() { Ok((tree, result)) } else { Err(damaged()) }
    }
}

fn damaged() -> Refusal {
    Refusal::because("a packed tree is damaged")
}

/// The word of each node. `has_note` is asked about each, in the same order.
fn words_of(tree: &GameTree, mut has_note: impl FnMut(NodeId) -> bool) -> Vec<u16> {
    let mut words = Vec::new();
    // The places in `words` of the nodes that the walk is within, and of one that it has just left.
    let (mut open, mut just_left) = (Vec::new(), None);
    for visit in tree.walk(NodeId::ROOT) {
        let TreeVisit::Enter(node) = visit else {
            just_left = open.pop();
            continue;
        };
        match (just_left.take(), open.last()) {
            (Some(elder), _) => words[elder] |= HAS_SIBLING,
            (None, Some(&parent)) => words[parent] |= HAS_CHILD,
            (None, None) => {}
        }
        let code = match tree.move_at(node) {
            Some(Move::Stone(point)) => point.index() as u16,
            Some(Move::Pass) => PASS,
            None => NO_MOVE,
        };
        open.push(words.len());
        words.push(if has_note(node) { code | HAS_NOTE } else { code });
    }
    words
}

/// Adds the node of `word`, unless that makes no sense.
fn add_node(tree: &mut GameTree, parent: Option<NodeId>, word: u16) -> Option<NodeId> {
    let Some(parent) = parent else {
        return (word & (MOVE_BITS | HAS_SIBLING) == NO_MOVE).then_some(NodeId::ROOT);
    };
    match word & MOVE_BITS {
        NO_MOVE => Some(tree.add_blank(parent)),
        PASS => Some(tree.add_move(parent, Move::Pass)),
        code => {
            let point = Point::from_index(code.into());
            tree.size().contains(point).then(|| tree.add_move(parent, point))
        }
    }
}

fn set_up(tree: &mut GameTree, node: NodeId, wanted: &SetUpPosition) -> Result<(), Refusal> {
    if tree.move_at(node).is_some() {
        return Err(damaged());
    }
    let after = wanted.on(tree.rule(), tree.size())?;
    tree.replace_set_up(node, SetUp::between(&tree.position_at(node), &after));
    Ok(())
}
