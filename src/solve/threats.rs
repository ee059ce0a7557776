//! Wins by threats, by depth-first proof-number search.

use super::fours::{Chain, Detours};
use super::graph::Node;
use super::guide::{self, Breadth, Hints};
use super::numbers::{self, Edge, Numbers};
use super::search::Search;
use super::zone::zone;
use crate::game::Colour;
use crate::lines::{PointSet, Threat, Verdict};

/// The work below a node after which all its other moves are tested for threats.
const WORK_TO_WIDEN: u32 = 10_000;

/// Whose win is sought, and among which moves.
#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub attacker: Colour,
    pub breadth: Breadth,
}

/// Keys of the moves from the root, under which a move that wins is noted as one of the [`Hints`].
#[derive(Clone, Copy)]
struct Path {
    /// Leaves out counter-fours and their blocks.
    close: u64,
    /// Leaves out the defender's other moves too.
    loose: u64,
}

impl Path {
    const ROOT: Self = Self { close: 0, loose: u64::MAX };
}

impl Search<'_> {
    /// Searches, with either side to move, until the position is settled or the budget is spent.
    pub fn prove(&mut self, attack: Attack) -> Numbers {
        loop {
            let numbers = self.visit(attack, Numbers::UNLIMITED, Path::ROOT);
            if numbers.is_settled() || self.budget.is_spent() {
                return numbers;
            }
            self.graph.sweep();
        }
    }

    /// The moves of the position, if it has been opened.
    pub fn edges(&self, attack: Attack) -> Option<&[Edge]> {
        self.graph.get(self.key(attack)).map(|node| &self.graph.edges[node.edges()])
    }

    /// A win by fours for the side to move, as far as the breadth allows.
    pub fn chain_within(&mut self, breadth: Breadth) -> Option<Chain> {
        self.chain(match breadth {
            Breadth::Likely => Detours::UpTo(0),
            Breadth::All => Detours::Any,
        })
    }

    fn key(&self, attack: Attack) -> u64 {
        let manner = 2 * attack.breadth as u32 + attack.attacker as u32;
        self.horizon.key(self.board.key(), self.board.ply(), manner)
    }

    /// Works on the position until its numbers reach `limit`.
    fn visit(&mut self, attack: Attack, limit: Numbers, path: Path) -> Numbers {
        let (key, start) = (self.key(attack), self.budget.nodes());
        let mut node = match self.graph.get(key).map_or_else(|| self.open(attack, path), Ok) {
            Ok(node) => node,
            Err(numbers) => return numbers,
        };
        let attacks = self.board.to_move() == attack.attacker;
        let is_blocking = self.board.has(!attack.attacker, Threat::Five);
        loop {
            let work = u64::from(node.work) + self.budget.nodes() - start;
            if !node.is_whole && work > WORK_TO_WIDEN.into() {
                node = self.widen(attack, node);
            }
            let edges = &self.graph.edges[node.edges()];
            let choice = if attacks {
                numbers::choose_attack(edges, limit)
            } else {
                numbers::choose_defence(edges, node.plies, work, limit)
            };
            if choice.numbers.reach(limit) || self.budget.is_spent() || self.graph.is_full() {
                self.graph.add_work(key, self.budget.nodes() - start);
                return choice.numbers;
            }

            let Edge { point, is_counter, .. } = edges[choice.index];
            let mut next = path;
            if !is_counter && !is_blocking {
                let stone = self.board.key() ^ self.board.key_after(point);
                next.close ^= stone;
                next.loose ^= if attacks { stone } else { 0 };
            }
            let numbers = self.after(point, |this| this.visit(attack, choice.limit, next));
            self.graph.edges[node.edges()][choice.index].numbers = numbers;
            if attacks && !is_blocking && numbers.is_proved() {
                self.graph.hints.extend([(path.close, point), (path.loose, point)]);
            }
        }
    }

    /// Lists the moves of a new position, unless its numbers are known without them.
    fn open(&mut self, attack: Attack, path: Path) -> Result<Node, Numbers> {
        let first_edge = self.graph.edges.len();
        let opened = if self.board.to_move() == attack.attacker {
            self.open_attack(attack.breadth, path)
        } else {
            self.open_defence(attack.breadth).map(|plies| Node::new(plies, true))
        };
        match opened {
            Err(numbers) if numbers.is_proved() => Err(numbers),
            // A search for fours may have been cut short.
            _ if self.budget.is_spent() => {
                self.graph.edges.truncate(first_edge);
                Err(Numbers::new(1, 1))
            }
            _ => opened.map(|node| self.graph.insert(self.key(attack), node, first_edge)),
        }
    }

    fn open_attack(&mut self, breadth: Breadth, path: Path) -> Result<Node, Numbers> {
        if let Some(chain) = self.chain_within(breadth) {
            return Err(Numbers::proved(chain.plies));
        }
        // With no open four to be had, the five is at least three of the attacker's moves away.
        if !self.horizon.allows(5, &self.board) {
            return Err(Numbers::DISPROVED);
        }
        match self.board.verdict() {
            Verdict::Loss => Err(Numbers::DISPROVED),
            Verdict::Forced(blocks) => {
                self.graph.edges.extend(blocks.into_iter().map(guide::forced));
                Ok(Node::new(0, true))
            }
            Verdict::Win { .. } | Verdict::Open => {
                let hint = |key| self.graph.hints.get(&key).copied();
                let hints = Hints { close: hint(path.close), loose: hint(path.loose) };
                self.guide.attacks(&mut self.board, breadth, hints, &mut self.graph.edges);
                Ok(Node::new(0, breadth == Breadth::All))
            }
        }
    }

    /// Adds the unlikely attacks that turn out to be threats.
    fn widen(&mut self, attack: Attack, mut node: Node) -> Node {
        let known: PointSet =
            self.graph.edges[node.edges()].iter().map(|edge| edge.point).collect();
        let mut others = Vec::new();
        self.guide.attacks(&mut self.board, Breadth::All, Hints::default(), &mut others);
        let threat = |this: &mut Self| this.after_pass(|this| this.chain_within(attack.breadth));
        others
            .retain(|edge| !known.contains(edge.point) && self.after(edge.point, threat).is_some());

        let first_edge = self.graph.edges.len();
        self.graph.edges.extend_from_within(node.edges());
        self.graph.edges.extend(others);
        node.is_whole = true;
        self.graph.insert(self.key(attack), node, first_edge)
    }

    /// Returns how soon the moves that get no edge lose.
    fn open_defence(&mut self, breadth: Breadth) -> Result<usize, Numbers> {
        match self.board.verdict() {
            Verdict::Win { .. } => return Err(Numbers::DISPROVED),
            Verdict::Loss => return Err(Numbers::proved(2)),
            Verdict::Forced(blocks) => {
                self.graph.edges.extend(blocks.into_iter().map(guide::forced));
                return Ok(0);
            }
            Verdict::Open => {}
        }
        let threat = self.after_pass(|this| {
            this.chain_within(breadth).map(|chain| (zone(&mut this.board, &chain), chain.plies))
        });
        let Some((zone, plies)) = threat else { return Err(Numbers::DISPROVED) };
        if self.chain(Detours::UpTo(0)).is_some() {
            return Err(Numbers::DISPROVED);
        }

        let first_edge = self.graph.edges.len();
        self.guide.defences(&mut self.board, zone, &mut self.graph.edges);
        // Many a threat wins outright, so its defences are tried at once until one holds out.
        for index in first_edge..self.graph.edges.len() {
            let Edge { point, is_counter, .. } = self.graph.edges[index];
            if !is_counter {
                let Some(chain) = self.after(point, |this| this.chain_within(breadth)) else {
                    break;
                };
                self.graph.edges[index].numbers = Numbers::proved(chain.plies);
            }
        }
        Ok(plies + 1)
    }
}
