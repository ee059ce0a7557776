//! Gumbel search with sequential halving, on one game's board.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::batch::InferenceBatch;
use super::node::MctsNode;
use super::tactics::candidate_moves;
use crate::game::{Point, Position};
use crate::lines::{Board, Verdict};

/// How many root moves are drawn for sequential halving.
const CONTENDERS: usize = 16;
/// A root move that trails the best by more logits than this is not searched.
const WIDEST_GAP: f32 = 9.0;
/// A game is drawn once it has this many stones for each point of the board's side.
const STONES_PER_SIDE: usize = 10;

/// Sequential halving: for each round, how many root moves share how many evaluations.
pub type HalvingRounds = [(usize, usize)];

/// A root move that sequential halving may choose.
struct RootContender {
    point: Point,
    noise: f32,
    /// The Gumbel noise plus the logarithm of the move's improved policy.
    merit: f32,
    simulations: u32,
}

/// One game's board, and the nodes that have been reached on it.
pub struct GumbelSearch<'a> {
    pub batch: &'a InferenceBatch,
    pub board: Board,
    pub rng: Rng,
    /// Scales the Gumbel noise at the root: 1 to explore, 0 to play as well as possible.
    pub noise_scale: f32,
    seat: usize,
    /// The nodes by their board's key, so that transpositions and later moves share them.
    nodes: FxHashMap<u64, MctsNode>,
    evaluations: usize,
}

impl<'a> GumbelSearch<'a> {
    pub fn new(batch: &'a InferenceBatch, seat: usize, position: &Position, rng: Rng) -> Self {
        let (board, nodes) = (Board::new(position), FxHashMap::default());
        Self { batch, board, rng, noise_scale: 1.0, seat, nodes, evaluations: 0 }
    }

    /// The node of the board as it stands, which must have been reached.
    pub fn node(&self) -> &MctsNode {
        &self.nodes[&self.board.key()]
    }

    /// The moves that lead to the board as it stands.
    pub fn line(&self) -> Vec<Point> {
        self.board.steps().iter().filter_map(|step| step.point).collect()
    }

    pub fn undo_to(&mut self, ply: usize) {
        while self.board.ply() > ply {
            self.board.undo();
        }
    }

    pub fn clear_nodes(&mut self) {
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
        let node = self.evaluate(verdict).await;
        self.nodes.insert(self.board.key(), node);
        true
    }

    /// A node for the board as it stands, whose verdict is `verdict`. The search does not keep it.
    pub async fn evaluate(&mut self, verdict: Verdict) -> MctsNode {
        let moves = candidate_moves(&mut self.board, verdict, &mut self.batch.fours.borrow_mut());
        match moves {
            Ok(moves) => {
                self.evaluations += 1;
                self.batch.evaluate(self.seat, &mut self.board, &moves).await
            }
            Err(settled) => settled,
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
                let point = match leaders.min_by_key(|contender| contender.simulations) {
                    Some(contender) => {
                        contender.simulations += 1;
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

    fn draw_contenders(&mut self) -> Vec<RootContender> {
        let edges = self.nodes[&self.board.key()].edges.iter();
        let mut contenders: Vec<RootContender> = edges
            .filter(|edge| edge.weight > 0.0)
            .map(|edge| {
                let noise = self.noise_scale * gumbel(&mut self.rng);
                RootContender {
                    point: edge.point,
                    noise,
                    merit: noise + edge.weight.ln(),
                    simulations: 0,
                }
            })
            .collect();
        contenders.sort_unstable_by(|a, b| b.merit.total_cmp(&a.merit));
        contenders.truncate(CONTENDERS);
        contenders
    }

    /// Sorts the root moves, the best first, and drops the refuted ones.
    fn rank(&self, contenders: &mut Vec<RootContender>) {
        let node = self.node();
        contenders.retain_mut(|contender| {
            contender.merit = contender.noise + node.edge(contender.point).weight.ln();
            contender.merit.is_finite()
        });
        contenders.sort_unstable_by(|a, b| b.merit.total_cmp(&a.merit));
    }

    fn best(&self, ranked: &[RootContender]) -> Point {
        let node = self.node();
        let most = ranked.iter().map(|contender| contender.simulations).max().unwrap_or(0);
        let trusted = ranked.iter().find(|contender| 2 * contender.simulations >= most);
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

    /// Whether the game has gone on so long that it counts as drawn.
    pub fn is_overlong(&self) -> bool {
        self.board.ply() >= STONES_PER_SIDE * self.board.size().width()
    }

    /// Decides by lot whether to end a game that seems drawn or decided.
    pub fn is_adjudicated(&mut self) -> bool {
        let value = self.node().value;
        let chance = if value.imbalance() > 0.96 { 0.2 } else { 0.1 * value.draw().powi(2) };
        self.rng.f32() < chance
    }
}

fn gumbel(rng: &mut Rng) -> f32 {
    -(-rng.f32().clamp(1e-9, 0.999_999).ln()).ln()
}
