//! From SGF's nodes to a game tree. Every line is played on the board as it is read.

use std::mem;

use super::syntax::SgfProperties;
use super::values::{
    SET_UP_PROPERTIES, parse_annotation, parse_colour, parse_move, parse_rectangle, take, take_time,
};
use crate::game::{Annotation, Colour, Game, GameTree, Move, NodeId, Position, SetUp};
use crate::record::error::RecordFault;
use crate::record::replay::replay;

/// How far the line within one pair of brackets has come.
#[derive(Clone)]
struct OpenBranch {
    last: NodeId,
    /// The game up to `last`.
    game: Game,
    /// The position before `last`, if that is a set-up which the next SGF node may add to.
    before_set_up: Option<Position>,
    /// Whether the side to move is only a guess from the count of the stones.
    turn_is_guessed: bool,
    /// Whether this line, and each that it lies in, is the first at its fork.
    is_main: bool,
    /// After an illegal move, the rest is read only to find its end.
    is_cut: bool,
}

/// Builds the tree of one game. SGF nodes that only add to the node before them are merged into it.
pub(super) struct SgfTreeBuilder {
    tree: GameTree,
    branch: OpenBranch,
    /// The branches that `branch` lies in, the outermost first.
    outer: Vec<OpenBranch>,
    /// The node at which the latest branch to be closed ended.
    closed_at: Option<NodeId>,
    /// Words before the first move of a variation. They stay with that move.
    introduction: Annotation,
    dropped_passes: Vec<RecordFault>,
    set_up_points: usize,
}

impl SgfTreeBuilder {
    pub fn new(empty: Position) -> Self {
        Self {
            tree: GameTree::new(&empty),
            branch: OpenBranch {
                last: NodeId::ROOT,
                game: Game::from_position(empty.clone()),
                before_set_up: Some(empty),
                turn_is_guessed: true,
                is_main: true,
                is_cut: false,
            },
            outer: Vec::new(),
            closed_at: None,
            introduction: Annotation::EMPTY,
            dropped_passes: Vec::new(),
            set_up_points: 0,
        }
    }

    pub fn finish(self) -> GameTree {
        self.tree
    }

    /// How many brackets are open within the game's own.
    pub fn depth(&self) -> usize {
        self.outer.len()
    }

    pub fn is_in_main_line(&self) -> bool {
        self.branch.is_main
    }

    /// Why each pass since the last call could not be played.
    pub fn take_dropped_passes(&mut self) -> Vec<RecordFault> {
        mem::take(&mut self.dropped_passes)
    }

    /// How many points have been set up since the last call.
    pub fn take_set_up_points(&mut self) -> usize {
        mem::take(&mut self.set_up_points)
    }

    pub fn open_branch(&mut self) {
        self.outer.push(OpenBranch { is_main: false, ..self.branch.clone() });
        // Each branch may set up a position of its own.
        self.branch.before_set_up = None;
    }

    /// Goes back to where the branch began. Returns false if it was the whole game.
    pub fn close_branch(&mut self) -> bool {
        let unused = mem::take(&mut self.introduction);
        self.annotate(unused);
        self.closed_at = Some(self.branch.last);
        self.outer.pop().map(|outer| self.branch = outer).is_some()
    }

    /// Ignores the rest of the present branch.
    pub fn cut_branch(&mut self) {
        self.branch.is_cut = true;
    }

    /// Puts an SGF node's stones on the board, and keeps what it says.
    pub fn add_node(&mut self, mut node: SgfProperties) -> Result<(), RecordFault> {
        if self.branch.is_cut {
            return Ok(());
        }
        self.set_up(&mut node)?;
        let mut comment = node.remove("C").unwrap_or_default().join("\n");
        // Both colours in one node break the standard, but their order is plain.
        let mover = self.branch.game.position().to_move();
        for colour in [mover, !mover] {
            for value in node.remove(["B", "W"][colour]).unwrap_or_default() {
                let played = parse_move(&value, self.tree.size())?;
                match self.play(colour, played) {
                    Ok(()) => self.tree.set_time(self.branch.last, take_time(&mut comment)),
                    // Go editors end a game with passes, whatever the board shows.
                    Err(fault) if played == Move::Pass => self.dropped_passes.push(fault),
                    Err(fault) => return Err(fault),
                }
            }
        }
        if self.starts_variation() {
            self.introduction.add_comment(&mem::take(&mut comment));
        }
        self.annotate(Annotation { comment, ..parse_annotation(node, self.tree.size()) });
        Ok(())
    }

    /// Whether another line from the last node has been read already.
    fn starts_variation(&self) -> bool {
        let last = self.branch.last;
        self.closed_at == Some(last) || self.tree.first_child(last).is_some()
    }

    fn annotate(&mut self, annotation: Annotation) {
        if !annotation.is_empty() {
            self.tree.annotation_mut(self.branch.last).append(annotation);
        }
    }

    /// Goes on to the node that `add` makes as a child of the last.
    fn extend(&mut self, add: impl FnOnce(&mut GameTree, NodeId) -> NodeId) {
        let parent = self.branch.last;
        if self.closed_at == Some(parent) && self.tree.first_child(parent).is_none() {
            // The first line ended here, and must not run on into this one.
            self.tree.add_blank(parent);
        }
        self.branch.last = add(&mut self.tree, parent);
        let introduction = mem::take(&mut self.introduction);
        self.annotate(introduction);
    }

    fn play(&mut self, colour: Colour, played: Move) -> Result<(), RecordFault> {
        let game = &self.branch.game;
        if colour != game.position().to_move() {
            if !game.moves().is_empty() || self.starts_variation() {
                return Err(RecordFault::OutOfTurn(game.moves().len() + 1, colour));
            }
            self.give_first_move_to(colour);
        }
        replay(&mut self.branch.game, played)?;
        self.extend(|tree, parent| tree.add_move(parent, played));
        (self.branch.before_set_up, self.branch.turn_is_guessed) = (None, false);
        Ok(())
    }

    /// The first move after a set-up shows whose turn it was, to every branch that starts there.
    fn give_first_move_to(&mut self, colour: Colour) {
        let last = self.branch.last;
        let changes = self.tree.set_up_at(last).map(|set_up| set_up.changes.clone());
        let set_up = SetUp { changes: changes.unwrap_or_default(), to_move: colour };
        self.tree.replace_set_up(last, set_up);
        let mut start = self.branch.game.position().clone();
        start.set_to_move(colour);
        let waiting = self.outer.iter_mut().rev().take_while(|outer| outer.last == last);
        for branch in waiting.chain([&mut self.branch]) {
            branch.game = Game::from_position(start.clone());
        }
    }

    fn set_up(&mut self, node: &mut SgfProperties) -> Result<(), RecordFault> {
        let turn = parse_colour(&take(node, "PL"));
        let changes = SET_UP_PROPERTIES.map(|(name, cell)| (node.remove(name), cell));
        let has_stones = changes.iter().any(|(values, _)| values.is_some());
        let now = self.branch.game.position();
        self.branch.turn_is_guessed &= turn.is_none();
        // Beside a move, `PL` can only repeat what the colours of the moves say.
        let has_move = node.contains_key("B") || node.contains_key("W");
        if !has_stones && (turn.is_none() || has_move) {
            return Ok(());
        }
        let mut after = now.clone();
        for (values, cell) in changes {
            for value in values.unwrap_or_default() {
                for point in parse_rectangle(&value, after.size())? {
                    after.replace(point, cell);
                    self.set_up_points += 1;
                }
            }
        }
        let guess = self.branch.turn_is_guessed.then(|| after.turn_by_count());
        after.set_to_move(turn.or(guess).unwrap_or(after.to_move()));
        if after != *now {
            self.reach(after);
        }
        Ok(())
    }

    /// Sets up `position`: in the last node if that is still open to it, and else in a new one.
    fn reach(&mut self, position: Position) {
        let before = self.branch.before_set_up.take().unwrap_or_else(|| {
            self.extend(GameTree::add_blank);
            self.branch.game.position().clone()
        });
        self.tree.replace_set_up(self.branch.last, SetUp::between(&before, &position));
        self.branch.before_set_up = Some(before);
        self.branch.game = Game::from_position(position);
    }
}
