//! What a result is about, which every output begins with.

use std::fmt;

use crate::game::Rows;
use crate::record::{Assumed, one_line};
use serde::Serialize;

use super::GameInput;

/// The input, the rule, size and rows with what was assumed, and the weights. It prints as one line.
#[derive(Serialize)]
pub struct Heading {
    source: String,
    rule: String,
    size: String,
    rows: Rows,
    assumed: Assumed,
    /// The file of `--weights` that was used, if the built-in weights were not.
    weights: Option<String>,
    #[serde(skip)]
    title: String,
}

#[derive(Serialize)]
struct HeadedResult<'a, T> {
    #[serde(flatten)]
    heading: &'a Heading,
    #[serde(flatten)]
    result: &'a T,
}

impl Heading {
    pub fn new(input: &GameInput, weights: Option<String>) -> Self {
        let GameInput { source, record } = input;
        Self {
            source: source.clone(),
            rule: record.tree.rule().to_string(),
            size: record.tree.size().to_string(),
            rows: record.rows,
            assumed: record.assumed,
            weights,
            title: record.full_title(),
        }
    }

    /// One JSON object on a line, with the fields of this heading and then those of `result`.
    pub fn json(&self, result: &impl Serialize) -> serde_json::Result<String> {
        Ok(serde_json::to_string(&HeadedResult { heading: self, result })? + "\n")
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.source.is_empty() {
            write!(f, "{}: ", one_line(&self.source))?;
        }
        f.write_str(&self.title)?;
        self.weights.iter().try_for_each(|file| write!(f, ", with weights {}", one_line(file)))
    }
}
