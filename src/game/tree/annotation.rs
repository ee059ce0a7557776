//! What is said about one node of a game tree.

use std::collections::BTreeMap;

use crate::game::Point;

/// The comment, labels and marks of a node. They belong to the position after its move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Annotation {
    /// Free text.
    pub comment: String,
    /// Short texts that are drawn on the board.
    pub labels: Vec<(Point, String)>,
    /// Shapes that are drawn on the board.
    pub marks: Vec<(Point, BoardMark)>,
    /// Whatever else a file says, such as a copyright notice, by the name of its SGF property.
    pub properties: BTreeMap<String, Vec<String>>,
}

/// A shape that draws the eye to a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoardMark {
    /// A ring.
    Circle,
    /// An X.
    Cross,
    /// A square.
    Square,
    /// A triangle.
    Triangle,
}

impl Annotation {
    /// Says nothing.
    pub const EMPTY: Self = Self {
        comment: String::new(),
        labels: Vec::new(),
        marks: Vec::new(),
        properties: BTreeMap::new(),
    };

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        let Self { comment, labels, marks, properties } = self;
        comment.is_empty() && labels.is_empty() && marks.is_empty() && properties.is_empty()
    }

    /// Adds to the comment, on a line of its own.
    pub fn add_comment(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }

    /// Adds all that `other` says about the same position.
    pub fn append(&mut self, other: Self) {
        self.add_comment(&other.comment);
        self.labels.extend(other.labels);
        self.marks.extend(other.marks);
        for (name, values) in other.properties {
            self.properties.entry(name).or_default().extend(values);
        }
    }
}
