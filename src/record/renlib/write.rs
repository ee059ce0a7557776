//! From records to a RenLib library, which is one tree of moves in turn.

use encoding_rs::Encoding;

use super::code_page::CodePage;
use super::layout::{
    FLAG_WORDS, HAS_SIBLING, HEADER, IS_LEAF, IS_MARKED, NODE_NAME, StoredNode, TITLE_END, UNTITLED,
};
use crate::game::{
    Annotation, Cell, Colour, GameTree, Move, NodeId, Position, Rule, SetUp, Size, TreeVisit,
};
use crate::record::format::Format;
use crate::record::limits::MAX_NESTING;
use crate::record::loss::{FormatLoss, FormatLosses};
use crate::record::model::{RENLIB, Record};
use crate::record::text::is_unprintable;

/// Merges games into one tree, and then writes it.
pub(in crate::record) struct LibraryWriter {
    /// Moves alone, with no set-up and no blank node.
    tree: GameTree,
    /// The node that was added last.
    newest: NodeId,
    /// The newest node before the present game. Only nodes up to it are shared with that game, so
    /// that a library with two equal siblings keeps both.
    newest_of_earlier_games: NodeId,
}

/// A node of the library, with the number of moves that lead to it.
type LibraryPlace = (NodeId, usize);

impl LibraryWriter {
    pub fn new() -> Self {
        let tree = GameTree::new(&Position::new(Rule::Renju, Size::default()));
        Self { tree, newest: NodeId::ROOT, newest_of_earlier_games: NodeId::ROOT }
    }

    pub fn fits(record: &Record) -> bool {
        record.tree.size() == Size::default()
    }

    pub fn add(&mut self, record: &Record, losses: &mut FormatLosses) {
        losses.extend(record.details_lost_in(Format::Lib));
        self.newest_of_earlier_games = self.newest;
        let source = &record.tree;
        // Where each node on the way down went, unless it was left out.
        let mut places = vec![Some((NodeId::ROOT, 0))];
        for visit in source.walk(NodeId::ROOT) {
            let TreeVisit::Enter(node) = visit else {
                places.pop();
                continue;
            };
            let place = places[places.len() - 1].and_then(|parent| match source.move_at(node) {
                Some(played) => self.play(parent, played, losses),
                None => match source.set_up_at(node) {
                    Some(set_up) => self.play_set_up(parent, set_up, losses),
                    None => Some(parent),
                },
            });
            if let Some(((target, _), said)) = place.zip(source.shared_annotation(node)) {
                match self.tree.annotation(target) {
                    old if old.is_empty() => self.tree.set_annotation(target, said.clone()),
                    old if old == &**said => {}
                    _ => self.tree.annotation_mut(target).append(Annotation::clone(said)),
                }
            }
            places.push(place);
        }
    }

    fn play(
        &mut self,
        (parent, depth): LibraryPlace,
        played: Move,
        losses: &mut FormatLosses,
    ) -> Option<LibraryPlace> {
        if depth == MAX_NESTING {
            losses.insert(FormatLoss::LongLines);
            return None;
        }
        let earlier =
            self.tree.children(parent).take_while(|&it| it <= self.newest_of_earlier_games);
        let known = earlier.take(256).find(|&child| self.tree.move_at(child) == Some(played));
        let node = known.unwrap_or_else(|| {
            self.newest = self.tree.add_move(parent, played);
            self.newest
        });
        Some((node, depth + 1))
    }

    /// Plays the stones of a set-up in turn. A side that has none left passes.
    fn play_set_up(
        &mut self,
        mut place: LibraryPlace,
        set_up: &SetUp,
        losses: &mut FormatLosses,
    ) -> Option<LibraryPlace> {
        let before = self.tree.position_at(place.0);
        let mut stones = [Vec::new(), Vec::new()];
        for &(point, cell) in set_up.changes.iter().rev() {
            match (before.cell(point), cell) {
                (Cell::Empty, Cell::Stone(colour)) => stones[colour].push(Move::Stone(point)),
                (Cell::Stone(_), new) if new != before.cell(point) => {
                    losses.insert(FormatLoss::RemovedStones);
                    return None;
                }
                _ => {}
            }
        }
        let mover = |(_, depth): LibraryPlace| Colour::ALL[depth % 2];
        while stones.iter().any(|left| !left.is_empty()) || mover(place) != set_up.to_move {
            losses.insert(FormatLoss::SetUpStones);
            place = self.play(place, stones[mover(place)].pop().unwrap_or(Move::Pass), losses)?;
        }
        Some(place)
    }

    pub fn finish(self, losses: &mut FormatLosses) -> Vec<u8> {
        let tree = &self.tree;
        let code_page = self.code_page(losses);
        let mut out = HEADER.to_vec();
        let mut root = Vec::new();
        for node in tree.nodes() {
            let said = tree.annotation(node);
            let [comment, label] = self.texts(node, losses);
            let [comment, label] = [&comment, &label].map(|text| code_page.encode(text));
            let flag = |flag, applies| if applies { flag } else { 0 };
            let mut flags = flag(HAS_SIBLING, tree.next_sibling(node).is_some())
                | flag(IS_LEAF, tree.first_child(node).is_none());
            if !said.is_empty() {
                flags |= self.flags(node);
                losses.extend(self.has_loose_labels(node).then_some(FormatLoss::LooseLabels));
            }
            let played = tree.move_at(node).unwrap_or(Move::Pass);
            let stored = StoredNode { played, flags, comment: &comment, label: &label };
            stored.put(if node == NodeId::ROOT { &mut root } else { &mut out });
        }
        // RenLib writes a root only where the file would be unclear without one.
        let first = tree.first_child(NodeId::ROOT).and_then(|first| tree.move_at(first)?.point());
        if root != [0, 0] || first.is_none() || tree.forks(NodeId::ROOT) {
            out.splice(HEADER.len()..HEADER.len(), root);
        }
        out
    }

    /// The code page that the library came in, as long as that still keeps its texts, or else UTF-8.
    fn code_page(&self, losses: &mut FormatLosses) -> CodePage {
        let texts = self.tree.nodes().flat_map(|node| self.texts(node, losses));
        let texts: Vec<String> = texts.filter(|text| !text.is_ascii()).collect();
        let words = self.tree.annotation(NodeId::ROOT).properties.get(RENLIB);
        let named = words.into_iter().flatten().find_map(|it| Encoding::for_label(it.as_bytes()));
        let original = named.map(CodePage).filter(|page| page.keeps(&texts));
        losses.extend((original.is_none() && !texts.is_empty()).then_some(FormatLoss::Unicode));
        original.unwrap_or(CodePage::UNICODE)
    }

    /// The comment and the label of `node`, as RenLib spells them.
    fn texts(&self, node: NodeId, losses: &mut FormatLosses) -> [String; 2] {
        let said = self.tree.annotation(node);
        let [mut comment, label] = [&*said.comment, self.label(node)].map(|text| {
            if text.is_empty() {
                return String::new();
            }
            losses.extend(text.contains(is_unprintable).then_some(FormatLoss::ControlCharacters));
            text.replace(is_unprintable, " ").replace('\n', "\r\n")
        });
        if has_word(said, UNTITLED) && !comment.is_empty() {
            comment.insert(0, TITLE_END);
        } else if let Some(end @ 1..) = comment.find('\r') {
            comment.replace_range(end..end + 2, &TITLE_END.to_string());
        }
        [comment, label]
    }

    /// The label on the point of a move: its own, or else the one that offers it a move earlier,
    /// which is where SGF editors put it.
    fn label(&self, node: NodeId) -> &str {
        let tree = &self.tree;
        let Some(point) = tree.move_at(node).and_then(Move::point) else {
            let name = tree.annotation(node).properties.get(NODE_NAME).and_then(|it| it.first());
            return name.map_or("", |name| name);
        };
        let label_in = |holder| tree.annotation(holder).labels.iter().find(|it| it.0 == point);
        let offering = tree.parent(node).filter(|&it| tree.move_at(it) != Some(point.into()));
        label_in(node).or_else(|| label_in(offering?)).map_or("", |(_, text)| text)
    }

    fn flags(&self, node: NodeId) -> u8 {
        let (said, played) = (self.tree.annotation(node), self.tree.move_at(node));
        let is_marked = said.marks.iter().any(|&(point, _)| played == Some(point.into()));
        let flags = FLAG_WORDS.into_iter().filter(|(_, word)| has_word(said, word));
        flags.fold(if is_marked { IS_MARKED } else { 0 }, |all, (flag, _)| all | flag)
    }

    /// Whether `node` has labels, marks or properties that no node of the library can take.
    fn has_loose_labels(&self, node: NodeId) -> bool {
        let (tree, said) = (&self.tree, self.tree.annotation(node));
        let is_own = |point| tree.move_at(node) == Some(Move::Stone(point));
        let is_taken = |&(point, ref text): &(_, String)| {
            let holder =
                if is_own(point) { Some(node) } else { tree.child_with(node, point.into()) };
            holder.is_some_and(|holder| self.label(holder) == text)
        };
        let has_point = tree.move_at(node).and_then(Move::point).is_some();
        let is_kept = |name: &String| name == RENLIB || (name == NODE_NAME && !has_point);
        !said.labels.iter().all(is_taken)
            || !said.marks.iter().all(|&(point, _)| is_own(point))
            || (node != NodeId::ROOT && !said.properties.keys().all(is_kept))
    }
}

fn has_word(said: &Annotation, word: &str) -> bool {
    said.properties.get(RENLIB).is_some_and(|words| words.iter().any(|it| it == word))
}
