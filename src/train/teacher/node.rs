//! A position in the search, and the improved policy of Gumbel AlphaZero (Danihelka et al., 2022).

use super::chances::WinChances;
use crate::game::{Colour, Point};
use crate::lines::Board;

/// Scales the network's move logits. Below 1, it stops the policy from sharpening without end.
const PRIOR_SHARPNESS: f32 = 0.85;
/// How many logits of policy one logit of value is worth.
const VALUE_SCALE: f32 = 5.0;
/// The first play urgency (FPU) reduction: the logits that a move loses for being untried.
const FPU_REDUCTION: f32 = 1.5;

/// A move from an [`MctsNode`].
#[derive(Clone, Copy)]
pub struct MctsEdge {
    pub point: Point,
    pub visits: u16,
    /// The move's share of the network's policy.
    pub prior: f32,
    /// The move's share of the improved policy, up to a factor. It is 0 for a proven loss.
    pub weight: f32,
    value: WinChances,
}

/// A position of the Monte Carlo tree search (MCTS).
pub struct MctsNode {
    pub mover: Colour,
    /// How many points are free. A node with more than the root can no longer be reached.
    pub free_count: usize,
    pub value: WinChances,
    /// The tried moves, then the others by falling prior. It is empty if tactics settle the game.
    pub edges: Vec<MctsEdge>,
    /// The first move of a proven win.
    pub winning_move: Option<Point>,
    /// The network's value, before any search.
    guess: WinChances,
    /// How many of the edges have been visited.
    tried: usize,
}

impl MctsNode {
    /// A position that needs no network.
    pub fn settled(board: &Board, value: WinChances, winning_move: Option<Point>) -> Self {
        let (mover, free_count) = (board.to_move(), board.free_count());
        Self { mover, free_count, value, edges: Vec::new(), winning_move, guess: value, tried: 0 }
    }

    /// A position as the network sees it.
    pub fn open(
        board: &Board,
        guess: WinChances,
        logits: impl Iterator<Item = (Point, f32)> + Clone,
    ) -> Self {
        let top = logits.clone().fold(f32::MIN, |top, (_, logit)| top.max(logit));
        let edge = |(point, logit): (Point, f32)| {
            let prior = (PRIOR_SHARPNESS * (logit - top)).max(-20.0).exp();
            MctsEdge { point, visits: 0, prior, weight: prior, value: guess }
        };
        let mut edges: Vec<MctsEdge> = logits.map(edge).collect();
        edges.sort_unstable_by_key(|edge| !edge.prior.to_bits());
        let total: f32 = edges.iter().map(|edge| edge.prior).sum();
        for edge in &mut edges {
            edge.prior /= total;
            edge.weight = edge.prior;
        }
        Self { edges, ..Self::settled(board, guess, None) }
    }

    /// Whether searching this node can tell nothing more.
    pub fn is_solved(&self) -> bool {
        self.edges.is_empty() || self.value.winner().is_some()
    }

    pub fn edge(&self, point: Point) -> &MctsEdge {
        &self.edges[self.index_of(point)]
    }

    fn index_of(&self, point: Point) -> usize {
        self.edges.iter().position(|edge| edge.point == point).expect("the move is a candidate")
    }

    /// The improved policy, which adds up to 1. It is empty for a proven loss.
    pub fn policy(&self) -> Vec<(Point, f32)> {
        if let Some(point) = self.winning_move {
            return vec![(point, 1.0)];
        }
        let total: f32 = self.edges.iter().map(|edge| edge.weight).sum();
        let alive = self.edges.iter().filter(|edge| edge.weight > 0.0);
        alive.map(|edge| (edge.point, edge.weight / total)).collect()
    }

    /// The move whose visits lag furthest behind the improved policy. The node is not solved.
    pub fn select(&self) -> Point {
        let (mut total, mut visits) = (1.0, 1.0);
        for edge in &self.edges[..self.tried] {
            total -= edge.prior;
            visits += if edge.weight > 0.0 { f32::from(edge.visits) } else { 0.0 };
        }
        let tried_weight: f32 = self.edges[..self.tried].iter().map(|edge| edge.weight).sum();
        let total = total.max(1e-9) + tried_weight;
        let lag = |edge: &MctsEdge| edge.weight / total - f32::from(edge.visits) / visits;
        let alive = self.edges.iter().take(self.tried + 1).filter(|edge| edge.weight > 0.0);
        alive.max_by(|a, b| lag(a).total_cmp(&lag(b))).expect("an unsolved node has a move").point
    }

    /// Counts a visit to a move, which is now thought to be worth `value`.
    pub fn visit(&mut self, point: Point, value: WinChances) {
        let mut index = self.index_of(point);
        if index >= self.tried {
            self.edges[self.tried..=index].rotate_right(1);
            index = self.tried;
            self.tried += 1;
        }
        let edge = &mut self.edges[index];
        (edge.visits, edge.value) = (edge.visits.saturating_add(1), value);
        if value.winner() == Some(self.mover) {
            (self.value, self.winning_move) = (value, Some(point));
            return;
        }
        if value.winner().is_some() {
            edge.weight = 0.0;
        }
        self.revalue();
    }

    /// Works out the improved policy and the node's value from the visited edges.
    fn revalue(&mut self) {
        let (mover, all_tried) = (self.mover, self.tried == self.edges.len());
        let tried = &mut self.edges[..self.tried];
        let alive = || tried.iter().filter(|edge| edge.weight > 0.0);
        let Some(typical) = WinChances::mean(alive().map(|edge| (edge.value, edge.prior))) else {
            let refuted: f32 = tried.iter().map(|edge| edge.prior).sum();
            let lost = WinChances::won_by(!mover);
            self.value = if all_tried { lost } else { self.guess.towards(lost, refuted / 2.0) };
            return;
        };
        let visits: f32 = alive().map(|edge| f32::from(edge.visits)).sum();
        let trust = visits / (visits + 1.0);
        let pull = |value: WinChances| VALUE_SCALE * value.logit(mover, 0.005);
        let untried = pull(self.guess.towards(typical, trust)) - FPU_REDUCTION;
        for edge in tried.iter_mut().filter(|edge| edge.weight > 0.0) {
            edge.weight = edge.prior * (pull(edge.value) - untried).clamp(-40.0, 40.0).exp();
        }
        // Weighted by visits alone, the value would be dragged down by every bad move tried.
        let parts = tried.iter().map(|edge| (edge.value, edge.weight * f32::from(edge.visits)));
        self.value = self.guess.towards(WinChances::mean(parts).unwrap_or(typical), trust);
    }
}
