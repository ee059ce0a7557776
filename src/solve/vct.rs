//! Victory by continuous threats (VCT), by depth-first proof-number search (df-pn).
//!
//! A move is a threat if a null move by the defender loses to a VCF. The defender then tries only
//! its own fours and the relevance zone of that VCF.

use super::ordering::{self, AttackBreadth, KillerAttacks};
use super::proof_numbers::{self, ProofEdge, ProofNumbers};
use super::relevance_zone::relevance_zone;
use super::search::ProofSearch;
use super::table::ProofNode;
use super::vcf::Detours;
use super::vcf_tree::VcfTree;
use crate::game::Colour;
use crate::lines::{PointSet, Threat, Verdict};

/// Dynamic widening: the work below a node after which its unlikely attacks are tried too.
const WORK_TO_WIDEN: u32 = 10_000;

/// Whose win is sought, and among which moves.
#[derive(Clone, Copy)]
pub(super) struct VctGoal {
    pub attacker: Colour,
    pub breadth: AttackBreadth,
}

/// Hashes of the moves from the root, under which a winning attack is stored as a killer move.
#[derive(Clone, Copy)]
struct KillerKeys {
    /// The hash of the moves other than counter-fours and their blocks.
    close: u64,
    /// The hash of the attacker's moves alone, without its blocks.
    loose: u64,
}

impl KillerKeys {
    const ROOT: Self = Self { close: 0, loose: u64::MAX };
}

impl ProofSearch<'_> {
    /// Searches, with either side to move, until the position is settled or the budget is spent.
    pub fn prove(&mut self, goal: VctGoal) -> ProofNumbers {
        loop {
            let numbers = self.df_pn(goal, ProofNumbers::UNLIMITED, KillerKeys::ROOT);
            if numbers.is_settled() || self.budget.is_spent() {
                return numbers;
            }
            self.table.collect_garbage();
        }
    }

    /// The moves of the position, if it has been expanded.
    pub fn edges(&self, goal: VctGoal) -> Option<&[ProofEdge]> {
        self.table.get(self.key(goal)).map(|node| &self.table.edges[node.edges()])
    }

    /// A VCF for the side to move, as far as the breadth allows.
    pub fn vcf_within(&mut self, breadth: AttackBreadth) -> Option<VcfTree> {
        self.vcf(match breadth {
            AttackBreadth::Likely => Detours::UpTo(0),
            AttackBreadth::All => Detours::Any,
        })
    }

    fn key(&self, goal: VctGoal) -> u64 {
        let variant = 2 * goal.breadth as u32 + goal.attacker as u32;
        self.horizon.key(self.board.key(), self.board.ply(), variant)
    }

    /// The df-pn loop: searches the most proving child until this node reaches its `threshold`.
    fn df_pn(&mut self, goal: VctGoal, threshold: ProofNumbers, path: KillerKeys) -> ProofNumbers {
        let (key, start) = (self.key(goal), self.budget.nodes());
        let mut node = match self.table.get(key).map_or_else(|| self.expand(goal, path), Ok) {
            Ok(node) => node,
            Err(numbers) => return numbers,
        };
        let attacks = self.board.to_move() == goal.attacker;
        let is_blocking = self.board.has(!goal.attacker, Threat::Five);
        loop {
            let work = u64::from(node.work) + self.budget.nodes() - start;
            if !node.is_fully_widened && work > WORK_TO_WIDEN.into() {
                node = self.widen(goal, node);
            }
            let edges = &self.table.edges[node.edges()];
            let choice = if attacks {
                proof_numbers::select_at_or_node(edges, threshold)
            } else {
                proof_numbers::select_at_and_node(edges, node.plies, work, threshold)
            };
            if choice.numbers.reach(threshold) || self.budget.is_spent() || self.table.is_full() {
                self.table.add_work(key, self.budget.nodes() - start);
                return choice.numbers;
            }

            let ProofEdge { point, is_counter, .. } = edges[choice.index];
            let mut next = path;
            if !is_counter && !is_blocking {
                let stone = self.board.key() ^ self.board.key_after(point);
                next.close ^= stone;
                next.loose ^= if attacks { stone } else { 0 };
            }
            let numbers = self.after(point, |this| this.df_pn(goal, choice.threshold, next));
            self.table.edges[node.edges()][choice.index].numbers = numbers;
            if attacks && !is_blocking && numbers.is_proved() {
                self.table.killers.extend([(path.close, point), (path.loose, point)]);
            }
        }
    }

    /// Lists the moves of a new position, unless its numbers are known without them.
    fn expand(&mut self, goal: VctGoal, path: KillerKeys) -> Result<ProofNode, ProofNumbers> {
        let first_edge = self.table.edges.len();
        let expanded = if self.board.to_move() == goal.attacker {
            self.expand_or_node(goal.breadth, path)
        } else {
            self.expand_and_node(goal.breadth).map(|plies| ProofNode::new(plies, true))
        };
        match expanded {
            Err(numbers) if numbers.is_proved() => Err(numbers),
            // A search for fours may have been cut short.
            _ if self.budget.is_spent() => {
                self.table.edges.truncate(first_edge);
                Err(ProofNumbers::new(1, 1))
            }
            _ => expanded.map(|node| self.table.insert(self.key(goal), node, first_edge)),
        }
    }

    fn expand_or_node(
        &mut self,
        breadth: AttackBreadth,
        path: KillerKeys,
    ) -> Result<ProofNode, ProofNumbers> {
        if let Some(vcf) = self.vcf_within(breadth) {
            return Err(ProofNumbers::proved(vcf.plies));
        }
        // With no open four to be had, the five is at least three of the attacker's moves away.
        if !self.horizon.allows(5, &self.board) {
            return Err(ProofNumbers::DISPROVED);
        }
        match self.board.verdict() {
            Verdict::Loss => Err(ProofNumbers::DISPROVED),
            Verdict::Forced(blocks) => {
                self.table.edges.extend(blocks.into_iter().map(ordering::forced));
                Ok(ProofNode::new(0, true))
            }
            Verdict::Win { .. } | Verdict::Open => {
                let killer = |key| self.table.killers.get(&key).copied();
                let killers =
                    KillerAttacks { close: killer(path.close), loose: killer(path.loose) };
                self.orderer.attacks(&mut self.board, breadth, killers, &mut self.table.edges);
                Ok(ProofNode::new(0, breadth == AttackBreadth::All))
            }
        }
    }

    /// Adds the unlikely attacks that turn out to be threats.
    fn widen(&mut self, goal: VctGoal, mut node: ProofNode) -> ProofNode {
        let known: PointSet =
            self.table.edges[node.edges()].iter().map(|edge| edge.point).collect();
        let mut others = Vec::new();
        self.orderer.attacks(
            &mut self.board,
            AttackBreadth::All,
            KillerAttacks::default(),
            &mut others,
        );
        let threat = |this: &mut Self| this.after_pass(|this| this.vcf_within(goal.breadth));
        others
            .retain(|edge| !known.contains(edge.point) && self.after(edge.point, threat).is_some());

        let first_edge = self.table.edges.len();
        self.table.edges.extend_from_within(node.edges());
        self.table.edges.extend(others);
        node.is_fully_widened = true;
        self.table.insert(self.key(goal), node, first_edge)
    }

    /// Lists the defender's moves, and returns how soon those that get no edge lose.
    fn expand_and_node(&mut self, breadth: AttackBreadth) -> Result<usize, ProofNumbers> {
        match self.board.verdict() {
            Verdict::Win { .. } => return Err(ProofNumbers::DISPROVED),
            Verdict::Loss => return Err(ProofNumbers::proved(2)),
            Verdict::Forced(blocks) => {
                self.table.edges.extend(blocks.into_iter().map(ordering::forced));
                return Ok(0);
            }
            Verdict::Open => {}
        }
        let threat = self.after_pass(|this| {
            this.vcf_within(breadth).map(|vcf| (relevance_zone(&mut this.board, &vcf), vcf.plies))
        });
        let Some((zone, plies)) = threat else { return Err(ProofNumbers::DISPROVED) };
        if self.vcf(Detours::UpTo(0)).is_some() {
            return Err(ProofNumbers::DISPROVED);
        }

        let first_edge = self.table.edges.len();
        self.orderer.defences(&mut self.board, zone, &mut self.table.edges);
        // Many a threat wins outright, so its defences are tried at once until one holds out.
        for index in first_edge..self.table.edges.len() {
            let ProofEdge { point, is_counter, .. } = self.table.edges[index];
            if !is_counter {
                let Some(vcf) = self.after(point, |this| this.vcf_within(breadth)) else {
                    break;
                };
                self.table.edges[index].numbers = ProofNumbers::proved(vcf.plies);
            }
        }
        Ok(plies + 1)
    }
}
