//! The arguments that say how the engine plays.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::engine::{Settings, Weights};
#[cfg(feature = "tools")]
use crate::game::Rule;
use anyhow::{Context, bail};

/// Shared by every subcommand that searches.
#[derive(clap::Args)]
#[group(id = "player")]
pub struct PlayerArgs {
    /// Search with this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    #[command(flatten)]
    pub weights: WeightsArgs,
}

impl PlayerArgs {
    /// The settings of an engine that may be asked to play any rule.
    pub fn settings(&self) -> anyhow::Result<Settings> {
        Ok(Settings { threads: self.threads.into(), ..self.weights.settings()? })
    }

    /// The settings for games of these `rules`: see [`WeightsArgs::settings_for`].
    #[cfg(feature = "tools")]
    pub fn settings_for(&self, rules: &[Rule]) -> anyhow::Result<Settings> {
        Ok(Settings { threads: self.threads.into(), ..self.weights.settings_for(rules)? })
    }
}

#[derive(clap::Args)]
pub struct WeightsArgs {
    /// Use these weights for their rule, in place of the built-in ones (once for each rule)
    #[arg(long, value_name = "FILE")]
    weights: Vec<PathBuf>,
}

impl WeightsArgs {
    /// The name of each file, in the order of [`Settings::weights`].
    pub fn names(&self) -> Vec<String> {
        self.weights.iter().map(|path| path.display().to_string()).collect()
    }

    /// The settings of an engine that may be asked to play any rule.
    pub fn settings(&self) -> anyhow::Result<Settings> {
        let mut weights: Vec<Arc<Weights>> = Vec::new();
        for path in &self.weights {
            let next = read_weights(path)?;
            if let Some(index) = weights.iter().position(|other| other.rule() == next.rule()) {
                let (first, second) = (self.weights[index].display(), path.display());
                bail!("{first} and {second} are both weights for {}: give one", next.rule());
            }
            weights.push(next);
        }
        Ok(Settings { weights, ..Settings::default() })
    }

    /// The settings for games of these `rules`. Weights are refused if no game can use any of them,
    /// and otherwise standard error says what becomes of each file.
    #[cfg(feature = "tools")]
    pub fn settings_for(&self, rules: &[Rule]) -> anyhow::Result<Settings> {
        use itertools::Itertools;

        let settings = self.settings()?;
        let given = settings.weights.iter().map(|weights| weights.rule());
        let is_any_used = given.clone().any(|rule| rules.contains(&rule));
        for (name, rule) in self.names().into_iter().zip(given) {
            if rules.contains(&rule) {
                super::tools::note(&format!("{rule} weights: {name}"));
            } else if is_any_used {
                super::tools::note(&format!("warning: {name} is not used: no game is {rule}"));
            } else {
                let played = rules.iter().map(Rule::to_string).unique().join(" or ");
                bail!("--weights {name} is for {rule}, but the rule here is {played}: see --rule");
            }
        }
        Ok(settings)
    }

    /// The name of the file that plays under `rule`, given the `settings` that were read from here.
    #[cfg(feature = "tools")]
    pub fn name_for(&self, settings: &Settings, rule: Rule) -> Option<String> {
        let index = settings.weights.iter().position(|weights| weights.rule() == rule)?;
        self.names().into_iter().nth(index)
    }
}

pub fn read_weights(path: &Path) -> anyhow::Result<Arc<Weights>> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(Weights::MAX_BYTES).read_to_end(&mut bytes)?;
        anyhow::Ok(Arc::new(Weights::from_bytes(&bytes)?))
    };
    read().with_context(|| path.display().to_string())
}
