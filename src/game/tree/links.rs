//! The shape of a tree, in one array. Nodes never move, so their ids stay good.

use std::iter::successors;
use std::num::NonZeroU32;

/// Names a node of one tree, and of its clones. No edit changes it, and it is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The root of any tree.
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    /// The node's number: 0 for the root, and then in the order in which nodes were added.
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    fn from_index(index: usize) -> Self {
        let number = u32::try_from(index + 1).ok().and_then(NonZeroU32::new);
        Self(number.expect("a tree has fewer than 2^32 nodes"))
    }
}

/// A step of a depth-first walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeVisit {
    /// The walk reaches this node, before any of its children.
    Enter(NodeId),
    /// The walk is done with this node and all its children.
    Leave(NodeId),
}

impl TreeVisit {
    /// The node that this step reaches for the first time, if any.
    pub fn entered(self) -> Option<NodeId> {
        match self {
            Self::Enter(node) => Some(node),
            Self::Leave(_) => None,
        }
    }
}

/// Siblings form a ring, and their parent points at the last. So one link finds both ends.
#[derive(Clone, Debug)]
struct LinkedNode<T> {
    parent: Option<NodeId>,
    last_child: Option<NodeId>,
    /// `None` for the root, and for a node that has been detached.
    next_in_ring: Option<NodeId>,
    value: T,
}

/// An ordered tree with a value on each node.
#[derive(Clone, Debug)]
pub(super) struct TreeLinks<T>(Vec<LinkedNode<T>>);

impl<T> TreeLinks<T> {
    pub fn new(value: T) -> Self {
        Self(vec![LinkedNode { parent: None, last_child: None, next_in_ring: None, value }])
    }

    fn at(&self, node: NodeId) -> &LinkedNode<T> {
        &self.0[node.index()]
    }

    fn at_mut(&mut self, node: NodeId) -> &mut LinkedNode<T> {
        &mut self.0[node.index()]
    }

    pub fn value(&self, node: NodeId) -> &T {
        &self.at(node).value
    }

    /// The node with this index, if it can be reached from the root.
    pub fn find(&self, index: usize) -> Option<NodeId> {
        let is_attached = |node| node == NodeId::ROOT || self.at(node).next_in_ring.is_some();
        let node = (index < self.0.len()).then(|| NodeId::from_index(index))?;
        self.ancestry(node).all(is_attached).then_some(node)
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.at(node).parent
    }

    /// `node`, its parent, and so on up to the root.
    pub fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.parent(node))
    }

    fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.at(self.at(node).last_child?).next_in_ring
    }

    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        let is_last = self.at(self.parent(node)?).last_child == Some(node);
        self.at(node).next_in_ring.filter(|_| !is_last)
    }

    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    pub fn walk(&self, top: NodeId) -> impl Iterator<Item = TreeVisit> {
        use TreeVisit::{Enter, Leave};
        successors(Some(Enter(top)), move |&visit| match visit {
            Enter(node) => Some(self.first_child(node).map_or(Leave(node), Enter)),
            Leave(node) if node == top => None,
            Leave(node) => self.next_sibling(node).map(Enter).or(self.parent(node).map(Leave)),
        })
    }

    /// Adds a last child to `parent`, in constant time.
    pub fn add(&mut self, parent: NodeId, value: T) -> NodeId {
        let node = NodeId::from_index(self.0.len());
        self.0.push(LinkedNode {
            parent: Some(parent),
            last_child: None,
            next_in_ring: None,
            value,
        });
        let last = self.at_mut(parent).last_child.replace(node);
        self.join_ring(node, last);
        node
    }

    /// Takes `node` from among its siblings, and returns its place there. It keeps its children,
    /// and remembers its parent.
    pub fn detach(&mut self, node: NodeId) -> Option<usize> {
        let parent = self.parent(node)?;
        let place = self.children(parent).position(|child| child == node)?;
        let before = self.children(parent).find(|&it| self.at(it).next_in_ring == Some(node))?;
        self.at_mut(before).next_in_ring = self.at(node).next_in_ring;
        self.at_mut(node).next_in_ring = None;
        if self.at(parent).last_child == Some(node) {
            self.at_mut(parent).last_child = Some(before).filter(|&before| before != node);
        }
        Some(place)
    }

    /// Puts a detached node back among its siblings, at `place` or else last.
    pub fn attach(&mut self, node: NodeId, place: usize) {
        let Some(parent) = self.parent(node) else { return };
        let last = self.at(parent).last_child;
        let before = self.children(parent).take(place).last();
        if before == last {
            self.at_mut(parent).last_child = Some(node);
        }
        self.join_ring(node, before.or(last));
    }

    /// Links `node` in after `before`, or makes it a ring of one.
    fn join_ring(&mut self, node: NodeId, before: Option<NodeId>) {
        let next = before.and_then(|before| self.at_mut(before).next_in_ring.replace(node));
        self.at_mut(node).next_in_ring = next.or(Some(node));
    }

    #[cfg(test)]
    pub fn allocated_bytes(&self) -> usize {
        self.0.capacity() * size_of::<LinkedNode<T>>()
    }
}
