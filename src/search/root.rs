//! Iterative deepening at the root.

use std::cmp::Reverse;

use super::claims::{Deferred, place_after};
use super::node::Node;
use super::worker::Worker;
use super::{Analysis, Budget, Goal, Line, MAX_PLY, PLY, Progress, Request, VcfWin};
use crate::game::Point;
use crate::lines::{PointSet, Verdict};
use crate::score::{PolicyMove, Score};

/// A move of the root, and what is known of it.
pub struct RootMove {
    /// The move's principal variation. The score is exact only for the leading moves.
    pub line: Line,
    surprise: i32,
    /// Whether it is so far from the stones that it is searched only if the others lose.
    pub remote: bool,
    /// Whether the move is proven to lose.
    loses: bool,
    /// The win that it is known to start, which a shallow search may not see again.
    win: Option<Score>,
    nodes: u64,
}

impl RootMove {
    pub fn point(&self) -> Point {
        self.line.moves[0]
    }
}

/// One thread's work on a request.
pub struct RootSearch<'a, 'b> {
    pub worker: Worker<'a>,
    pub request: &'a Request,
    /// The root's moves, best first.
    pub moves: Vec<RootMove>,
    /// The last iteration that ended.
    pub depth: u32,
    /// Whether the iteration that was stopped had found another best move.
    pub revised: bool,
    /// The lines of the last iteration that ended.
    settled: Vec<Line>,
    pub progress: &'b mut dyn FnMut(Progress<'_>),
}

impl<'a, 'b> RootSearch<'a, 'b> {
    /// Orders the `allowed` moves by the policy. Equal ones keep their order.
    pub fn new(
        mut worker: Worker<'a>,
        request: &'a Request,
        allowed: &[Point],
        progress: &'b mut dyn FnMut(Progress<'_>),
    ) -> Self {
        let board = &worker.board;
        let near = board.stones().surroundings::<3, 4>(board.free());
        let mut rated = Vec::new();
        worker.evaluator.policy(board, &allowed.iter().copied().collect::<PointSet>(), &mut rated);
        let (total, score) = (PolicyMove::log_sum_exp(&rated), worker.evaluator.value(board));
        let root_move = |&point: &Point| RootMove {
            line: Line { score, moves: vec![point] },
            surprise: total - rated[rated.partition_point(|rated| rated.point() < point)].logit(),
            remote: !near.is_empty() && !near.contains(point),
            loses: false,
            win: None,
            nodes: 0,
        };
        let mut moves: Vec<_> = allowed.iter().map(root_move).collect();
        moves.sort_by_key(|root| {
            (root.remote, root.surprise, root.point().distance(board.size().centre()))
        });
        Self { worker, request, moves, depth: 0, revised: false, settled: Vec::new(), progress }
    }

    /// Deepens until a limit is reached or more would be of no use.
    pub fn iterative_deepening(&mut self) {
        let budget = self.request.limits.clock.budget_at(self.worker.board.stones().len());
        let last = self.request.limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 / 2);
        let mut forced_for = 0;
        self.lead_with_known_win();
        while self.depth < last && !self.worker.stopped {
            let (leader, before) = (self.moves[0].point(), self.moves[0].line.score);
            self.worker.claims.iteration = self.depth;
            let depth = (self.depth as i32 + 1) * PLY;
            match self.request.goal {
                Goal::Balance(target) => self.balance(target, depth),
                Goal::Play | Goal::Analyse => self.find_lines(depth),
            }
            if self.worker.stopped {
                self.revised = self.moves[0].point() != leader;
                return;
            }
            self.depth += 1;
            let analysis = self.analysis();
            analysis.lines.clone_into(&mut self.settled);
            (self.progress)(Progress::Iteration(&analysis));

            // A few more iterations often find a quicker win or a longer defence.
            forced_for += u32::from(analysis.lines.iter().all(|line| line.score.is_forced()));
            if forced_for > 3
                || self.is_obvious()
                || budget.is_some_and(|budget| self.soft_limit_reached(budget, before))
            {
                return;
            }
            self.worker.may_stop = true;
            self.worker.poll();
        }
    }

    /// What has been found so far.
    pub fn analysis(&mut self) -> Analysis {
        Analysis {
            lines: self.lines(),
            depth: self.depth,
            nodes: self.worker.share_nodes(),
            elapsed: self.request.started.elapsed(),
        }
    }

    /// The leading moves' lines, best first.
    fn lines(&mut self) -> Vec<Line> {
        let leaders = self.moves[..self.line_count()].iter();
        let mut lines: Vec<_> = leaders.map(|root| root.line.clone()).collect();
        if let Goal::Balance(_) = self.request.goal {
            return lines;
        }
        // Scores of two depths cannot be ranked together, so a multi-PV that was stopped gives the
        // last whole iteration, unless it has since proved something.
        if self.worker.stopped && lines.len() > 1 && !self.has_new_proof() {
            return self.settled.clone();
        }
        lines.sort_by_key(|line| Reverse(line.score));
        lines.iter_mut().for_each(|line| self.worker.continue_line(line, self.depth as usize));
        lines
    }

    /// Whether a move has been found to win, or a leading one to lose, since the last iteration.
    fn has_new_proof(&self) -> bool {
        self.moves.iter().filter(|root| root.line.score.is_forced()).any(|root| {
            let before = self.settled.iter().find(|line| line.moves[0] == root.point());
            before.map_or(root.line.score.is_win(), |line| !line.score.is_forced())
        }) || self.settled.is_empty()
    }

    pub fn line_count(&self) -> usize {
        self.request.lines.clamp(1, self.moves.len())
    }

    /// Puts first a move that wins by the board's verdict or by fours.
    fn lead_with_known_win(&mut self) {
        let Worker { board, data, .. } = &mut self.worker;
        let win = match board.verdict() {
            Verdict::Win { point, plies } => Some(VcfWin { point, plies }),
            Verdict::Open => data.vcf.find(board, 2_000),
            Verdict::Forced(_) | Verdict::Loss => None,
        };
        if let Some(VcfWin { point, plies }) = win
            && let Some(index) = self.moves.iter().position(|root| root.point() == point)
        {
            self.moves[index].win = Some(Score::win_in(plies));
            self.moves[..=index].rotate_right(1);
        }
    }

    /// Whether the move to play is a short win, or the only one that does not lose.
    fn is_obvious(&self) -> bool {
        let [best, others @ ..] = &self.moves[..] else { return true };
        let refuted = others.iter().any(|root| root.loses);
        let only = !best.loses && others.iter().all(|root| root.loses || refuted && root.remote);
        self.request.goal == Goal::Play
            && self.request.lines <= 1
            && (only || best.line.score >= Score::win_in(5))
    }

    /// Time management: whether this move has had its share of a match clock. It gets more when its rivals take
    /// much work to refute, or when its score has just fallen from `before`.
    fn soft_limit_reached(&self, budget: Budget, before: Score) -> bool {
        let best = &self.moves[0];
        let rivalry = 1.0 - best.nodes as f64 / self.worker.nodes().max(1) as f64;
        let fall = f64::from((before.0 - best.line.score.0).clamp(0, 100)) / 100.0;
        let share = budget.usual.as_secs_f64() * (0.45 + 1.1 * rivalry) * (1.0 + 0.6 * fall);
        budget.usual < budget.most && self.request.started.elapsed().as_secs_f64() >= share
    }

    /// One iteration, with a search for each line of a multi-PV.
    fn find_lines(&mut self, depth: i32) {
        for rank in 0..self.line_count() {
            self.aspiration_search(rank, depth);
            self.replace_refuted(rank);
            self.moves[..=rank].sort_by_key(|root| Reverse(root.line.score));
            if self.worker.stopped {
                return;
            }
        }
    }

    /// A stop can come between the refutation of the move at `rank` and the finding of a better
    /// one. Then any move that may hold is better, and no loss is proven yet.
    fn replace_refuted(&mut self, rank: usize) {
        let rest = &mut self.moves[rank..];
        if !rest[0].loses {
            return;
        }
        if let Some(index) = rest.iter().position(|root| !root.loses && !root.remote) {
            rest[..=index].rotate_right(1);
        } else if rest.iter().any(|root| !root.loses) {
            rest[0].line.score = -Score::MAX_ESTIMATE;
        }
    }

    /// Finds the best of the moves from `rank` on, in aspiration windows around its last score.
    fn aspiration_search(&mut self, rank: usize, depth: i32) {
        let guess = self.moves[rank].line.score;
        let mut width = self.worker.tuning.aspiration + guess.0.abs() / 8;
        let (mut alpha, mut beta) = (-Score::INFINITE, Score::INFINITE);
        if depth > 3 * PLY && !guess.is_forced() {
            (alpha, beta) = (guess - width, guess + width);
        }
        loop {
            let score = self.search_moves(rank, Node::exact(alpha, beta, depth));
            width *= 2;
            if self.worker.stopped || (alpha < score && score < beta) {
                return;
            } else if score <= alpha {
                alpha = if score.is_forced() {
                    -Score::INFINITE
                } else {
                    (score - width).max(-Score::INFINITE)
                };
            } else {
                beta = if score.is_forced() {
                    Score::INFINITE
                } else {
                    (score + width).min(Score::INFINITE)
                };
            }
        }
    }

    /// Searches the moves from `rank` on. Each that raises alpha goes to `rank` at once, in case of a stop.
    fn search_moves(&mut self, rank: usize, mut node: Node) -> Score {
        node.evaluation = Score::INFINITE;
        let (mut best, mut tried) = (-Score::INFINITE, 0);
        let (mut ranks, mut deferred) = (rank..self.moves.len(), Deferred::new());
        loop {
            let (Worker { board, claims, .. }, moves) = (&self.worker, &self.moves);
            let divided = tried > 0 && claims.divide(node.depth);
            let Some((listed, point)) = deferred.next(
                |_| ranks.next().map(|listed| (listed, moves[listed].point())),
                |(_, point)| divided && claims.is_claimed(place_after(board, point)),
            ) else {
                break;
            };
            // Later moves may have overtaken it while it waited.
            let index = listed + moves[listed..].iter().take_while(|m| m.point() != point).count();
            let root = &self.moves[index];
            if (root.remote || root.loses) && !best.is_loss() {
                continue;
            }
            let Some(score) = self.search_move(index, &node, tried) else { break };
            // After refuted moves alone, the next is as good as the first.
            tried += i32::from(!score.is_loss() || score <= best);
            best = best.max(score);
            if score > node.alpha {
                node.alpha = score;
                self.moves[rank..=index].rotate_right(1);
            }
            if score >= node.beta {
                break;
            }
        }
        best
    }

    /// Searches one move and records the result, unless the search is stopped.
    pub fn search_move(&mut self, index: usize, node: &Node, tried: i32) -> Option<Score> {
        let (worker, root) = (&mut self.worker, &mut self.moves[index]);
        let (point, nodes) = (root.point(), worker.nodes());
        (self.progress)(Progress::Trying(point));
        let mut score = if worker.makes_five(point) {
            worker.data.stack[1].pv.clear();
            Score::win_in(1)
        } else {
            worker.principal_variation_search(node, point, tried, root.surprise, 0)
        };
        root.nodes += worker.nodes() - nodes;
        if worker.stopped {
            return None;
        }
        if let Some(win) = root.win.filter(|&win| win > score) {
            score = win;
            worker.data.stack[1].pv.clear();
        }
        root.loses |= score.is_loss();
        if score > node.alpha || score.is_loss() {
            root.line.score = score;
        }
        if score > node.alpha {
            worker.update_pv(point);
            root.line.moves.clone_from(&worker.frame().pv);
        } else if score.is_loss() {
            // The line was found before the proof, and does not lead to it.
            root.line.moves.truncate(1);
        }
        (self.progress)(Progress::Tried { point, loses: root.loses });
        Some(score)
    }
}
