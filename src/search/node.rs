//! Alpha-beta below the root.
//!
//! A forced score is always a proof. It starts from a verdict of the board or a win by fours, and
//! a node reports a loss only when every legal move has been refuted.

use arrayvec::ArrayVec;

use super::claims::{Deferred, place_after};
use super::order::candidates;
use super::transposition::{Bound, TtEntry};
use super::worker::Worker;
use super::{MAX_PLY, PLY};
use crate::game::Point;
use crate::lines::{Blocks, PointSet, Threat, Verdict};
use crate::score::Score;

/// The window and the depth that a position is searched with. Scores are the mover's.
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: Score,
    pub beta: Score,
    pub depth: i32,
    /// Whether this is a PV node, whose exact score and line are wanted.
    pub pv: bool,
    /// Whether this is an expected cut node.
    pub cut: bool,
    /// Whether the opponent threatens a short win. Filled in by the node itself.
    pub threatened: bool,
    /// The static evaluation. Filled in by the node itself.
    pub evaluation: Score,
}

impl Node {
    /// A PV node, which finds the exact score if that is between `alpha` and `beta`.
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

    /// A null-window (scout) node, which finds only whether the score reaches `beta`.
    fn scout(beta: Score, depth: i32, cut: bool) -> Self {
        Self { pv: false, cut, ..Self::exact(beta - 1, beta, depth) }
    }

    /// The negamax child: this window as the opponent sees it after a move.
    fn reply(&self, depth: i32) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha, depth, cut: !self.pv && !self.cut, ..*self }
    }
}

/// How a node's moves have fared so far.
struct MoveLoop {
    score: Score,
    /// The move that raised alpha.
    best: Option<Point>,
    tried: i32,
    /// The first few moves that failed low, which the history heuristic marks down.
    failed: ArrayVec<Point, 16>,
}

impl Worker<'_> {
    /// Fail-soft negamax: the score of the position on the board, or a bound outside the window.
    pub fn search(&mut self, mut node: Node) -> Score {
        let ply = self.board.ply();
        if node.pv {
            self.frame().pv.clear();
        }
        match self.board.verdict() {
            Verdict::Win { point, plies } => return self.won(&node, point, plies),
            Verdict::Loss => return Score::loss_in(ply + 2),
            _ if self.board.free_count() == 0 || ply >= MAX_PLY => return Score::ZERO,
            Verdict::Forced(blocks) => return self.block(node, &blocks),
            Verdict::Open => {}
        }
        // Mate distance pruning: nothing from here can be quicker than a win that is already known.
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
        node.evaluation = entry.map_or_else(|| self.evaluate(), |entry| entry.evaluation);
        let estimate = entry
            .filter(|entry| entry.decides(node.evaluation))
            .map_or(node.evaluation, |entry| entry.score);

        let replies = if node.depth > 0 { self.board.replies() } else { None };
        node.threatened = replies.is_some();
        if let Some(score) = self.prune_or_quiesce(&node, estimate, entry.is_some()) {
            return score;
        }

        // Internal iterative reduction (IIR).
        if node.depth > 3 * PLY && entry.is_none_or(|entry| entry.best.is_none()) {
            node.depth -= self.tuning.iir_reduction;
        }
        let tally = self.try_moves(node, replies, entry, None);
        if !self.stopped {
            self.update_tables(&node, &tally, entry);
        }
        tally.score
    }

    fn won(&mut self, node: &Node, point: Point, plies: usize) -> Score {
        if node.pv {
            self.frame().pv.push(point);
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
                self.update_pv(point);
            }
            if best >= node.beta {
                break;
            }
        }
        best
    }

    /// Settles a node with no move loop: by a stand-pat at a leaf, by reverse futility pruning, by
    /// the quiescence search, or by razoring.
    fn prune_or_quiesce(&mut self, node: &Node, estimate: Score, in_table: bool) -> Option<Score> {
        let leaf = node.depth <= 0;
        let stands_pat = if leaf {
            estimate >= node.beta
        } else {
            !node.pv && self.tuning.reverse_futility_prunes(node, estimate)
        };
        if !stands_pat
            && let Some(win) = self.data.vcf.find(&mut self.board, self.tuning.vcf_budget as u64)
        {
            let score = self.won(node, win.point, win.plies);
            self.store(node, score, Bound::Lower, Some(win.point));
            return Some(score);
        }
        let settled = leaf || stands_pat || !node.pv && self.tuning.razors(node, estimate);
        if settled && !in_table {
            self.store(&Node { depth: 0, ..*node }, Score::ZERO, Bound::None, None);
        }
        settled.then_some(estimate)
    }

    /// Tries the TT move, then the candidates in policy order, and if all of those lose, the rest.
    fn try_moves(
        &mut self,
        mut node: Node,
        replies: Option<PointSet>,
        entry: Option<TtEntry>,
        excluded: Option<Point>,
    ) -> MoveLoop {
        let mut tally =
            MoveLoop { score: -Score::INFINITE, best: None, tried: 0, failed: ArrayVec::new() };
        let first =
            entry.and_then(|entry| entry.best).filter(|&point| self.board.free().contains(point));
        if let (Some(point), Some(entry)) = (first, entry) {
            let extension = self.singular_extension(&node, &replies, entry);
            if self.try_move(&mut node, &mut tally, point, 0, extension) {
                return tally;
            }
        }

        let skipped = first.or(excluded);
        let points = replies.unwrap_or_else(|| candidates(&self.board));
        self.try_in_policy_order(&mut node, &mut tally, &points, skipped);
        if tally.score.is_loss() && tally.score < node.beta && excluded.is_none() {
            if node.threatened {
                let open_four = self.board.has(!self.board.to_move(), Threat::OpenFour);
                tally.score = tally
                    .score
                    .max(Score::loss_in(self.board.ply() + if open_four { 4 } else { 6 }));
            } else {
                let mut far = self.board.free().clone();
                far.subtract(&points);
                self.try_in_policy_order(&mut node, &mut tally, &far, skipped);
            }
            if tally.score == -Score::INFINITE {
                // Every free point is forbidden, which is a draw.
                tally.score = Score::ZERO;
            }
        }
        tally
    }

    fn try_in_policy_order(
        &mut self,
        node: &mut Node,
        tally: &mut MoveLoop,
        points: &PointSet,
        skipped: Option<Point>,
    ) {
        let frame = &mut self.data.stack[self.board.ply()];
        let past = (&self.data.history, frame.killer);
        frame.moves.fill(points, &self.board, &mut self.evaluator, past, &self.tuning);
        let mut deferred = Deferred::new();
        while let Some((point, surprise)) = self.next_move(node, tally, skipped, &mut deferred) {
            if self.try_move(node, tally, point, surprise, 0) {
                return;
            }
        }
    }

    /// The likeliest move left and its surprise, unless late move pruning ends the loop.
    #[inline(always)]
    fn next_move(
        &mut self,
        node: &Node,
        tally: &MoveLoop,
        skipped: Option<Point>,
        deferred: &mut Deferred<(Point, i32)>,
    ) -> Option<(Point, i32)> {
        let Self { board, evaluator, tuning, data, claims, .. } = self;
        let moves = &mut data.stack[board.ply()].moves;
        let fresh = |waiting: usize| {
            let mut best_first = std::iter::from_fn(|| moves.take_best(evaluator.instructions()));
            best_first.find(|&(point, _)| Some(point) != skipped).filter(|&(_, surprise)| {
                tally.score.is_loss()
                    || !tuning.prunes_late_moves(node, tally.tried + waiting as i32, surprise)
            })
        };
        let divided = tally.tried > 0 && claims.divide(node.depth);
        deferred.next(fresh, |(point, _)| divided && claims.is_claimed(place_after(board, point)))
    }

    /// Searches one move, and returns whether a beta cut-off or a stop has finished the node.
    fn try_move(
        &mut self,
        node: &mut Node,
        tally: &mut MoveLoop,
        point: Point,
        surprise: i32,
        extension: i32,
    ) -> bool {
        if self.board.is_forbidden(point, self.board.to_move()) {
            return false;
        }
        let score = self.principal_variation_search(node, point, tally.tried, surprise, extension);
        tally.tried += 1;
        tally.score = tally.score.max(score);
        if score > node.alpha {
            (node.alpha, tally.best) = (score, Some(point));
            if node.pv {
                self.update_pv(point);
            }
        } else {
            let _ = tally.failed.try_push(point);
        }
        self.stopped || score >= node.beta
    }

    /// Principal variation search (PVS): the first move is searched in full. A later one must first
    /// beat alpha in a null window, with a late move reduction and then without.
    pub fn principal_variation_search(
        &mut self,
        node: &Node,
        point: Point,
        tried: i32,
        surprise: i32,
        extension: i32,
    ) -> Score {
        let threat = self.board.threat(point, self.board.to_move());
        let depth = node.depth - self.tuning.depth_cost(node, threat) + extension;
        self.after(point, |worker| {
            if tried > 0 {
                let reduction = worker.tuning.late_move_reduction(node, surprise).min(depth.max(0));
                let test = Node::scout(-node.alpha, depth - reduction, reduction > 0 || !node.cut);
                let divided = worker.claims.divide(node.depth);
                let mut score =
                    -if divided { worker.search_claimed(test) } else { worker.search(test) };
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
    fn search_claimed(&mut self, test: Node) -> Score {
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

    /// The singular extension: the TT move gains depth if a shallower search finds no other that comes near it.
    fn singular_extension(
        &mut self,
        node: &Node,
        replies: &Option<PointSet>,
        entry: TtEntry,
    ) -> i32 {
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

    /// Records a finished node in the transposition table, the killer move and the history.
    fn update_tables(&mut self, node: &Node, tally: &MoveLoop, entry: Option<TtEntry>) {
        let bound = match tally.best {
            _ if tally.score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        if let Some(best) = tally.best.filter(|_| bound == Bound::Lower) {
            let (mover, bonus) = (self.board.to_move(), 100 + 2 * node.depth);
            self.frame().killer = Some(best);
            self.data.history.reward(mover, best, bonus);
            for &point in &tally.failed {
                self.data.history.reward(mover, point, -bonus);
            }
        }
        let deeper = entry.is_some_and(|entry| entry.depth > node.depth + 3 * PLY);
        if !deeper || bound == Bound::Exact || tally.score.is_forced() {
            self.store(node, tally.score, bound, tally.best.or(entry.and_then(|entry| entry.best)));
        }
    }

    fn probe(&self) -> Option<TtEntry> {
        let entry = self.shared.table.probe(self.board.key())?;
        Some(TtEntry { score: entry.score.delayed(self.board.ply() as i32), ..entry })
    }

    fn store(&self, node: &Node, score: Score, bound: Bound, best: Option<Point>) {
        let score = score.delayed(-(self.board.ply() as i32));
        let entry = TtEntry { best, score, evaluation: node.evaluation, depth: node.depth, bound };
        self.shared.table.store(self.board.key(), entry);
    }
}
