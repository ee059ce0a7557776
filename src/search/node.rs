//! Alpha-beta below the root.
//!
//! A forced score is always a proof. It starts from a verdict of the board or a win by fours, and
//! a node reports a loss only when every legal move has been refuted.

use arrayvec::ArrayVec;

use super::claims::{Deferred, place_after};
use super::order::candidates;
use super::table::{Bound, Entry};
use super::worker::Worker;
use super::{MAX_PLY, PLY};
use crate::game::Point;
use crate::lines::{Blocks, PointSet, Threat, Verdict};
use crate::score::Score;

/// The question put to a position. Scores are the mover's.
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: Score,
    pub beta: Score,
    pub depth: i32,
    /// Whether the exact score and the line are wanted.
    pub pv: bool,
    /// Whether a cut-off is expected.
    pub cut: bool,
    /// Whether the opponent threatens a short win. Filled in by the node itself.
    pub threatened: bool,
    /// The network's score. Filled in by the node itself.
    pub evaluation: Score,
}

impl Node {
    /// Asks for the exact score, if it is between `alpha` and `beta`.
    pub fn exact(alpha: Score, beta: Score, depth: i32) -> Self {
        Self {
            alpha,
            beta,
            depth,
            pv: true,
            cut: false,
            threatened: false,
            evaluation: Score::ZERO,
        }
    }

    /// Asks only whether the score reaches `beta`.
    fn scout(beta: Score, depth: i32, cut: bool) -> Self {
        Self { pv: false, cut, ..Self::exact(beta - 1, beta, depth) }
    }

    /// The same question, as the opponent sees it after a move.
    fn reply(&self, depth: i32) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha, depth, cut: !self.pv && !self.cut, ..*self }
    }
}

/// How a node's moves have fared so far.
struct Trial {
    score: Score,
    /// The move that raised alpha.
    best: Option<Point>,
    tried: i32,
    /// The first moves that failed to.
    failed: ArrayVec<Point, 16>,
}

impl Worker<'_> {
    /// The score of the position on the board. Outside the window it is only a bound.
    pub fn search(&mut self, mut node: Node) -> Score {
        let ply = self.board.ply();
        if node.pv {
            self.frame().line.clear();
        }
        match self.board.verdict() {
            Verdict::Win { point, plies } => return self.won(&node, point, plies),
            Verdict::Loss => return Score::loss_in(ply + 2),
            _ if self.board.free_count() == 0 || ply >= MAX_PLY => return Score::ZERO,
            Verdict::Forced(blocks) => return self.block(node, &blocks),
            Verdict::Open => {}
        }
        // Nothing found from here can be quicker than a win that is already known.
        if node.alpha >= Score::win_in(ply + 3) {
            return node.alpha;
        }

        let entry = self.probe();
        if let Some(entry) = entry.filter(|entry| !node.pv && entry.decides(node.beta)) {
            let proven =
                if entry.score >= node.beta { entry.score.is_win() } else { entry.score.is_loss() };
            if proven || entry.depth >= node.depth {
                return entry.score;
            }
        }
        node.evaluation =
            entry.map_or_else(|| self.evaluator.value(&self.board), |entry| entry.evaluation);
        let estimate = entry
            .filter(|entry| entry.decides(node.evaluation))
            .map_or(node.evaluation, |entry| entry.score);

        let replies = if node.depth > 0 { self.board.replies() } else { None };
        node.threatened = replies.is_some();
        if let Some(score) = self.without_moves(&node, estimate, entry.is_some()) {
            return score;
        }

        if node.depth > 3 * PLY && entry.is_none_or(|entry| entry.best.is_none()) {
            node.depth -= self.tuning.unknown_cost;
        }
        let trial = self.try_moves(node, replies, entry, None);
        if !self.stopped {
            self.learn(&node, &trial, entry);
        }
        trial.score
    }

    fn won(&mut self, node: &Node, point: Point, plies: usize) -> Score {
        if node.pv {
            self.frame().line.push(point);
        }
        Score::win_in(self.board.ply() + plies)
    }

    /// Answers a four, which takes no depth.
    fn block(&mut self, mut node: Node, blocks: &Blocks) -> Score {
        let mut best = -Score::INFINITE;
        for &point in blocks {
            best = best.max(-self.after(point, |worker| worker.search(node.reply(node.depth))));
            if best > node.alpha && node.pv {
                node.alpha = best;
                self.adopt_line(point);
            }
            if best >= node.beta {
                break;
            }
        }
        best
    }

    /// Settles a leaf, a node far outside the window, or a win by fours.
    fn without_moves(&mut self, node: &Node, estimate: Score, in_table: bool) -> Option<Score> {
        let leaf = node.depth <= 0;
        let stands = if leaf {
            estimate >= node.beta
        } else {
            !node.pv && self.tuning.stands_above(node, estimate)
        };
        if !stands
            && let Some(win) =
                self.memory.fours.find(&mut self.board, self.tuning.fours_budget as u64)
        {
            let score = self.won(node, win.point, win.plies);
            self.store(node, score, Bound::Lower, Some(win.point));
            return Some(score);
        }
        let settled = leaf || stands || !node.pv && self.tuning.is_hopeless(node, estimate);
        if settled && !in_table {
            self.store(&Node { depth: 0, ..*node }, Score::ZERO, Bound::None, None);
        }
        settled.then_some(estimate)
    }

    /// Tries the table's move, then the candidates by rating, and if all of those lose, the rest.
    fn try_moves(
        &mut self,
        mut node: Node,
        replies: Option<PointSet>,
        entry: Option<Entry>,
        excluded: Option<Point>,
    ) -> Trial {
        let mut trial =
            Trial { score: -Score::INFINITE, best: None, tried: 0, failed: ArrayVec::new() };
        let first =
            entry.and_then(|entry| entry.best).filter(|&point| self.board.free().contains(point));
        if let (Some(point), Some(entry)) = (first, entry) {
            let extension = self.singular_extension(&node, &replies, entry);
            if self.try_move(&mut node, &mut trial, point, 0, extension) {
                return trial;
            }
        }

        let skipped = first.or(excluded);
        let points = replies.unwrap_or_else(|| candidates(&self.board));
        self.try_rated(&mut node, &mut trial, &points, skipped);
        if trial.score.is_loss() && trial.score < node.beta && excluded.is_none() {
            if node.threatened {
                let open_four = self.board.has(!self.board.to_move(), Threat::OpenFour);
                trial.score = trial
                    .score
                    .max(Score::loss_in(self.board.ply() + if open_four { 4 } else { 6 }));
            } else {
                let mut far = self.board.free().clone();
                far.subtract(&points);
                self.try_rated(&mut node, &mut trial, &far, skipped);
            }
            if trial.score == -Score::INFINITE {
                // Every free point is forbidden, which is a draw.
                trial.score = Score::ZERO;
            }
        }
        trial
    }

    fn try_rated(
        &mut self,
        node: &mut Node,
        trial: &mut Trial,
        points: &PointSet,
        skipped: Option<Point>,
    ) {
        let frame = &mut self.memory.frames[self.board.ply()];
        let past = (&self.memory.history, frame.killer);
        frame.moves.fill(points, &self.board, &mut self.evaluator, past, &self.tuning);
        let mut deferred = Deferred::new();
        while let Some((point, surprise)) = self.next_move(node, trial, skipped, &mut deferred) {
            if self.try_move(node, trial, point, surprise, 0) {
                return;
            }
        }
    }

    /// The best rated move that is still worth a look, and its surprise.
    #[inline(always)]
    fn next_move(
        &mut self,
        node: &Node,
        trial: &Trial,
        skipped: Option<Point>,
        deferred: &mut Deferred<(Point, i32)>,
    ) -> Option<(Point, i32)> {
        let Self { board, evaluator, tuning, memory, claims, .. } = self;
        let moves = &mut memory.frames[board.ply()].moves;
        let fresh = |waiting: usize| {
            let mut best_first = std::iter::from_fn(|| moves.take_best(evaluator.instructions()));
            best_first.find(|&(point, _)| Some(point) != skipped).filter(|&(_, surprise)| {
                trial.score.is_loss() || !tuning.drops(node, trial.tried + waiting as i32, surprise)
            })
        };
        let divided = trial.tried > 0 && claims.divide(node.depth);
        deferred.next(fresh, |(point, _)| divided && claims.is_claimed(place_after(board, point)))
    }

    /// Returns whether the node is finished.
    fn try_move(
        &mut self,
        node: &mut Node,
        trial: &mut Trial,
        point: Point,
        surprise: i32,
        extension: i32,
    ) -> bool {
        if self.board.is_forbidden(point, self.board.to_move()) {
            return false;
        }
        let score = self.score_move(node, point, trial.tried, surprise, extension);
        trial.tried += 1;
        trial.score = trial.score.max(score);
        if score > node.alpha {
            (node.alpha, trial.best) = (score, Some(point));
            if node.pv {
                self.adopt_line(point);
            }
        } else {
            let _ = trial.failed.try_push(point);
        }
        self.stopped || score >= node.beta
    }

    /// Searches the first move in full. A later one must pass a shallow test, and then a narrow
    /// one, before it is worth that.
    pub fn score_move(
        &mut self,
        node: &Node,
        point: Point,
        tried: i32,
        surprise: i32,
        extension: i32,
    ) -> Score {
        let threat = self.board.threat(point, self.board.to_move());
        let depth = node.depth - self.tuning.cost(node, threat) + extension;
        self.after(point, |worker| {
            if tried > 0 {
                let reduction = worker.tuning.reduction(node, surprise).min(depth.max(0));
                let test = Node::scout(-node.alpha, depth - reduction, reduction > 0 || !node.cut);
                let divided = worker.claims.divide(node.depth);
                let mut score =
                    -if divided { worker.search_once(test) } else { worker.search(test) };
                if score > node.alpha && reduction > 0 && !score.is_win() {
                    score = -worker.search(Node::scout(-node.alpha, depth, !node.cut));
                }
                if score <= node.alpha || !node.pv {
                    return score;
                }
            }
            -worker.search(node.reply(depth))
        })
    }

    /// Carries out a later move's first test for all threads, unless another has refuted the move.
    fn search_once(&mut self, test: Node) -> Score {
        let place = (self.board.ply(), self.board.key());
        let refutes = |score: &Score| *score >= test.beta;
        if let Some(score) = self.claims.refutation(place, test.depth).filter(refutes) {
            return score;
        }
        self.claims.claim(place);
        let score = self.search(test);
        // A proof travels by the table, which compares whole keys.
        let shared =
            Some(score).filter(|score| refutes(score) && !score.is_forced() && !self.stopped);
        self.claims.release(place, test.depth, shared);
        score
    }

    /// Extends the table's move if a shallower search finds no other that comes near it.
    fn singular_extension(&mut self, node: &Node, replies: &Option<PointSet>, entry: Entry) -> i32 {
        let trusted = matches!(entry.bound, Bound::Lower | Bound::Exact)
            && entry.depth >= node.depth - 3 * PLY;
        if node.depth < self.tuning.singular_depth || !trusted || entry.score.is_forced() {
            return 0;
        }
        let bar = entry.score - self.tuning.singular_margin * node.depth / PLY;
        let others = Node { alpha: bar - 1, beta: bar, depth: node.depth / 2, pv: false, ..*node };
        let singular = self.try_moves(others, replies.clone(), None, entry.best).score < bar;
        if singular { self.tuning.singular_extension } else { 0 }
    }

    /// Records a finished node in the table and the move order.
    fn learn(&mut self, node: &Node, trial: &Trial, entry: Option<Entry>) {
        let bound = match trial.best {
            _ if trial.score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        if let Some(best) = trial.best.filter(|_| bound == Bound::Lower) {
            let (mover, bonus) = (self.board.to_move(), 100 + 2 * node.depth);
            self.frame().killer = Some(best);
            self.memory.history.reward(mover, best, bonus);
            for &point in &trial.failed {
                self.memory.history.reward(mover, point, -bonus);
            }
        }
        let deeper = entry.is_some_and(|entry| entry.depth > node.depth + 3 * PLY);
        if !deeper || bound == Bound::Exact || trial.score.is_forced() {
            self.store(node, trial.score, bound, trial.best.or(entry.and_then(|entry| entry.best)));
        }
    }

    fn probe(&self) -> Option<Entry> {
        let entry = self.shared.table.probe(self.board.key())?;
        Some(Entry { score: entry.score.delayed(self.board.ply() as i32), ..entry })
    }

    fn store(&self, node: &Node, score: Score, bound: Bound, best: Option<Point>) {
        let score = score.delayed(-(self.board.ply() as i32));
        let entry = Entry { best, score, evaluation: node.evaluation, depth: node.depth, bound };
        self.shared.table.store(self.board.key(), entry);
    }
}
