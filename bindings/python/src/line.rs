//! The moves on the board, and beside them the variations and comments that are known.

use std::borrow::Cow;
use std::slice;
use std::sync::Arc;

use wuzi::game::{BadGame, Game, GameTree, Move, NodeId, PointNaming, Rows, parse_moves};
use wuzi::record::{self, BadRecord, Format, GameResult, ReadOptions, Record};
use wuzi::study::Review;

/// What a Python `Game` holds. Playing and undoing touch only the moves, so a program may try
/// millions of them in constant memory, and may walk a file's variations without changing them.
#[derive(Clone)]
pub struct AnnotatedLine {
    /// Its points are the names that Python sees. The rules are symmetrical, so it is refereed as
    /// it stands, and translated only for the engine, a drawing or the record.
    game: Game,
    /// Shared by copies until one of them writes to it.
    record: Arc<Record>,
}

impl AnnotatedLine {
    /// A game whose points are named with these `rows`.
    pub fn new(game: Game, rows: Rows) -> Self {
        let start = rows.on(game.position().size()).translate(game.start());
        Self { game, record: Arc::new(Record { rows, ..GameTree::new(&start).into() }) }
    }

    /// The moves on the board, by their names.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The moves on the board, to be added to or taken back.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// The moves on the board, by their places.
    pub fn placed(&self) -> Game {
        self.naming().translate(self.game.clone())
    }

    pub fn rows(&self) -> Rows {
        self.record.rows
    }

    pub fn naming(&self) -> PointNaming {
        self.record.naming()
    }

    /// A copy with more moves, in pos notation. The last may be a foul that loses.
    pub fn after(&self, pos: &str) -> Result<Self, BadGame> {
        let moves = [self.game.moves(), &parse_moves(pos)?].concat();
        Ok(Self { game: Game::replay(self.game.start(), &moves)?, record: self.record.clone() })
    }

    /// What a file would hold: the moves on the board as the main line, and all else that is known.
    pub fn to_record(&self) -> Cow<'_, Record> {
        let (game, mut record) = (self.placed(), Cow::Borrowed(&*self.record));
        if game != record.game() {
            record.to_mut().set_main_line(&game);
        }
        if record.result != self.result() {
            record.to_mut().set_result(self.result(), "");
        }
        record
    }

    /// The result on record, while the moves are those that it is about, or else the board's.
    pub fn result(&self) -> Option<GameResult> {
        let recorded = self.record.result.filter(|_| self.placed() == self.record.game());
        recorded.or(self.game.outcome().map(GameResult::from))
    }

    pub fn set_result(&mut self, result: Option<GameResult>) {
        self.settle().set_result(result, "");
    }

    pub fn players(&self) -> &[String; 2] {
        &self.record.players
    }

    pub fn set_players(&mut self, players: [String; 2]) {
        Arc::make_mut(&mut self.record).players = players;
    }

    /// The moves that are known to follow the position, the main one first.
    pub fn variations(&self) -> Vec<Move> {
        let next = self.node().map(|node| next_moves(&self.record.tree, node)).unwrap_or_default();
        self.naming().translate(next.into_iter().map(|(played, _)| played).collect())
    }

    /// Stores a `line` from the same start, after any that are there, and returns its last node.
    pub fn keep(&mut self, line: &Game) -> NodeId {
        let moves = self.naming().translate(line.moves().to_vec());
        let (mut node, record) = (self.record.game_nodes()[0], Arc::make_mut(&mut self.record));
        let end = record.game_nodes().pop().expect("a main line has its start");
        for played in moves {
            node = follow(&record.tree, node, played)
                .unwrap_or_else(|| record.tree.add_move(node, played));
        }
        if record.result.is_some() {
            // The result is about the main line, which must not grow.
            record.tree.end_main_line_at(end);
        }
        node
    }

    pub fn comment(&self) -> &str {
        self.node().map_or("", |node| &self.record.tree.annotation(node).comment)
    }

    pub fn set_comment(&mut self, comment: String) {
        let node = self.keep(&self.game.clone());
        Arc::make_mut(&mut self.record).tree.annotation_mut(node).comment = comment;
    }

    /// Writes in a review of the moves on the board, whose points are names.
    pub fn add_review(&mut self, review: Review) {
        self.naming().translate(review).annotate(self.settle());
    }

    /// A record of the moves on the board alone, which is cheap however large the tree is.
    pub fn without_lines(&self) -> Record {
        let (players, rows) = (self.players().clone(), self.rows());
        Record { players, rows, result: self.result(), ..Record::from(&self.placed()) }
    }

    /// All that is known beside the moves on the board, for a pickle.
    pub fn notes_as_sgf(&self) -> Vec<u8> {
        record::write(slice::from_ref(&self.record), Format::Sgf).bytes
    }

    /// The inverse of [`AnnotatedLine::notes_as_sgf`].
    pub fn restore_notes(&mut self, sgf: &[u8]) -> Result<(), BadRecord> {
        let options = ReadOptions { rows: Some(self.rows()), ..ReadOptions::default() };
        self.record = Arc::new(record::parse(sgf, options)?.records.swap_remove(0));
        Ok(())
    }

    /// Makes the moves on the board the record's main line.
    fn settle(&mut self) -> &mut Record {
        if let Cow::Owned(record) = self.to_record() {
            self.record = Arc::new(record);
        }
        Arc::make_mut(&mut self.record)
    }

    /// The position's node, unless the moves have left the known lines.
    fn node(&self) -> Option<NodeId> {
        let mut moves = self.game.moves().iter().map(|&played| self.naming().translate(played));
        let start = self.record.game_nodes()[0];
        moves.try_fold(start, |node, played| follow(&self.record.tree, node, played))
    }
}

impl From<Record> for AnnotatedLine {
    /// The end of the main line.
    fn from(record: Record) -> Self {
        Self { game: record.naming().translate(record.game()), record: Arc::new(record) }
    }
}

fn follow(tree: &GameTree, node: NodeId, wanted: Move) -> Option<NodeId> {
    next_moves(tree, node).into_iter().find(|&(played, _)| played == wanted).map(|(_, next)| next)
}

/// The moves after `node`, each with its own node. Nodes that hold only a comment are passed over.
fn next_moves(tree: &GameTree, node: NodeId) -> Vec<(Move, NodeId)> {
    let children = |node| tree.children(node).collect::<Vec<_>>().into_iter().rev();
    let (mut found, mut stack) = (Vec::new(), Vec::from_iter(children(node)));
    while let Some(next) = stack.pop() {
        match tree.move_at(next) {
            Some(played) => found.push((played, next)),
            None if tree.is_blank(next) => stack.extend(children(next)),
            None => {}
        }
    }
    found
}
