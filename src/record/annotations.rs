//! Keeping the memory of a tree's annotations near the size of the file that they came from.

use std::collections::HashSet;
use std::sync::Arc;

use super::error::RecordFault;
use super::limits::FileLimit;
use crate::game::{Annotation, GameTree, NodeId};

/// The most annotations that are remembered for sharing. Those that repeat are few.
const MAX_SHARED: usize = 1 << 14;
/// The least that an allocation takes.
const BLOCK_BYTES: usize = 32;
/// A node of a `BTreeMap`, which even one property needs.
const MAP_BYTES: usize = 576;

/// Lets the nodes of one tree share equal annotations, and counts the memory of the others.
#[derive(Default)]
pub(super) struct AnnotationPool {
    shared: HashSet<Arc<Annotation>>,
    bytes: usize,
}

impl AnnotationPool {
    /// Adds `said` to the annotation of `node`.
    pub fn annotate(&mut self, tree: &mut GameTree, node: NodeId, said: Annotation) {
        if said.is_empty() {
            return;
        }
        if !tree.annotation(node).is_empty() || node == NodeId::ROOT {
            self.bytes += footprint(&said);
            tree.annotation_mut(node).append(said);
        } else if let Some(known) = self.shared.get(&said) {
            tree.set_annotation(node, known.clone());
        } else {
            self.bytes += footprint(&said);
            let said = Arc::new(said);
            if self.shared.len() < MAX_SHARED {
                self.shared.insert(said.clone());
            }
            tree.set_annotation(node, said);
        }
    }

    /// Counts the memory of a set-up that changes so many points.
    pub fn count_set_up(&mut self, points: usize) {
        self.bytes += 4 * (BLOCK_BYTES + points);
    }

    pub fn check(&self) -> Result<(), RecordFault> {
        FileLimit::AnnotationBytes.check(self.bytes)
    }
}

/// About how many bytes an annotation takes.
fn footprint(said: &Annotation) -> usize {
    let text = |text: &String| 2 * BLOCK_BYTES + text.len();
    let labels: usize = said.labels.iter().map(|(_, label)| text(label)).sum();
    let values = said.properties.iter().flat_map(|(name, values)| values.iter().chain([name]));
    let map = said.properties.len().div_ceil(6) * MAP_BYTES;
    let rest = text(&said.comment) + 4 * said.marks.len();
    size_of::<Annotation>() + labels + values.map(text).sum::<usize>() + map + rest
}
