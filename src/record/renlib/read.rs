//! From a RenLib library to a game tree. No move is refereed, as libraries hold illegal ones.

use std::iter;

use super::code_page::CodePage;
use super::layout::{
    FLAG_WORDS, HAS_SIBLING, HEADER, IS_LEAF, IS_MARKED, MARK, NODE_NAME, StoredNode, TITLE_END,
    UNTITLED,
};
use crate::game::{Annotation, GameTree, Move, NodeId, Size};
use crate::record::annotations::AnnotationPool;
use crate::record::decode::{lost_characters, with_unix_lines};
use crate::record::error::RecordFault;
use crate::record::limits::FileLimit;
use crate::record::model::{RENLIB, Record};
use crate::record::reading::GameReading;
use crate::record::text::is_unprintable;
use crate::record::warning::FileOddity;

pub(in crate::record) fn parse(
    bytes: &[u8],
    reading: &mut GameReading,
) -> Result<Record, RecordFault> {
    let damage = |rest: &[u8]| RecordFault::DamagedLibrary { offset: bytes.len() - rest.len() };
    let mut rest = bytes.get(HEADER.len()..).ok_or(damage(&[]))?;
    FileLimit::Nodes.check(stored_nodes(rest).count())?;
    let mut texts = TextDecoder::for_nodes(rest);
    let mut record = reading.start(None, Some(Size::default())).record();
    record.keep_illegal_moves();

    let unread = build_tree(&mut record.tree, &mut rest, &mut texts)?;
    // Some files end in a stray byte.
    if rest.len() > 1 && record.tree.first_child(NodeId::ROOT).is_none() {
        return Err(damage(rest));
    } else if rest.len() > 1 {
        reading.warn(FileOddity::RestLeftOut { fault: damage(rest) });
    } else if unread > 0 {
        reading.warn(FileOddity::CutShort);
    }
    if texts.is_lossy {
        reading.warn(lost_characters(texts.code_page.0));
    }
    if texts.code_page != CodePage::UNICODE {
        // The library is written again in the code page that its owner's RenLib expects.
        let root = record.tree.annotation_mut(NodeId::ROOT);
        root.properties.entry(RENLIB.into()).or_default().push(texts.code_page.0.name().into());
    }
    Ok(record)
}

fn stored_nodes(mut bytes: &[u8]) -> impl Iterator<Item = StoredNode<'_>> + Clone {
    iter::from_fn(move || StoredNode::take(&mut bytes))
}

/// Reads nodes up to the end of the tree, of the bytes, or of what makes sense. Returns how many
/// variations were announced and did not come.
fn build_tree(
    tree: &mut GameTree,
    rest: &mut &[u8],
    texts: &mut TextDecoder,
) -> Result<usize, RecordFault> {
    let mut pool = AnnotationPool::default();
    // The parents, with their depths, that have another child to come.
    let mut waiting = Vec::new();
    let (mut next_parent, mut is_first) = (Some((NodeId::ROOT, 0)), true);
    while let Some((parent, depth)) = next_parent
        && let Some(stored) = StoredNode::take(rest)
    {
        let (node, node_depth) = match stored.played {
            Move::Pass if is_first => (NodeId::ROOT, 0),
            played => (tree.add_move(parent, played), depth + 1),
        };
        is_first = false;
        FileLimit::Nesting.check(node_depth)?;
        if stored.flags & !(HAS_SIBLING | IS_LEAF) != 0 {
            pool.annotate(tree, node, annotation(stored, texts));
            pool.check()?;
        }
        if stored.flags & HAS_SIBLING != 0 {
            waiting.push((parent, depth));
        }
        next_parent =
            if stored.flags & IS_LEAF != 0 { waiting.pop() } else { Some((node, node_depth)) };
        if rest.len() < 2 && stored.flags & IS_LEAF != 0 {
            waiting.extend(next_parent);
        }
    }
    Ok(waiting.len())
}

fn annotation(stored: StoredNode<'_>, texts: &mut TextDecoder) -> Annotation {
    let (mut said, mut flags) = (Annotation::EMPTY, stored.flags);
    let label = printable(&texts.decode(stored.label));
    if let Some(point) = stored.played.point() {
        said.labels.extend((!label.is_empty()).then_some((point, label)));
        said.marks.extend((flags & IS_MARKED != 0).then_some((point, MARK)));
        flags &= !IS_MARKED;
    } else if !label.is_empty() {
        said.properties.insert(NODE_NAME.to_owned(), vec![label]);
    }

    let comment = match stored.has_old_comment() {
        true => texts.decode(&without_top_bits(stored.comment)),
        false => texts.decode(stored.comment),
    };
    let body = comment.strip_prefix(TITLE_END);
    said.comment = printable(&body.unwrap_or(&comment).replace(TITLE_END, "\n"));

    let words = FLAG_WORDS.into_iter().filter(|(flag, _)| flags & flag != 0).map(|(_, word)| word);
    let untitled = body.filter(|body| !body.is_empty()).map(|_| UNTITLED);
    let words: Vec<_> = words.chain(untitled).map(str::to_owned).collect();
    if !words.is_empty() {
        said.properties.insert(RENLIB.to_owned(), words);
    }
    said
}

fn without_top_bits(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().map(|byte| byte & 0x7f).filter(|&byte| byte != 0).collect()
}

fn printable(text: &str) -> String {
    text.replace(is_unprintable, " ")
}

/// Decodes the texts of one library, and notes whether characters are lost.
struct TextDecoder {
    code_page: CodePage,
    is_lossy: bool,
}

impl TextDecoder {
    fn for_nodes(bytes: &[u8]) -> Self {
        let texts = stored_nodes(bytes)
            .flat_map(|it| [if it.has_old_comment() { &[] } else { it.comment }, it.label]);
        Self { code_page: CodePage::of(texts), is_lossy: false }
    }

    fn decode(&mut self, bytes: &[u8]) -> String {
        let (text, is_lossy) = self.code_page.decode(bytes);
        self.is_lossy |= is_lossy;
        with_unix_lines(&text)
    }
}
