//! A game with its variations: the one tree that files, reviews and the board share.

mod annotation;
mod links;
mod set_up;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

pub use annotation::{Annotation, BoardMark};
use links::TreeLinks;
pub use links::{NodeId, TreeVisit};
pub use set_up::SetUp;

use super::{BadGame, Cell, Game, Move, Position, Rule, Size};

/// Lines of play that branch from one start. The first child of each node continues its main line.
///
/// A node holds a move, a [`SetUp`], or neither. One with neither, as a first child, ends the main
/// line where only variations go on. Colours alternate from the last set-up.
///
/// The tree does not referee, since published libraries hold illegal moves that must be kept:
/// [`GameTree::game_at`] does. A node takes from 16 to 32 bytes beside its annotation, and nothing recurses.
///
/// ```
/// use wuzi::game::{Game, GameTree, Move, NodeId, Rule, Size};
///
/// let mut tree = GameTree::from(&Game::from_pos(Rule::Renju, Size::default(), "h8h9")?);
/// let h8 = tree.first_child(NodeId::ROOT).unwrap();
/// let i9 = tree.add_move(h8, "i9".parse::<Move>()?);
/// tree.annotation_mut(i9).add_comment("The indirect opening");
/// tree.promote(i9);
/// assert_eq!(tree.main_line().last(), Some(i9));
/// assert_eq!(tree.game_at(i9)?.moves().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// Its methods may panic when they are given the [`NodeId`] of another tree.
#[derive(Clone, Debug)]
pub struct GameTree {
    rule: Rule,
    size: Size,
    links: TreeLinks<Option<Move>>,
    /// By node index, and only as long as the last node that has a time needs.
    millis: Vec<u64>,
    /// By node index, and only as long as the last node that has an annotation needs.
    annotations: Vec<Option<Arc<Annotation>>>,
    set_ups: BTreeMap<NodeId, SetUp>,
}

/// Building and editing.
impl GameTree {
    /// A tree of the root alone, which sets up `start`.
    pub fn new(start: &Position) -> Self {
        let (rule, size) = (start.rule(), start.size());
        let mut tree = Self {
            rule,
            size,
            links: TreeLinks::new(None),
            millis: Vec::new(),
            annotations: Vec::new(),
            set_ups: BTreeMap::new(),
        };
        let empty = Position::new(rule, size);
        if *start != empty {
            tree.replace_set_up(NodeId::ROOT, SetUp::between(&empty, start));
        }
        tree
    }

    /// Judges the same moves by another rule.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// Adds a move as the last child of `parent`, even if another child has that move.
    pub fn add_move(&mut self, parent: NodeId, played: impl Into<Move>) -> NodeId {
        self.links.add(parent, Some(played.into()))
    }

    /// Adds a set-up as the last child of `parent`.
    pub fn add_set_up(&mut self, parent: NodeId, set_up: SetUp) -> NodeId {
        let node = self.add_blank(parent);
        self.replace_set_up(node, set_up);
        node
    }

    /// Adds a node that changes nothing as the last child of `parent`.
    pub fn add_blank(&mut self, parent: NodeId) -> NodeId {
        self.links.add(parent, None)
    }

    /// Follows `moves` from `node`, adds those that are not there yet, and returns the last node.
    pub fn merge_line(
        &mut self,
        node: NodeId,
        moves: impl IntoIterator<Item = impl Into<Move>>,
    ) -> NodeId {
        moves.into_iter().map(Into::into).fold(node, |parent, played| {
            self.child_with(parent, played).unwrap_or_else(|| self.add_move(parent, played))
        })
    }

    /// Gives `node` another set-up.
    ///
    /// # Panics
    /// If the node holds a move.
    pub fn replace_set_up(&mut self, node: NodeId, set_up: SetUp) {
        assert!(self.move_at(node).is_none(), "a set-up needs a node of its own");
        self.set_ups.insert(node, set_up);
    }

    /// The annotation of `node`, to be changed.
    pub fn annotation_mut(&mut self, node: NodeId) -> &mut Annotation {
        Arc::make_mut(slot(&mut self.annotations, node).get_or_insert_default())
    }

    /// Replaces the annotation of `node`. Nodes that are given clones of one `Arc` share its memory
    /// until they are changed, which suits a library with the same few labels on every node.
    pub fn set_annotation(&mut self, node: NodeId, annotation: impl Into<Arc<Annotation>>) {
        *slot(&mut self.annotations, node) = Some(annotation.into()).filter(|it| !it.is_empty());
    }

    /// Records how long the move of `node` took, in whole milliseconds.
    pub fn set_time(&mut self, node: NodeId, time: Duration) {
        if time != self.time(node) {
            *slot(&mut self.millis, node) = time.as_millis().try_into().unwrap_or(u64::MAX);
        }
    }

    /// Makes the line that leads to `node` the main line.
    pub fn promote(&mut self, node: NodeId) {
        self.path_to(node).into_iter().for_each(|node| self.set_place(node, 0));
    }

    /// Ends the main line at `node`. The moves that followed it become variations.
    pub fn end_main_line_at(&mut self, node: NodeId) {
        self.promote(node);
        let is_end = |&child: &NodeId| self.is_blank(child) && self.first_child(child).is_none();
        if self.first_child(node).is_some() {
            let end = self.children(node).find(is_end);
            let end = end.unwrap_or_else(|| self.add_blank(node));
            self.set_place(end, 0);
        }
    }

    /// Deletes `node` and all that follows it, and returns the place that it had among its
    /// siblings. The root, and a node that is already deleted, give `None`.
    pub fn remove(&mut self, node: NodeId) -> Option<usize> {
        self.links.detach(node)
    }

    /// Puts `node` at this place among its siblings, counted from 0, or last if there are too few.
    /// A deleted node comes back with all that followed it, so this undoes [`GameTree::remove`].
    pub fn set_place(&mut self, node: NodeId, place: usize) {
        self.links.detach(node);
        self.links.attach(node, place);
    }
}

/// What the nodes hold.
impl GameTree {
    /// The rule of every line.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The move of `node`, if it holds one.
    pub fn move_at(&self, node: NodeId) -> Option<Move> {
        *self.links.value(node)
    }

    /// The set-up of `node`, if it holds one.
    pub fn set_up_at(&self, node: NodeId) -> Option<&SetUp> {
        self.set_ups.get(&node)
    }

    /// Whether `node` holds neither a move nor a set-up.
    pub fn is_blank(&self, node: NodeId) -> bool {
        self.move_at(node).is_none() && self.set_up_at(node).is_none()
    }

    /// What is said about `node`.
    pub fn annotation(&self, node: NodeId) -> &Annotation {
        static EMPTY: Annotation = Annotation::EMPTY;
        self.shared_annotation(node).map_or(&EMPTY, |annotation| annotation)
    }

    /// The annotation of `node`, if it has one, for [`GameTree::set_annotation`] to share.
    pub fn shared_annotation(&self, node: NodeId) -> Option<&Arc<Annotation>> {
        self.annotations.get(node.index())?.as_ref()
    }

    /// Every set-up, in pre-order.
    pub fn set_ups(&self) -> impl Iterator<Item = &SetUp> {
        let nodes = (!self.set_ups.is_empty()).then(|| self.nodes());
        nodes.into_iter().flatten().filter_map(|node| self.set_up_at(node))
    }

    /// How long the move of `node` took. Zero for an opening stone, or when it is unknown.
    pub fn time(&self, node: NodeId) -> Duration {
        Duration::from_millis(self.millis.get(node.index()).copied().unwrap_or(0))
    }

    /// The board after `node`, legal or not. A move to a taken point only passes the turn.
    pub fn position_at(&self, node: NodeId) -> Position {
        let mut position = Position::new(self.rule, self.size);
        for node in self.path_to(node) {
            if let Some(played) = self.move_at(node) {
                let stone = Cell::Stone(position.to_move());
                _ = played.point().map(|point| position.put(point, stone));
                position.pass();
            } else if let Some(set_up) = self.set_up_at(node) {
                set_up.apply(&mut position);
            }
        }
        position
    }

    /// The game that leads to `node`, from the last set-up on the way there.
    pub fn game_at(&self, node: NodeId) -> Result<Game, BadGame> {
        let nodes = self.game_nodes(node);
        let moves: Vec<Move> = nodes.iter().filter_map(|&node| self.move_at(node)).collect();
        Game::replay(self.position_at(nodes[0]), &moves)
    }

    /// The nodes of [`GameTree::game_at`]: the root or set-up that it starts from, and then one for
    /// each move. So the node at index N has the position after N moves.
    pub fn game_nodes(&self, node: NodeId) -> Vec<NodeId> {
        let mut path = self.path_to(node);
        path.retain(|&node| node == NodeId::ROOT || !self.is_blank(node));
        let start = path.iter().rposition(|&node| self.move_at(node).is_none());
        path.split_off(start.expect("the root holds no move"))
    }
}

/// Finding the way about.
impl GameTree {
    /// The node with this [`NodeId::index`], unless there is none or it has been deleted.
    pub fn node(&self, index: usize) -> Option<NodeId> {
        self.links.find(index)
    }

    /// The node before `node`. The root has none.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.links.parent(node)
    }

    /// The ways to go on from `node`, the main one first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.links.children(node)
    }

    /// The main way to go on from `node`.
    pub fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.children(node).next()
    }

    /// The next way to go on from the parent of `node`.
    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.links.next_sibling(node)
    }

    /// The first child of `parent` that holds this move.
    pub fn child_with(&self, parent: NodeId, played: Move) -> Option<NodeId> {
        self.children(parent).find(|&child| self.move_at(child) == Some(played))
    }

    /// Whether there is more than one way to go on from `node`.
    pub fn forks(&self, node: NodeId) -> bool {
        self.children(node).nth(1).is_some()
    }

    /// The nodes from the root to `node`, with both.
    pub fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.links.ancestry(node).collect();
        path.reverse();
        path
    }

    /// The root, its first child, that one's first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(NodeId::ROOT), |&node| self.first_child(node))
    }

    /// Walks `top` and all below it depth first, in constant memory.
    pub fn walk(&self, top: NodeId) -> impl Iterator<Item = TreeVisit> {
        self.links.walk(top)
    }

    /// Every node, in pre-order.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.walk(NodeId::ROOT).filter_map(TreeVisit::entered)
    }

    /// The shape and the contents of the tree, without its ids.
    fn contents(&self) -> impl Iterator<Item = impl PartialEq> {
        self.walk(NodeId::ROOT).map(|visit| {
            let node = visit.entered()?;
            Some((self.move_at(node), self.set_up_at(node), self.time(node), self.annotation(node)))
        })
    }
}

/// The entry of `node` in a table that grows only as far as it is written.
fn slot<T: Default>(table: &mut Vec<T>, node: NodeId) -> &mut T {
    if table.len() <= node.index() {
        table.resize_with(node.index() + 1, T::default);
    }
    &mut table[node.index()]
}

/// Trees are equal when they hold the same lines in the same order, however they were built.
impl PartialEq for GameTree {
    fn eq(&self, other: &Self) -> bool {
        (self.rule, self.size) == (other.rule, other.size) && self.contents().eq(other.contents())
    }
}

impl Eq for GameTree {}

impl From<&Game> for GameTree {
    fn from(game: &Game) -> Self {
        let mut tree = Self::new(&game.start());
        tree.merge_line(NodeId::ROOT, game.moves().iter().copied());
        tree
    }
}
