//! One game's board and search. Tactics are settled exactly, and only the rest asks the network.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::batch::Batch;
use super::chances::WinChances;
use super::node::MctsNode;
use crate::game::{Point, Position};
use crate::lines::{Board, Threat, Verdict};

/// The board moves that the four-search may spend on a leaf.
const FOURS_BUDGET: u64 = 200;
/// How many root moves are drawn, and by how many logits one may trail the best and be searched.
const CONTENDERS: usize = 16;
const WIDEST_GAP: f32 = 9.0;
/// A game is drawn once it has this many stones for each point of the board's side.
const STONES_PER_SIDE: usize = 10;

/// Sequential halving: for each round, how many root moves share how many evaluations.
pub type HalvingRounds = [(usize, usize)];

/// A root move in the running.
struct Contender {
    point: Point,
    noise: f32,
    /// Its noise plus the logarithm of its improved policy.
    merit: f32,
    runs: u32,
}

pub struct GumbelSearch<'a> {
    pub batch: &'a Batch,
    pub board: Board,
    pub rng: Rng,
    seat: usize,
    /// By the board's key, so that transpositions and later moves share them.
    nodes: FxHashMap<u64, MctsNode>,
    evaluations: usize,
}

impl<'a> GumbelSearch<'a> {
    pub fn new(batch: &'a Batch, seat: usize, position: &Position, rng: Rng) -> Self {
        let (board, nodes) = (Board::new(position), FxHashMap::default());
        Self { batch, board, rng, seat, nodes, evaluations: 0 }
    }

    /// The node of the board as it stands, which must have been reached.
    pub fn node(&self) -> &MctsNode {
        &self.nodes[&self.board.key()]
    }

    pub fn undo_to(&mut self, ply: usize) {
        while self.board.ply() > ply {
            self.board.undo();
        }
    }

    pub fn forget(&mut self) {
        self.nodes.clear();
    }

    /// Plays a move and any forced replies, and says whether the node reached is new.
    pub async fn play(&mut self, point: Point) -> bool {
        self.board.make(point);
        self.reach().await
    }

    /// Plays any forced replies, and says whether the node reached is new.
    pub async fn reach(&mut self) -> bool {
        let verdict = loop {
            if self.nodes.contains_key(&self.board.key()) {
                return false;
            }
            match self.board.verdict() {
                Verdict::Forced(blocks) if blocks.len() == 1 => self.board.make(blocks[0]),
                verdict => break verdict,
            }
        };
        let node = match self.candidates(verdict) {
            Ok(moves) => {
                self.evaluations += 1;
                self.batch.evaluate(self.seat, &mut self.board, &moves).await
            }
            Err(settled) => settled,
        };
        self.nodes.insert(self.board.key(), node);
        true
    }

    /// The moves worth a thought, or else the node of a position that tactics settle.
    fn candidates(&mut self, verdict: Verdict) -> Result<Vec<Point>, MctsNode> {
        let board = &mut self.board;
        let mover = board.to_move();
        let won =
            |board: &Board, point| MctsNode::settled(board, WinChances::won_by(mover), Some(point));
        let lost = |board: &Board| MctsNode::settled(board, WinChances::won_by(!mover), None);
        match verdict {
            Verdict::Win { point, .. } => return Err(won(board, point)),
            Verdict::Loss => return Err(lost(board)),
            Verdict::Forced(blocks) => return Ok(blocks.to_vec()),
            Verdict::Open => {}
        }
        if let Some(win) = self.batch.fours.borrow_mut().find(board, FOURS_BUDGET) {
            return Err(won(board, win.point));
        }
        let replies = board.replies();
        let is_threatened = replies.is_some();
        let near = replies.unwrap_or_else(|| board.stones().surroundings::<3, 4>(board.free()));
        let mut moves = Vec::with_capacity(near.len());
        moves.extend(near.iter().filter(|&point| !board.is_forbidden(point, mover)));
        match (moves.is_empty(), is_threatened) {
            (false, _) => Ok(moves),
            (true, true) => Err(lost(board)),
            (true, false) => Err(MctsNode::settled(board, WinChances::DRAW, None)),
        }
    }

    /// Searches the board's node, which has moves, and chooses one.
    pub async fn choose(&mut self, rounds: &HalvingRounds) -> Point {
        let free_count = self.board.free_count();
        self.nodes.retain(|_, node| node.free_count <= free_count);
        let mut contenders = self.draw_contenders();
        for &(width, evaluations) in rounds {
            let goal = self.evaluations + evaluations;
            // Simulations that end in a settled node are free, but a full board has only those.
            for _ in 0..8 * evaluations {
                if self.evaluations >= goal || self.node().is_solved() {
                    break;
                }
                self.rank(&mut contenders);
                let least = contenders.first().map_or(0.0, |best| best.merit - WIDEST_GAP);
                let leaders = contenders.iter_mut().take(width).filter(|c| c.merit >= least);
                let point = match leaders.min_by_key(|contender| contender.runs) {
                    Some(contender) => {
                        contender.runs += 1;
                        contender.point
                    }
                    None => self.node().select(),
                };
                self.simulate(point).await;
            }
        }
        self.rank(&mut contenders);
        self.best(&contenders)
    }

    fn draw_contenders(&mut self) -> Vec<Contender> {
        let edges = self.nodes[&self.board.key()].edges.iter();
        let mut contenders: Vec<Contender> = edges
            .filter(|edge| edge.weight > 0.0)
            .map(|edge| {
                let noise = gumbel(&mut self.rng);
                Contender { point: edge.point, noise, merit: noise + edge.weight.ln(), runs: 0 }
            })
            .collect();
        contenders.sort_unstable_by(|a, b| b.merit.total_cmp(&a.merit));
        contenders.truncate(CONTENDERS);
        contenders
    }

    /// Puts the best first, and drops the refuted.
    fn rank(&self, contenders: &mut Vec<Contender>) {
        let node = self.node();
        contenders.retain_mut(|contender| {
            contender.merit = contender.noise + node.edge(contender.point).weight.ln();
            contender.merit.is_finite()
        });
        contenders.sort_unstable_by(|a, b| b.merit.total_cmp(&a.merit));
    }

    fn best(&self, ranked: &[Contender]) -> Point {
        let node = self.node();
        let most = ranked.iter().map(|contender| contender.runs).max().unwrap_or(0);
        let trusted = ranked.iter().find(|contender| 2 * contender.runs >= most);
        let stubborn = || node.edges.iter().max_by_key(|edge| (edge.weight > 0.0, edge.visits));
        node.winning_move
            .or(trusted.map(|contender| contender.point))
            .unwrap_or_else(|| stubborn().expect("the root has moves").point)
    }

    /// Follows `point` and then the improved policy to a new or solved node, and backs it up.
    async fn simulate(&mut self, mut point: Point) {
        let (ply, mut path) = (self.board.ply(), Vec::new());
        loop {
            path.push((self.board.key(), point));
            if self.play(point).await || self.node().is_solved() {
                break;
            }
            point = self.node().select();
        }
        let mut value = self.node().value;
        for (key, point) in path.into_iter().rev() {
            let node = self.nodes.get_mut(&key).expect("the path was just walked");
            node.visit(point, value);
            value = node.value;
        }
        self.undo_to(ply);
    }

    /// A plausible but careless move, of the kind that alpha-beta spends its time refuting.
    pub fn stray(&mut self, avoid: &[Point]) -> Option<Point> {
        let node = &self.nodes[&self.board.key()];
        let temperature = 1.0 + 1.5 * self.rng.f32();
        let threat_bonus = if self.rng.f32() < 0.15 { 8.0 } else { 0.0 };
        let edges = node.edges.iter().filter(|edge| !avoid.contains(&edge.point));
        let merits = edges.map(|edge| {
            let is_threat = self.board.threat(edge.point, node.mover) != Threat::None;
            let merit = edge.prior.ln() / temperature + threat_bonus * f32::from(is_threat);
            (edge.point, merit + gumbel(&mut self.rng))
        });
        merits.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point)
    }

    /// Whether the game has gone on so long that it counts as drawn.
    pub fn is_overlong(&self) -> bool {
        self.board.ply() >= STONES_PER_SIDE * self.board.size().width()
    }

    /// Decides by lot whether to leave a game that seems drawn or decided.
    pub fn loses_interest(&mut self) -> bool {
        let value = self.node().value;
        let chance = if value.imbalance() > 0.96 { 0.2 } else { 0.1 * value.draw().powi(2) };
        self.rng.f32() < chance
    }
}

fn gumbel(rng: &mut Rng) -> f32 {
    -(-rng.f32().clamp(1e-9, 0.999_999).ln()).ln()
}
