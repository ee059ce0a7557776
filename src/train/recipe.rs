//! What made a file of games or a folder of rounds, so that a run never mixes two kinds of work.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use crate::score::Weights;

/// The settings that decide a run's results, by the names that its user knows them by.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe(BTreeMap<String, String>);

/// A setting that is not what it was when the run began.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name} was {was} and is now {now}: change it back, or choose another --out")]
pub struct ChangedSetting {
    name: String,
    was: String,
    now: String,
}

impl Recipe {
    /// Adds a setting.
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.0.insert(name.to_owned(), value.to_string());
        self
    }

    /// Adds a file by its content, so that its path does not matter.
    pub fn with_file(self, name: &str, bytes: &[u8]) -> Self {
        self.with(&format!("the checksum of {name}"), format!("{:016x}", xxh64(bytes, 0)))
    }

    /// Adds a rule's weights by their content.
    pub fn with_weights(self, weights: &Weights) -> Self {
        self.with_file(&format!("the --weights for {}", weights.rule()), &weights.to_bytes())
    }

    /// Takes on the settings of a `later` run, and says whether any was new. None may differ.
    pub fn extend(&mut self, later: &Self) -> Result<bool, ChangedSetting> {
        let known = self.0.len();
        for (name, now) in &later.0 {
            let was = self.0.entry(name.clone()).or_insert_with(|| now.clone());
            if was != now {
                let [name, was, now] = [name, was, now].map(String::clone);
                return Err(ChangedSetting { name, was, now });
            }
        }
        Ok(self.0.len() > known)
    }
}
