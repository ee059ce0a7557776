//! The bytes of a RenLib library: a header, and then its nodes in pre-order.

use crate::game::{BoardMark, Move, Size};

/// The signature, the version 3.4, and padding.
pub(super) const HEADER: &[u8; 20] =
    b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

/// A later sibling follows this node's subtree.
pub(super) const HAS_SIBLING: u8 = 0x80;
pub(super) const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
pub(super) const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const HAS_EXTENSION: u8 = 0x01;
/// In the second byte of the extension.
const HAS_LABEL: u8 = 0x01;

/// The flags that the game tree has no field for, and the words that stand for them in the
/// [`RENLIB`](crate::record::model::RENLIB) property. A mark needs its word only without a point.
pub(super) const FLAG_WORDS: [(u8, &str); 3] =
    [(IS_MARKED, "marked"), (0x04, "start"), (0x02, "no move")];
/// The word for a comment that is all body. The first line of any other is its title.
pub(super) const UNTITLED: &str = "untitled";
/// What parts the title of a comment from its body.
pub(super) const TITLE_END: char = '\u{8}';
/// The SGF property for the label of the root or of a pass, which have no point to draw it on.
pub(super) const NODE_NAME: &str = "N";
/// How a marked move is shown.
pub(super) const MARK: BoardMark = BoardMark::Triangle;

/// One node as it is stored.
#[derive(Clone, Copy)]
pub(super) struct StoredNode<'a> {
    /// The first node of a file is the root if it has no point.
    pub played: Move,
    pub flags: u8,
    pub comment: &'a [u8],
    pub label: &'a [u8],
}

impl<'a> StoredNode<'a> {
    /// Reads the node at the head of `bytes` and passes it, unless it is damaged.
    pub fn take(bytes: &mut &'a [u8]) -> Option<Self> {
        let (&[point, flags], mut rest) = bytes.split_first_chunk()?;
        let played = match point {
            0 => Move::Pass,
            _ => Size::default().point(i64::from(point & 0xf) - 1, (point >> 4).into())?.into(),
        };
        let mut node = Self { played, flags, comment: &[], label: &[] };
        let extension = if flags & HAS_EXTENSION != 0 { rest.split_off(..2)?[1] } else { 0 };
        if flags & HAS_COMMENT != 0 {
            node.comment = take_text(&mut rest)?;
        } else if flags & HAS_OLD_COMMENT != 0 {
            let last = rest.iter().position(|byte| !byte.is_ascii())?;
            node.comment = take_padded(&mut rest, last + 1);
        }
        if extension & HAS_LABEL != 0 {
            node.label = take_text(&mut rest)?;
        }
        *bytes = rest;
        Some(node)
    }

    /// Whether the comment is ASCII whose last byte has its top bit set.
    pub fn has_old_comment(&self) -> bool {
        self.flags & (HAS_OLD_COMMENT | HAS_COMMENT) == HAS_OLD_COMMENT
    }

    /// Appends the node, with the flags that its texts need.
    pub fn put(self, out: &mut Vec<u8>) {
        let point = self.played.point().map_or(0, |point| (point.y() << 4) + point.x() + 1);
        let flag = |text: &[u8], flag| if text.is_empty() { 0 } else { flag };
        let flags = self.flags | flag(self.comment, HAS_COMMENT) | flag(self.label, HAS_EXTENSION);
        out.extend([point as u8, flags]);
        if !self.label.is_empty() {
            out.extend([0, HAS_LABEL]);
        }
        for text in [self.comment, self.label].into_iter().filter(|text| !text.is_empty()) {
            out.extend(text);
            out.resize((out.len() + 1).next_multiple_of(2), 0);
        }
    }
}

/// Passes a text that ends in a zero, and returns it without that.
fn take_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = bytes.iter().position(|&byte| byte == 0)?;
    Some(&take_padded(bytes, length + 1)[..length])
}

/// Passes `length` bytes and the pad that makes them even, which the end of a file may lack.
fn take_padded<'a>(bytes: &mut &'a [u8], length: usize) -> &'a [u8] {
    let taken = &bytes[..length];
    *bytes = bytes.get(length.next_multiple_of(2)..).unwrap_or_default();
    taken
}
