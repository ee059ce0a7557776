//! A review as the comments and variations of a game record, in place of any earlier review.
//!
//! An earlier review is known by its wording, which also tells the marks and variations that it
//! added. So it is found in a file that has been through another editor, too.

use std::collections::HashSet;

use itertools::Itertools;

use super::tables::{NO_MISTAKE, in_words, percent};
use super::{Judgement, Reason, Review};
use crate::game::{Colour, GameTree, NodeId, Point, Rows, parse_pos};
use crate::record::Record;

const REVIEWED_AS: &str = "Reviewed by Wuzi as ";
const WIN_RATE: &str = "Black's win rate ";
/// SGF's marks for a good, doubtful, bad or interesting move, of which a move may have only one.
const MOVE_MARKS: [&str; 4] = ["TE", "DO", "BM", "IT"];
/// Our private SGF property for the user's own work, where the wording would claim it for a review:
/// the mark on a judged move, or the last node of a variation that a better line follows.
const USERS_OWN: &str = "WZ";

impl Review {
    /// Writes this review into the `record` of its game. An earlier review is replaced, and all
    /// else that the record says is kept.
    pub fn annotate(&self, record: &mut Record) {
        Self::remove_from(record);
        let (nodes, setting) = (record.game_nodes(), record.setting());
        let naming = record.naming();
        let tree = &mut record.tree;
        let root = tree.annotation_mut(NodeId::ROOT);
        root.add_comment(&format!("{REVIEWED_AS}{setting}"));
        for colour in Colour::ALL {
            root.add_comment(&format!("{colour}: {}", self.summary(colour)));
        }
        for step in &self.moves {
            let annotation = tree.annotation_mut(nodes[step.number]);
            annotation.add_comment(&format!("{WIN_RATE}{}", percent(step.black_win_rate)));
            annotation.add_comment(&in_words(&step.reasons));
            annotation.add_comment(&naming.translate(step.clone()).advice().unwrap_or_default());
            let (Some(judgement), Some(better)) = (step.judgement, &step.better) else { continue };
            add_mark(tree, nodes[step.number], judgement);
            let fork = nodes[step.number - 1];
            if let Some(&users) = existing_nodes(tree, fork, better.moves()).last() {
                flag_as_users(tree, users);
            }
            tree.merge_line(fork, better.moves());
        }
    }

    /// Takes out of `record` what [`Review::annotate`] put there. A better line stays as far as
    /// someone has since written on it or branched from it.
    pub fn remove_from(record: &mut Record) {
        let tree = &mut record.tree;
        let naming = rows_of_review(&tree.annotation(NodeId::ROOT).comment).on(tree.size());
        let main_line: HashSet<NodeId> = tree.main_line().collect();
        let annotated =
            tree.nodes().filter(|&node| !tree.annotation(node).is_empty()).collect_vec();
        for &node in &annotated {
            let (comment, advice) = split_off_review(&tree.annotation(node).comment);
            tree.annotation_mut(node).comment = comment;
            if let Some((judgement, line)) = advice {
                remove_mark(tree, node, judgement);
                let fork = tree.parent(node).unwrap_or(node);
                let line = existing_nodes(
                    tree,
                    fork,
                    naming.translate(parse_pos(&line).unwrap_or_default()),
                );
                remove_bare_end(tree, &line, &main_line);
            }
        }
        for node in annotated {
            tree.annotation_mut(node).properties.remove(USERS_OWN);
        }
    }
}

/// The edge that an earlier review counted rows from, which it names in the root's `comment`.
fn rows_of_review(comment: &str) -> Rows {
    let mut rows = comment.lines().map(|row| row.split_whitespace().join(" "));
    let says_bottom =
        |row: String| row.starts_with(REVIEWED_AS) && row.ends_with(Record::FROM_THE_BOTTOM);
    if rows.any(says_bottom) { Rows::Bottom } else { Rows::Top }
}

/// The SGF property and value that mark a move with this judgement.
fn mark(judgement: Judgement) -> (&'static str, &'static str) {
    match judgement {
        Judgement::SlowerWin | Judgement::Inaccuracy => ("DO", ""),
        Judgement::Mistake => ("BM", "1"),
        Judgement::Blunder | Judgement::MissedWin => ("BM", "2"),
    }
}

fn add_mark(tree: &mut GameTree, node: NodeId, judgement: Judgement) {
    let properties = &mut tree.annotation_mut(node).properties;
    if MOVE_MARKS.iter().any(|&name| properties.contains_key(name)) {
        flag_as_users(tree, node);
    } else {
        let (name, value) = mark(judgement);
        properties.insert(name.to_owned(), vec![value.to_owned()]);
    }
}

fn remove_mark(tree: &mut GameTree, node: NodeId, judgement: Judgement) {
    let (name, value) = mark(judgement);
    let properties = &mut tree.annotation_mut(node).properties;
    if !properties.contains_key(USERS_OWN) && properties.get(name).is_some_and(|it| *it == [value])
    {
        properties.remove(name);
    }
}

fn flag_as_users(tree: &mut GameTree, node: NodeId) {
    tree.annotation_mut(node).properties.insert(USERS_OWN.to_owned(), vec![String::new()]);
}

/// The nodes of the line of `moves` from `fork`, as far as the tree has them.
fn existing_nodes(
    tree: &GameTree,
    fork: NodeId,
    moves: impl IntoIterator<Item = Point>,
) -> Vec<NodeId> {
    let follow = |node: &mut NodeId, point: Point| {
        *node = tree.child_with(*node, point.into())?;
        Some(*node)
    };
    moves.into_iter().scan(fork, follow).collect()
}

/// Deletes the last nodes of `line`, as long as they hold nothing but their moves.
fn remove_bare_end(tree: &mut GameTree, line: &[NodeId], main_line: &HashSet<NodeId>) {
    for &node in line.iter().rev() {
        let is_bare = tree.first_child(node).is_none() && tree.annotation(node).is_empty();
        if !is_bare || main_line.contains(&node) {
            return;
        }
        tree.remove(node);
    }
}

/// The user's part of a comment, and the judgement and better line that a review gave in it.
fn split_off_review(comment: &str) -> (String, Option<(Judgement, String)>) {
    let typed = comment.split('\n').collect_vec();
    // An editor may have changed the spaces.
    let rows = typed.iter().map(|row| row.split_whitespace().join(" ")).collect_vec();
    let rows = rows.iter().map(String::as_str).collect_vec();
    let (mut rest, mut users, mut advice) = (&rows[..], Vec::new(), None);
    while let [row, after @ ..] = rest {
        rest = after;
        if is_win_rate(row) {
            if let [reasons, after @ ..] = rest
                && reasons.split(", ").all(Reason::is_wording)
            {
                rest = after;
            }
            if let Some(given) = read_advice(rest) {
                (advice, rest) = (Some(given), &rest[3..]);
            }
        } else if is_summary(row, Colour::Black)
            && let [white, after @ ..] = rest
            && is_summary(white, Colour::White)
        {
            rest = after;
        } else if !row.starts_with(REVIEWED_AS) {
            users.push(typed[rows.len() - rest.len() - 1]);
        }
    }
    (users.join("\n"), advice)
}

fn is_win_rate(row: &str) -> bool {
    let share = row.strip_prefix(WIN_RATE).and_then(|rest| rest.strip_suffix('%')?.parse().ok());
    share.is_some_and(|share: f64| row.ends_with(&percent(share / 100.0)))
}

/// Reads the three rows of [`super::ReviewedMove::advice`], if `rows` begin with them.
fn read_advice(rows: &[&str]) -> Option<(Judgement, String)> {
    let [fault, better, line, ..] = rows else { return None };
    let judgement = Judgement::ALL.into_iter().find(|it| fault.starts_with(&format!("{it}: ")))?;
    let line = line.strip_prefix("Line: ").filter(|_| better.starts_with("Better is "))?;
    Some((judgement, line.to_owned()))
}

fn is_summary(row: &str, colour: Colour) -> bool {
    let is_tally = |tally: &str| {
        let count = tally.split(' ').next().and_then(|count| count.parse().ok());
        count.is_some_and(|count| Judgement::ALL.iter().any(|it| it.tally(count) == tally))
    };
    let summary = row.strip_prefix(&format!("{colour}: "));
    summary.is_some_and(|summary| summary == NO_MISTAKE || summary.split(", ").all(is_tally))
}
