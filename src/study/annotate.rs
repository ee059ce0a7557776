//! A review as the comments and variations of a game record.

use super::tables::{in_words, percent};
use super::{Judgement, Review};
use crate::game::{Colour, NodeId};
use crate::record::Record;

impl Review {
    /// Adds this review to the `record` of its game. What the record already says is kept.
    pub fn annotate(&self, record: &mut Record) {
        let (nodes, tree) = (record.game_nodes(), &mut record.tree);
        for colour in Colour::ALL {
            tree.annotation_mut(NodeId::ROOT)
                .add_comment(&format!("{colour}: {}", self.summary(colour)));
        }
        for step in &self.moves {
            let notes = tree.annotation_mut(nodes[step.number]);
            notes.add_comment(&format!("Black's win rate {}", percent(step.black_win_rate)));
            notes.add_comment(&in_words(&step.reasons));
            notes.add_comment(&step.advice().unwrap_or_default());
            // SGF's marks for a doubtful move and a bad one.
            let (name, value) = match step.judgement {
                None => continue,
                Some(Judgement::SlowerWin | Judgement::Inaccuracy) => ("DO", ""),
                Some(Judgement::Mistake) => ("BM", "1"),
                Some(Judgement::Blunder | Judgement::MissedWin) => ("BM", "2"),
            };
            // A move may have only one such mark, and the record's own stands.
            if !["BM", "DO", "IT", "TE"].iter().any(|&mark| notes.properties.contains_key(mark)) {
                notes.properties.insert(name.to_owned(), vec![value.to_owned()]);
            }
            if let Some(better) = &step.better {
                tree.merge_line(nodes[step.number - 1], better.moves());
            }
        }
    }
}
