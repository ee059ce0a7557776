//! From SGF's nodes to a game tree. Every line is played on the board as it is read.

use std::mem;
use std::rc::Rc;

use super::board::LineBoard;
use super::syntax::SgfNode;
use super::values::{
    SET_UP_PROPERTIES, parse_colour, parse_move, parse_rectangle, take_annotation, take_time,
};
use crate::game::{Annotation, Colour, GameTree, Move, NodeId, Position, Rows, SetUp};
use crate::record::annotations::AnnotationPool;
use crate::record::error::RecordFault;
use crate::record::limits::FileLimit;
use crate::record::model::GameResult;

/// How far the line within one pair of brackets has come.
#[derive(Clone)]
struct OpenBranch {
    last: NodeId,
    /// The board after `last`.
    board: LineBoard,
    /// The position before `last`, if that is a set-up which the next SGF node may add to.
    before_set_up: Option<Rc<Position>>,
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
    rows: Rows,
    pool: AnnotationPool,
    result: Option<GameResult>,
    dropped_passes: Vec<RecordFault>,
    set_up_points: usize,
}

impl SgfTreeBuilder {
    /// Starts from an empty `board`. Faults name their points with these `rows`.
    pub fn new(board: LineBoard, rows: Rows) -> Self {
        Self {
            tree: GameTree::new(board.position()),
            branch: OpenBranch {
                last: NodeId::ROOT,
                before_set_up: Some(Rc::new(board.position().clone())),
                board,
                turn_is_guessed: true,
                is_main: true,
                is_cut: false,
            },
            outer: Vec::new(),
            closed_at: None,
            introduction: Annotation::EMPTY,
            rows,
            pool: AnnotationPool::default(),
            result: None,
            dropped_passes: Vec::new(),
            set_up_points: 0,
        }
    }

    /// The tree, and the result that the board shows at the end of its main line.
    pub fn finish(self) -> (GameTree, Option<GameResult>) {
        (self.tree, self.result)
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

    /// Fails once the game has grown past a limit.
    pub fn check_limits(&self) -> Result<(), RecordFault> {
        FileLimit::SetUpPoints.check(self.set_up_points)?;
        FileLimit::Nodes.check(self.branch.last.index())?;
        self.pool.check()
    }

    pub fn open_branch(&mut self) {
        self.outer.push(OpenBranch { is_main: false, ..self.branch.clone() });
        // Each branch may set up a position of its own.
        self.branch.before_set_up = None;
    }

    /// Goes back to where the branch began. Returns false if it was the whole game.
    pub fn close_branch(&mut self) -> bool {
        self.place_introduction();
        if self.branch.is_main {
            self.result = self.branch.board.outcome().map(GameResult::from);
        }
        self.closed_at = Some(self.branch.last);
        self.outer.pop().map(|outer| self.branch = outer).is_some()
    }

    /// Ignores the rest of the present branch.
    pub fn cut_branch(&mut self) {
        self.branch.is_cut = true;
    }

    /// Puts an SGF node's stones on the board, and keeps what it says.
    pub fn add_node(&mut self, node: &mut SgfNode<'_>) -> Result<(), RecordFault> {
        if self.branch.is_cut {
            return Ok(());
        }
        self.set_up(node)?;
        let mut comment = node
            .take_values("C")
            .reduce(|all, more| all + "\n" + more)
            .unwrap_or_default()
            .into_owned();
        // Both colours in one node break the standard, but their order is plain.
        let mover = self.branch.board.position().to_move();
        for colour in [mover, !mover] {
            for value in node.take_values(["B", "W"][colour]) {
                let played = parse_move(&value, self.tree.size())?;
                match self.play(colour, played) {
                    // In a library, a comment that looks like a time is still a comment.
                    Ok(()) if matches!(self.branch.board, LineBoard::Free(..)) => {}
                    Ok(()) => self.tree.set_time(self.branch.last, take_time(&mut comment)),
                    // Go editors end a game with passes, whatever the board shows.
                    Err(fault) if played == Move::Pass => self.dropped_passes.push(fault),
                    Err(fault) => return Err(fault),
                }
            }
        }
        if !comment.is_empty() && self.starts_variation() {
            self.introduction.add_comment(&mem::take(&mut comment));
        }
        if !comment.is_empty() || !node.is_empty() {
            let said = take_annotation(node, self.tree.size());
            self.annotate(Annotation { comment, ..said });
        }
        Ok(())
    }

    /// Whether another line from the last node has been read already.
    fn starts_variation(&self) -> bool {
        let last = self.branch.last;
        self.closed_at == Some(last) || self.tree.first_child(last).is_some()
    }

    fn annotate(&mut self, annotation: Annotation) {
        self.pool.annotate(&mut self.tree, self.branch.last, annotation);
    }

    fn place_introduction(&mut self) {
        if !self.introduction.comment.is_empty() {
            let introduction = mem::take(&mut self.introduction);
            self.annotate(introduction);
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
        self.place_introduction();
    }

    fn play(&mut self, colour: Colour, played: Move) -> Result<(), RecordFault> {
        let board = &self.branch.board;
        if colour != board.position().to_move() {
            if board.moves_played() > 0 || self.starts_variation() {
                return Err(RecordFault::OutOfTurn { number: board.moves_played() + 1, colour });
            }
            self.give_first_move_to(colour);
        }
        self.branch.board.play(played, self.rows)?;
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
        let mut start = self.branch.board.position().clone();
        start.set_to_move(colour);
        let waiting = self.outer.iter_mut().rev().take_while(|outer| outer.last == last);
        for branch in waiting.chain([&mut self.branch]) {
            branch.board.restart_from(start.clone());
        }
    }

    fn set_up(&mut self, node: &mut SgfNode<'_>) -> Result<(), RecordFault> {
        let turn = if node.has("PL") { parse_colour(&node.take("PL")) } else { None };
        let has_stones = SET_UP_PROPERTIES.iter().any(|(name, _)| node.has(name));
        let now = self.branch.board.position();
        self.branch.turn_is_guessed &= turn.is_none();
        // Beside a move, `PL` can only repeat what the colours of the moves say.
        if !has_stones && (turn.is_none() || node.has("B") || node.has("W")) {
            return Ok(());
        }
        let mut after = now.clone();
        for (name, cell) in SET_UP_PROPERTIES {
            for value in node.take_values(name) {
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
            Rc::new(self.branch.board.position().clone())
        });
        let set_up = SetUp::between(&before, &position);
        self.pool.count_set_up(set_up.changes.len());
        self.tree.replace_set_up(self.branch.last, set_up);
        self.branch.before_set_up = Some(before);
        self.branch.board.restart_from(position);
    }
}
